"""A stage between two layers of a pyglet program. It needs `pip install pyglet`."""

import pyglet
from hud import make_hud

import glengine as ge
from glengine.hosts.pyglet_input import InputForwarder

window = pyglet.window.Window(480, 320, "glengine in pyglet", resizable=True)
sky = pyglet.shapes.Rectangle(0, 0, 4000, 4000, color=(32, 64, 96))
grass = pyglet.shapes.Rectangle(0, 0, 4000, 40, color=(0, 128, 0))

stage = make_hud()
renderer = ge.Renderer.attach()
window.push_handlers(InputForwarder(window, stage, renderer))


def on_draw() -> None:
    sky.draw()
    stage.tick()
    renderer.pixel_ratio = window.get_pixel_ratio()
    renderer.draw(stage)
    grass.draw()


window.push_handlers(on_draw)
pyglet.app.run()
