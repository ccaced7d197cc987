"""A whole program: draws the picture named first into the PNG named second."""

import sys

import glengine as ge

stage = ge.Stage(320, 240, background=(0, 0, 0))
stage.add(ge.Sprite(ge.Texture(sys.argv[1]), x=160, y=120))
ge.snapshot(stage).save(sys.argv[2])
