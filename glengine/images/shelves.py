"""Places rectangles on pages, in rows of similar height."""

from dataclasses import dataclass

Place = tuple[int, int, int]  # x, y, page


@dataclass(slots=True)
class _Shelf:
    page: int
    y: int
    height: int
    filled: int = 0


class Shelves:
    """Space on up to `pages` pages of one size. It packs best when the tallest come first."""

    def __init__(self, width: int, height: int, pages: int) -> None:
        self.width, self.height, self.pages = width, height, pages
        self._shelves: list[_Shelf] = []
        self._latest: dict[int, _Shelf] = {}  # By height: where the next goes, with no search.
        self._page_heights: list[int] = []
        self._vacant: dict[tuple[int, int], list[Place]] = {}

    @property
    def pages_used(self) -> int:
        return len(self._page_heights)

    def take(self, width: int, height: int) -> Place | None:
        """Reserve room for a rectangle, or return None if there is none."""
        if vacant := self._vacant.get((width, height)):
            return vacant.pop()
        if width > self.width or height > self.height:
            return None
        shelf = self._latest.get(height)
        if shelf is None or shelf.filled + width > self.width:
            if (shelf := self._best_shelf(width, height)) is None:
                return None
            self._latest[height] = shelf
        place = shelf.filled, shelf.y, shelf.page
        shelf.filled += width
        if shelf.filled == self.width:
            self._shelves.remove(shelf)
        return place

    def give_back(self, place: Place, width: int, height: int) -> None:
        """Offer a rectangle's room to the next of the same size."""
        self._vacant.setdefault((width, height), []).append(place)

    def _best_shelf(self, width: int, height: int) -> _Shelf | None:
        roomy = (s for s in self._shelves if s.height >= height and s.filled + width <= self.width)
        shelf = min(roomy, key=lambda shelf: shelf.height, default=None)
        if shelf is None or shelf.height > 2 * height:
            return self._open_shelf(height) or shelf
        return shelf

    def _open_shelf(self, height: int) -> _Shelf | None:
        heights = self._page_heights
        page = next((i for i, used in enumerate(heights) if used + height <= self.height), None)
        if page is None:
            if len(heights) == self.pages:
                return None
            page = len(heights)
            heights.append(0)
        self._shelves.append(_Shelf(page, heights[page], height))
        heights[page] += height
        return self._shelves[-1]
