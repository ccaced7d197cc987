"""A whole program: draws the picture named first into the PNG named second."""

import os
import sys

os.environ["ARCADE_HEADLESS"] = "1"

import arcade

window = arcade.Window(320, 240, antialiasing=False)
texture = arcade.load_texture(sys.argv[1], hit_box_algorithm=arcade.hitbox.algo_bounding_box)
sprites = arcade.SpriteList()
sprites.append(arcade.BasicSprite(texture, 1.0, 160, 120))
window.clear()
sprites.draw()
arcade.get_image().save(sys.argv[2])
