"""Lists the animations of an atlas, and shows them all or one of them."""

import glengine as ge
from glengine.cli.inspector import Inspector
from glengine.cli.overview import Overview
from glengine.cli.parts import (
    BACKGROUND,
    CHOSEN,
    FONT_SIZE,
    FOOTER,
    GAP,
    LIST_WIDTH,
    PANEL,
    Paint,
    entries_of,
    line,
)

WIDTH, HEIGHT, ROW = 1100, 660, 22
_COUNT_WIDTH, _WHEEL_ZOOM, _WHEEL_ROWS = 44, 2**0.25, 3
_POSE = 0.4  # Seconds: far enough in that an animation which starts small shows something.
_REPEAT_AFTER, _REPEAT_EVERY = 0.35, 0.05
_REPEATING = ("left", "right", "up", "down", "page_up", "page_down")


class Viewer(ge.Stage):
    """Row 0 of the list is the overview, and each other row an entry. Only rows in view exist."""

    view: Overview | Inspector

    def __init__(self, atlas: ge.Atlas) -> None:
        super().__init__(WIDTH, HEIGHT, BACKGROUND, fit="resize")
        self.paint = Paint()
        self.holder, self.panel = self.add(ge.Container()), self.add(ge.Container())
        self.row = self.first_row = self.page = 0
        self.playing = self.shows_boxes = True
        self.dragged_from: tuple[float, float] | None = None
        self.held_key, self.repeat_at = "", 0.0
        self.take(atlas)
        self.choose(int(len(self.entries) == 1))
        self.on("key_down", self.hold)
        self.on("pointer_down", self.point)
        self.on("pointer_move", self.drag)
        self.on("wheel", self.scroll)
        self.on("resize", lambda event: self.choose_again(self.row))
        self.every(_REPEAT_EVERY, self.repeat_key)

    def take(self, atlas: ge.Atlas) -> None:
        self.entries = entries_of(atlas)
        self.names = {frame: name for name, frame in atlas.frames.items()}

    def show(self, atlas: ge.Atlas) -> None:
        """Change to a newer atlas, and stay on the same animation if it is still there."""
        name = self.entries[self.row - 1][0] if self.row else None
        self.take(atlas)
        self.choose_again(self.row_of(name))

    def row_of(self, name: str | None) -> int:
        return next((row for row, entry in enumerate(self.entries, 1) if entry[0] == name), 0)

    def pose(self) -> None:
        self.advance(_POSE)

    @property
    def rows_in_view(self) -> int:
        return max(int((self.height - FOOTER) // ROW), 1)

    def choose(self, row: int) -> None:
        self.row = row = min(max(row, 0), len(self.entries))
        size = max(self.width - LIST_WIDTH, 1), max(self.height - FOOTER, 1)
        if row:
            self.view = Inspector(self.entries[row - 1][1], self.names, size, self.paint)
            self.view.boxes.visible = self.shows_boxes
        else:
            self.view = Overview(self.entries, size, self.page, self.paint)
            self.page = self.view.page
        self.holder.clear()
        self.holder.add(self.view).x = LIST_WIDTH
        self.set_playing(self.playing)
        self.list_from(min(max(self.first_row, row + 1 - self.rows_in_view), row))

    def choose_again(self, row: int) -> None:
        """Keep the frame, the zoom and the pan."""
        old = self.view
        self.choose(row)
        if isinstance(old, Inspector) and isinstance(self.view, Inspector):
            self.view.clip.frame = min(old.clip.frame, self.view.clip.frame_count - 1)
            self.view.look_at(old.focus, old.zoom)

    def list_from(self, first: int) -> None:
        rows, panel, box = range(len(self.entries) + 1), self.panel, self.paint.box
        self.first_row = max(min(first, len(rows) - self.rows_in_view), 0)
        panel.clear()
        panel.add(box(PANEL, (0, 0, LIST_WIDTH, self.height)))
        for place, row in enumerate(rows[self.first_row :][: self.rows_in_view]):
            name, members = "All", len(self.entries)
            if row:
                name, members = self.entries[row - 1][0], len(self.entries[row - 1][1].frames)
            if row == self.row:
                panel.add(box(CHOSEN, (0, place * ROW, LIST_WIDTH, ROW)))
            y = (place + 0.5) * ROW
            panel.add(line(name, LIST_WIDTH - 2 * GAP - _COUNT_WIDTH, GAP, y, anchor_x=0))
            panel.add(line(str(members), 2 * _COUNT_WIDTH, LIST_WIDTH - GAP, y, 1)).alpha = 0.6
        top = self.height - FOOTER
        panel.add(box("black", (0, top, self.width, FOOTER)))
        panel.add(ge.Text(self.view.status(), x=GAP, y=top + 6, font_size=FONT_SIZE))

    def set_playing(self, playing: bool) -> None:
        """The stage itself runs on, as the watch on the file has to."""
        self.playing = playing
        for clip in self.view.clips:
            clip.playing = playing

    def hold(self, event: ge.Event) -> None:
        self.held_key, self.repeat_at = event.key or "", self.time + _REPEAT_AFTER
        self.press(self.held_key)

    def repeat_key(self) -> None:
        key = self.held_key
        if key in _REPEATING and self.input.is_down(key) and self.time >= self.repeat_at:
            self.press(key)

    def press(self, key: str) -> None:
        way = -1 if key in ("left", "up", "page_up", "home") else 1
        match key, self.view:
            case "escape", _:
                self.quit()
            case "space", _:
                self.set_playing(not self.playing)
            case "up" | "down", _:
                self.choose(self.row + way)
            case "left" | "right" | "page_up" | "page_down", Overview(pages=pages) if pages > 1:
                self.page += way
                self.choose(0)
            case "page_up" | "page_down", Inspector():
                self.choose(max(self.row + way * self.rows_in_view, 1))
            case "tab", view:
                self.choose(view.shown[0] + 1 if isinstance(view, Overview) else 0)
            case "left" | "right", Inspector(clip=clip):
                self.set_playing(False)
                clip.frame = (clip.frame + way) % clip.frame_count
            case "home" | "end", Inspector(clip=clip):
                self.set_playing(False)
                clip.frame = 0 if key == "home" else -1
            case "equal" | "kp_add" | "minus" | "kp_subtract", Inspector() as view:
                view.zoom_by(2 if key in ("equal", "kp_add") else 0.5)
            case "1", Inspector() as view:
                view.zoom_by(1 / view.zoom)
            case "f", Inspector() as view:
                view.fit()
            case "b", Inspector() as view:
                view.boxes.visible = self.shows_boxes = not self.shows_boxes

    def point(self, event: ge.Event) -> None:
        self.dragged_from = None
        if event.y >= self.height - FOOTER:
            return
        if event.x < LIST_WIDTH:
            if (row := self.first_row + int(event.y // ROW)) <= len(self.entries):
                self.choose(row)
        elif isinstance(self.view, Inspector):
            self.dragged_from = event.x, event.y
        elif (index := self.view.entry_at(event.x, event.y)) is not None:
            self.choose(index + 1)

    def drag(self, event: ge.Event) -> None:
        if self.dragged_from and self.input.buttons and isinstance(self.view, Inspector):
            self.view.pan(event.x - self.dragged_from[0], event.y - self.dragged_from[1])
            self.dragged_from = event.x, event.y

    def scroll(self, event: ge.Event) -> None:
        if event.x < LIST_WIDTH:
            self.list_from(self.first_row + round(_WHEEL_ROWS * event.wheel_y))
        elif isinstance(self.view, Inspector):
            notches = min(max(-event.wheel_y, -8), 8)
            self.view.zoom_by(_WHEEL_ZOOM**notches, (event.x - LIST_WIDTH, event.y))
