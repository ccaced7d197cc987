"""The demos. They use the public API alone.

Each has `build()`, which returns its stage, and `pose(stage)`, which runs that to a moment
worth a picture.
"""

from pathlib import Path

ASSETS = Path(__file__).parent / "assets"
DEMOS = ("battle", "bunnymark", "effects", "rpg", "words")
