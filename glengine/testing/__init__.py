"""What render tests need. The fixtures are in `glengine_pytest`, which pytest finds by itself."""

from glengine.testing.compare import ImageMismatch, assert_pixels
from glengine.testing.player import Player
from glengine.testing.references import References

__all__ = ["ImageMismatch", "Player", "References", "assert_pixels"]
