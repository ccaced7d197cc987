"""A named rectangle of a sprite, such as a hit box or a button."""

from collections.abc import Mapping
from dataclasses import dataclass

from glengine.core.rect import Rect
from glengine.images.texture import Texture


@dataclass(frozen=True)
class Slice:
    """Rectangles are in pixels from the top-left of the untrimmed frame."""

    texture: Texture
    """What it covers where it first shows, with its pivot and its nine-slice borders."""
    keys: Mapping[int, Rect | None]
    """Its rectangle from each of these frames on. None hides it."""
    data: str = ""
    """The artist's note."""

    def at(self, frame: int) -> Rect | None:
        """Its rectangle at that place in `atlas.frames`, or None if it is hidden there."""
        return self.keys.get(max((key for key in self.keys if key <= frame), default=-1))
