"""A stage over a pygame program's OpenGL drawing. It needs `pip install pygame-ce`."""

import moderngl
import pygame
from hud import make_hud

import glengine as ge
from glengine.hosts.pygame_input import forward_event

pygame.display.init()
pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MAJOR_VERSION, 3)
pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MINOR_VERSION, 3)
pygame.display.gl_set_attribute(pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE)
pygame.display.set_mode((480, 320), pygame.OPENGL | pygame.DOUBLEBUF | pygame.RESIZABLE)
pygame.display.set_caption("glengine in pygame")
clock = pygame.time.Clock()

stage = make_hud()
renderer = ge.Renderer.attach()
ctx = moderngl.create_context()  # For the host's own drawing.

running = True
while running:
    for event in pygame.event.get():
        running &= event.type != pygame.QUIT
        forward_event(event, stage, renderer)

    width, height = pygame.display.get_window_size()
    ctx.viewport = 0, 0, width, height
    ctx.clear(32 / 255, 64 / 255, 96 / 255, 1)
    ctx.clear(0, 128 / 255, 0, 1, viewport=(0, 0, width, 40))

    stage.tick()
    renderer.draw(stage)
    pygame.display.flip()
    clock.tick(60)

renderer.close()
pygame.quit()
