"""Plays a page of animations side by side."""

import math

import glengine as ge
from glengine.cli.parts import GAP, PANEL, Entry, Paint, box_around, endless_clip, line, zoom_to_fit

CAPTION, SMALLEST_CELL, LARGEST_CELL = 26, 160, 380
_MOST_ZOOM = 4


class Overview(ge.Container):
    def __init__(
        self, entries: list[Entry], size: tuple[float, float], page: int, paint: Paint
    ) -> None:
        super().__init__()
        for cell in range(LARGEST_CELL, SMALLEST_CELL - 1, -2):
            self.cell, self.pitch = cell, (cell + GAP, cell + CAPTION + GAP)
            self.columns = max(int((size[0] - GAP) // self.pitch[0]), 1)
            per_page = self.columns * max(int((size[1] - GAP) // self.pitch[1]), 1)
            if per_page >= len(entries):
                break
        self.pages = math.ceil(len(entries) / per_page)
        self.page = page % self.pages
        self.shown = range(len(entries))[self.page * per_page :][:per_page]
        self.clips: list[ge.MovieClip] = []
        for place, index in enumerate(self.shown):
            row, column = divmod(place, self.columns)
            holder = ge.Container(x=GAP + column * self.pitch[0], y=GAP + row * self.pitch[1])
            self.add(holder).add(paint.box(PANEL, (0, 0, self.cell, self.cell + CAPTION)))
            self.fill_cell(holder, *entries[index])

    def fill_cell(self, holder: ge.Container, name: str, animation: ge.Animation) -> None:
        box, room, middle = box_around(animation), self.cell - 2 * GAP, self.cell / 2
        zoom = zoom_to_fit(box, room, room, _MOST_ZOOM)
        clip = holder.add(endless_clip(animation, zoom))
        clip.scale = zoom
        clip.position = middle - zoom * box.center[0], middle - zoom * box.center[1]
        self.clips.append(clip)
        caption = f"{name} ({clip.frame_count})" if clip.frame_count > 1 else name
        holder.add(line(caption, self.cell - GAP, middle, self.cell + CAPTION / 2))

    def entry_at(self, x: float, y: float) -> int | None:
        column, row = int((x - self.x) // self.pitch[0]), int(y // self.pitch[1])
        place = row * self.columns + column
        found = 0 <= column < self.columns and 0 <= place < len(self.shown)
        return self.shown[place] if found else None

    def status(self) -> str:
        paging = f"Page {self.page + 1} of {self.pages}: Left, Right    " if self.pages > 1 else ""
        return f"{paging}Click, Up, Down: inspect    Space: pause    Esc: quit"
