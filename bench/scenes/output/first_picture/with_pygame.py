"""A whole program: draws the picture named first into the PNG named second."""

import sys

import pygame

screen, picture = pygame.Surface((320, 240)), pygame.image.load(sys.argv[1])
screen.blit(picture, picture.get_rect(center=(160, 120)))
pygame.image.save(screen, sys.argv[2])
