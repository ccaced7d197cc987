"""A whole program: draws the picture named first into the PNG named second."""

import sys

import raylib as rl

rl.SetConfigFlags(rl.FLAG_WINDOW_HIDDEN)
rl.InitWindow(320, 240, b"first picture")
texture = rl.LoadTexture(sys.argv[1].encode())
rl.BeginDrawing()
rl.ClearBackground(rl.BLACK)
rl.DrawTexture(texture, 160 - texture.width // 2, 120 - texture.height // 2, rl.WHITE)
rl.rlDrawRenderBatchActive()
rl.ExportImage(rl.LoadImageFromScreen(), sys.argv[2].encode())
