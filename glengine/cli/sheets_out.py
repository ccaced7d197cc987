"""What `view --out` makes of an atlas: a contact sheet, or the pictures of one animation."""

import math
from pathlib import Path

from PIL import Image

import glengine as ge
from glengine.cli.parts import BACKGROUND, GAP, Entry, Paint, box_around, for_zoom, frame_box, line
from glengine.export.files import check_animation, save_animation

_CAPTION, _SMALLEST_CAPTIONED, _USUAL_CELLS, _MOST_ZOOM = 20, 48, (112, 256), 8
_SIDE = 4000  # The cells shrink to keep a sheet of thousands of frames about this size.
_LEAST_WIDTH = 1000


def contact_sheet(entries: list[Entry], names: dict[ge.Texture, str]) -> ge.Stage:
    """Every frame, under its name. Each animation starts a row, unless that wastes the sheet."""
    runs = [animation.frames for _, animation in entries if len(animation.frames) > 1]
    runs.append(tuple(one.frames[0] for _, one in entries if len(one.frames) == 1))
    frames = [frame for run in runs for frame in run]
    sides = sorted(max(frame.size) for frame in frames)
    usual = max(sides[len(sides) * 9 // 10], 1)
    cell = min(max(usual, _USUAL_CELLS[0]), _USUAL_CELLS[1], _SIDE // math.isqrt(len(frames)))
    caption, gap = (_CAPTION, GAP) if cell >= _SMALLEST_CAPTIONED else (0, 1)
    zoom = min(max(cell // usual, 1), _MOST_ZOOM)
    across, down = cell + gap, cell + caption + gap
    columns = max(math.ceil(math.sqrt(1.5 * len(frames))), _LEAST_WIDTH // across)
    columns = min(columns, len(frames))
    if sum(math.ceil(len(run) / columns) for run in runs) > 2 * len(frames) / columns + 8:
        runs = [tuple(frames)]
    rows = [run[start : start + columns] for run in runs for start in range(0, len(run), columns)]
    stage = ge.Stage(max(map(len, rows)) * across + gap, len(rows) * down + gap, BACKGROUND)
    paint = Paint()
    for number, row in enumerate(rows):
        for column, frame in enumerate(row):
            x, y = gap + column * across, gap + number * down
            scale = min(zoom, cell / max(*frame.size, 1))
            left, top = ((cell - scale * side) // 2 for side in frame.size)
            stage.add(paint.checkerboard((x, y, cell, cell)))
            stage.add(
                ge.Sprite(for_zoom(frame, scale), x=x + left, y=y + top, scale=scale, anchor=0)
            )
            if caption:
                stage.add(line(names.get(frame, ""), cell, x + cell / 2, y + cell + caption / 2))
    return stage


def write_animation(animation: ge.Animation, scale: float, path: Path) -> None:
    """One cycle, with the frames lined up on their pivots."""
    box, timeline = box_around(animation), animation._timeline(animation.mode, False)
    size = max(round(box.width), 1), max(round(box.height), 1)
    width, height = (max(round(side * scale), 1) for side in size)
    check_animation(max(size, (width, height)), len(timeline.frames), path)
    pictures = []
    for frame, offset in zip(animation.frames, animation.offsets, strict=True):
        picture, place = Image.new("RGBA", size), frame_box(frame, offset)
        picture.paste(frame.to_image(), (round(place.x - box.x), round(place.y - box.y)))
        sampling = Image.Resampling.BICUBIC if frame.smooth else Image.Resampling.NEAREST
        pictures.append(picture.resize((width, height), sampling))
    seconds = animation.durations
    save_animation(
        [pictures[index] for index in timeline.frames],
        [seconds[index] for index in timeline.frames],
        timeline.repeats,
        path,
    )
