"""Axis-aligned rectangles."""

from typing import NamedTuple


class Rect(NamedTuple):
    """A rectangle by its top-left corner and its size, with y pointing down."""

    x: float
    """The left edge."""
    y: float
    """The top edge."""
    width: float
    """The size to the right of `x`."""
    height: float
    """The size down from `y`."""

    @property
    def left(self) -> float:
        """The same as `x`."""
        return self.x

    @property
    def top(self) -> float:
        """The same as `y`."""
        return self.y

    @property
    def right(self) -> float:
        """`x + width`."""
        return self.x + self.width

    @property
    def bottom(self) -> float:
        """`y + height`."""
        return self.y + self.height

    @property
    def center(self) -> tuple[float, float]:
        """The middle, as `(x, y)`."""
        return self.x + self.width / 2, self.y + self.height / 2

    def contains(self, x: float, y: float) -> bool:
        """Whether the point is inside. The left and top edges count; the other two do not."""
        return self.x <= x < self.right and self.y <= y < self.bottom

    def widened(self, margin: float) -> "Rect":
        """Larger by `margin` on every side."""
        return Rect(
            self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin
        )

    def intersection(self, other: "Rect") -> "Rect":
        """The part that both cover. Its width or height is 0 if there is none."""
        left, top = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Rect(left, top, max(right - left, 0), max(bottom - top, 0))
