"""Shows one animation over a checkerboard, with the boxes of its frame."""

import glengine as ge
from glengine.cli.parts import (
    FONT_SIZE,
    GAP,
    Paint,
    box_around,
    endless_clip,
    frame_box,
    zoom_to_fit,
)

FRAME_COLOR, TRIM_COLOR, PIVOT_COLOR = "#4dd2ff", "#ffe066", "#ff4d88"
LEAST_ZOOM, MOST_ZOOM, _MOST_FIRST_ZOOM = 1 / 128, 128, 16
_MARGIN, _PIVOT_ARM, _READOUT = 48, 8, 26


class Inspector(ge.Container):
    """The clip's position is the pan and its scale the zoom. The lines stay one pixel wide."""

    def __init__(
        self,
        animation: ge.Animation,
        names: dict[ge.Texture, str],
        size: tuple[float, float],
        paint: Paint,
    ) -> None:
        super().__init__()
        self.names = [names.get(frame, "") for frame in animation.frames]
        self.area = ge.Rect(0, 0, *size)
        self.offsets, self.durations = animation.offsets, animation.durations
        self.add(paint.checkerboard(self.area))
        self.clip = self.add(endless_clip(animation, LEAST_ZOOM))
        self.clip.interpolate = False
        self.clips = [self.clip]
        self.boxes = self.add(ge.Container())
        colors = [FRAME_COLOR] * 4 + [TRIM_COLOR] * 4 + [PIVOT_COLOR] * 2
        self.lines = [self.boxes.add(paint.box(color)) for color in colors]
        for each in self.lines:
            each.interpolate = False
        self.add(paint.box("#000a", (0, 0, size[0], _READOUT)))
        self.readout = self.add(ge.Text(x=GAP, y=4, font_size=FONT_SIZE))
        self.clip.on("frame", lambda index: self.refresh())
        self.fit()

    @property
    def zoom(self) -> float:
        return self.clip.scale_x

    @property
    def focus(self) -> tuple[float, float]:
        """The point of the picture, measured from its pivot, that is in the middle of the view."""
        x, y = self.area.center
        return (x - self.clip.x) / self.zoom, (y - self.clip.y) / self.zoom

    def look_at(self, focus: tuple[float, float], zoom: float) -> None:
        self.clip.scale = zoom = min(max(zoom, LEAST_ZOOM), MOST_ZOOM)
        x, y = self.area.center
        self.clip.position = x - zoom * focus[0], y - zoom * focus[1]
        self.refresh()

    def fit(self) -> None:
        box, (_, _, width, height) = box_around(self.clip.animation), self.area
        zoom = zoom_to_fit(box, width - 2 * _MARGIN, height - 2 * _MARGIN, _MOST_FIRST_ZOOM)
        self.look_at(box.center, zoom)
        first = frame_box(self.clip.texture)  # On whole pixels, or it would be blurred.
        left, top = self.clip.x + zoom * first.x, self.clip.y + zoom * first.y
        self.pan(round(left) - left, round(top) - top)

    def pan(self, across: float, down: float) -> None:
        self.clip.position = self.clip.x + across, self.clip.y + down
        self.refresh()

    def zoom_by(self, factor: float, about: tuple[float, float] | None = None) -> None:
        """`about` is the point of the view that stays still."""
        (x, y), before = about or self.area.center, self.zoom
        self.clip.scale = min(max(before * factor, LEAST_ZOOM), MOST_ZOOM)
        shift = 1 - self.zoom / before
        self.pan((x - self.clip.x) * shift, (y - self.clip.y) * shift)

    def refresh(self) -> None:
        clip, zoom = self.clip, self.zoom
        index, texture = clip.frame, clip.texture
        whole, trim = frame_box(texture, self.offsets[index]), texture._sheet_frame.trim
        kept = ge.Rect(whole.x + trim[0], whole.y + trim[1], *texture._sheet_frame.stored)
        places = []
        for box in (whole, kept):
            left, top = round(clip.x + zoom * box.x), round(clip.y + zoom * box.y)
            width, height = round(zoom * box.width), round(zoom * box.height)
            gap = 2 if box is whole else 1  # Both show when nothing was trimmed.
            left, top, width, height = left - gap, top - gap, width + 2 * gap, height + 2 * gap
            places += [(left, y, width, 1) for y in (top, top + height - 1)]
            places += [(x, top, 1, height) for x in (left, left + width - 1)]
        x = round(clip.x + zoom * self.offsets[index][0])
        y = round(clip.y + zoom * self.offsets[index][1])
        places += [(x - _PIVOT_ARM, y - 1, 2 * _PIVOT_ARM, 2)]
        places += [(x - 1, y - _PIVOT_ARM, 2, 2 * _PIVOT_ARM)]
        for each, place in zip(self.lines, places, strict=True):
            each.position, each.scale = place[:2], place[2:]
        facts = [
            f"{index + 1} of {clip.frame_count}",
            f"{1000 * self.durations[index]:.0f} ms, {clip.animation.mode}",
            f"frame {texture.width}x{texture.height}",
            f"trim {kept.width}x{kept.height} at {trim[0] + 0:g}, {trim[1] + 0:g}",
            f"pivot {texture.pivot[0] * whole.width:.4g}, {texture.pivot[1] * whole.height:.4g}",
            f"{100 * zoom:.0f}%",
            " ".join(self.names[index][-40:].split()),
        ]
        self.readout.text = "    ".join(facts)

    def status(self) -> str:
        return (
            "Up, Down: choose    Space: pause    Left, Right: step    Wheel, +, -: zoom    "
            "Drag: pan    F: fit    B: boxes    Tab: all    Esc: quit"
        )
