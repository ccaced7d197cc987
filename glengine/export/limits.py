"""What a recording may ask for. The command reads these without loading the renderer."""

MAX_FPS, MAX_SECONDS = 1000, 1_000_000
