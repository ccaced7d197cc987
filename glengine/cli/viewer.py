"""Plays all the animations of an atlas side by side."""

import math

from PIL import Image

import glengine as ge

CELL, CAPTION, GAP, FOOTER = 190, 26, 8, 30
MOST_COLUMNS, MOST_ROWS = 6, 3
_PER_PAGE = MOST_COLUMNS * MOST_ROWS
_MOST_ZOOM = 3
_MOST_LETTERS = 200


def _line(text: str, width: float, x: float, y: float) -> ge.Text:
    """One line centred on (x, y), which loses its start if it is wider than `width`."""
    # The end is what tells the names of one atlas apart.
    text = " ".join(text[-_MOST_LETTERS:].split())
    line = ge.Text(text, x=x, y=y, font_size=13, anchor=0.5)
    while line.width > width:
        text = text[1:]
        line.text = f"…{text}"
    return line


class Viewer(ge.Stage):
    """Animations come first, longest first, then the frames that are in none."""

    def __init__(self, atlas: ge.Atlas) -> None:
        animated = {frame for one in atlas.animations.values() for frame in one.frames}
        self.entries = sorted(atlas.animations.items(), key=lambda entry: -len(entry[1].frames))
        self.entries += [
            (name, ge.Animation([frame]))
            for name, frame in atlas.frames.items()
            if frame not in animated
        ]
        shown = min(len(self.entries), _PER_PAGE)
        rows = math.ceil(shown / MOST_COLUMNS)
        self.columns = math.ceil(shown / rows)
        self.cell = CELL * 2 if shown <= 3 else CELL
        self.pages = math.ceil(len(self.entries) / _PER_PAGE)
        width = self.columns * (self.cell + GAP) + GAP
        super().__init__(width, rows * (self.cell + CAPTION + GAP) + GAP + FOOTER, "#14202b")
        self.panel = ge.Texture(Image.new("RGB", (1, 1), "#223445"), pivot=0)
        self.grid = self.add(ge.Container())
        self.footer = self.add(ge.Text(x=GAP, y=self.height - FOOTER, font_size=13))
        self.show_page(0)
        self.on("key_down", self.press)

    def show_page(self, page: int) -> None:
        self.page = page % self.pages
        self.grid.clear()
        for place, entry in enumerate(self.entries[self.page * _PER_PAGE :][:_PER_PAGE]):
            row, column = divmod(place, self.columns)
            x, y = GAP + column * (self.cell + GAP), GAP + row * (self.cell + CAPTION + GAP)
            self.fill_cell(self.grid.add(ge.Container(x=x, y=y)), *entry)
        paging = f"Page {self.page + 1} of {self.pages}: Left, Right    " if self.pages > 1 else ""
        self.footer.text = f"{paging}Space: pause    Esc: quit"

    def fill_cell(self, cell: ge.Container, name: str, animation: ge.Animation) -> None:
        cell.add(ge.Sprite(self.panel, width=self.cell, height=self.cell + CAPTION))
        # The frames line up on their pivots, so centre the box around them all.
        boxes = [ge.Sprite(frame).bounds for frame in animation.frames]
        left, top = min(box.left for box in boxes), min(box.top for box in boxes)
        right, bottom = max(box.right for box in boxes), max(box.bottom for box in boxes)
        zoom = min((self.cell - 2 * GAP) / max(right - left, bottom - top, 1), _MOST_ZOOM)
        zoom = math.floor(zoom) or zoom
        x, y = (self.cell - zoom * (left + right)) / 2, (self.cell - zoom * (top + bottom)) / 2
        cell.add(ge.MovieClip(animation, x=x, y=y, scale=zoom))
        caption = f"{name} ({len(boxes)})" if len(boxes) > 1 else name
        cell.add(_line(caption, self.cell - GAP, x=self.cell / 2, y=self.cell + CAPTION / 2))

    def press(self, event: ge.Event) -> None:
        match event.key:
            case "right" | "page_down":
                self.show_page(self.page + 1)
            case "left" | "page_up":
                self.show_page(self.page - 1)
            case "space":
                self.paused = not self.paused
            case "escape":
                self.quit()
