import glengine as ge
from bench.data import HEIGHT, WIDTH, Data
from bench.engines.base import Update
from bench.engines.with_glengine import Runner
from bench.scenes.canvas import (
    BLOB_LINE,
    LETTER_SIZE,
    LOOKS,
    PITCH,
    TILE,
    blob_outlines,
    blob_shifts,
    board,
    marks,
)
from bench.scenes.canvas.painters import paint_marks, paint_paths, paint_tile


def _canvas(engine: Runner, width: int = WIDTH, height: int = HEIGHT) -> ge.Canvas:
    canvas = ge.Canvas(width, height, pivot=0)
    engine.stage.add(ge.Sprite(canvas))
    return canvas


def _letters(engine: Runner, data: Data) -> None:
    for x, y, _, letter in board(data):
        engine.stage.add(ge.Text(letter, x=x, y=y, font_size=LETTER_SIZE, anchor=0.5))


def board_baked(engine: Runner, data: Data) -> None:
    pictures = {look: ge.Canvas(PITCH, PITCH) for look in LOOKS}
    for look, canvas in pictures.items():
        paint_tile(canvas, look, PITCH / 2, PITCH / 2, PITCH)
    for x, y, look, _ in board(data):
        engine.stage.add(ge.Sprite(pictures[look], x=x, y=y))
    _letters(engine, data)


def board_redrawn(engine: Runner, data: Data) -> Update:
    # One canvas is one bake, which is the quickest way to redraw them all.
    canvas, tiles = _canvas(engine, HEIGHT, HEIGHT), board(data)
    _letters(engine, data)

    def update(dt: float) -> None:
        canvas.reset()
        for x, y, look, _ in tiles:
            paint_tile(canvas, look, x, y, PITCH)

    return update


def tile_bake(engine: Runner, data: Data) -> Update:
    canvas = _canvas(engine, TILE, TILE)

    def update(dt: float) -> None:
        canvas.reset()
        paint_tile(canvas, LOOKS[1], TILE / 2, TILE / 2, TILE)

    return update


def rects_and_images(engine: Runner, data: Data) -> Update:
    canvas, frames = _canvas(engine), marks(data)
    return lambda dt: paint_marks(canvas, next(frames), engine.texture)


def paths(engine: Runner, data: Data) -> Update:
    canvas, frames = _canvas(engine), marks(data)
    return lambda dt: paint_paths(canvas, next(frames))


def _outline(path: ge.Canvas | ge.Path2D, points: list[float]) -> None:
    path.move_to(*points[:2])
    path.bezier_curve_to(*points[2:8])
    path.bezier_curve_to(*points[8:14])
    path.bezier_curve_to(*points[14:], *points[:2])
    path.close_path()


def blobs(engine: Runner, data: Data) -> Update:
    canvas, frames = _canvas(engine), blob_outlines(data)
    canvas.stroke_style, canvas.line_width = "white", BLOB_LINE

    def update(dt: float) -> None:
        canvas.clear_rect(0, 0, WIDTH, HEIGHT)
        for color, points in next(frames):
            canvas.begin_path()
            _outline(canvas, points)
            canvas.fill_style = color
            canvas.fill()
            canvas.stroke()

    return update


def blobs_kept(engine: Runner, data: Data) -> Update:
    canvas, shapes, shifts = _canvas(engine), [], blob_shifts()
    for color, points in next(blob_outlines(data)):
        _outline(path := ge.Path2D(), points)
        shapes.append((color, path))

    def update(dt: float) -> None:
        canvas.reset()
        canvas.stroke_style, canvas.line_width = "white", BLOB_LINE
        canvas.translate(next(shifts), 0)
        for color, path in shapes:
            canvas.fill_style = color
            canvas.fill(path)
            canvas.stroke(path)

    return update
