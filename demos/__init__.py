"""The demos. They use the public API alone.

Each has `build()`, which returns its stage, and `pose(stage)`, which runs that to a moment
worth a picture. The gallery shows that picture, and the first line of the demo's docstring.
Each quits on Esc, which is the way back there.
"""

from pathlib import Path

ASSETS = Path(__file__).parent / "assets"
DEMOS = ("flappy", "rpg", "effects", "words", "battle", "bunnymark")
