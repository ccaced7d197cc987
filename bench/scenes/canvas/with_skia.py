from collections.abc import Iterable

import skia

from bench.data import FONT_FILE, Data, Rgb
from bench.engines.base import Update
from bench.engines.with_skia import Runner, native_surface
from bench.scenes.canvas import (
    BLOB_LINE,
    GLOW_RADIUS,
    LETTER_DROP,
    LETTER_SIZE,
    LOOKS,
    PATH_LINE,
    PATH_RADIUS,
    PITCH,
    RECT,
    RIM,
    TILE,
    TILE_RADIUS,
    Look,
    blob_outlines,
    blob_shifts,
    board,
    marks,
)

Color = skia.Color


def _ring(start: float, end: float, colors: list[int]) -> skia.Paint:
    # The same picture as a two-circle gradient, by a cheaper shader.
    shader = skia.GradientShader.MakeRadial((0, 0), end, colors, [start / end, 1])
    return skia.Paint(AntiAlias=True, Shader=shader)


def _pen(color: int, width: float) -> skia.Paint:
    pen = skia.Paint(AntiAlias=True, Color=color, Style=skia.Paint.kStroke_Style, StrokeWidth=width)
    pen.setStrokeMiter(10)  # A browser's default.
    return pen


def paint_tile(canvas: skia.Canvas, look: Look, x: float, y: float, size: int) -> None:
    """drawCircle saves making a path, which a browser's calls would."""
    canvas.save()
    canvas.translate(x, y)
    canvas.scale(size / TILE, size / TILE)
    glow = _ring(TILE_RADIUS, GLOW_RADIUS, [Color(*look.glow), Color(*look.glow, 0)])
    canvas.drawCircle(0, 0, GLOW_RADIUS, glow)
    canvas.drawCircle(0, 0, TILE_RADIUS, _pen(Color(*look.rim), RIM))
    body = skia.GradientShader.MakeLinear(
        [(0, -TILE_RADIUS), (0, TILE_RADIUS)], [Color(*look.top), Color(*look.bottom)]
    )
    canvas.drawCircle(0, 0, TILE_RADIUS, skia.Paint(AntiAlias=True, Shader=body))
    inner_glow = _ring(TILE_RADIUS - RIM, TILE_RADIUS, [0x00FFFFFF, 0x33FFFFFF])
    canvas.drawCircle(0, 0, TILE_RADIUS, inner_glow)
    canvas.restore()


def _baked(surface: skia.Surface, look: Look) -> skia.Image:
    canvas, size = surface.getCanvas(), surface.width()
    canvas.clear(0)
    paint_tile(canvas, look, size / 2, size / 2, size)
    return surface.makeImageSnapshot()


def _letters(engine: Runner, data: Data) -> Update:
    # Blobs are laid out once, as a Text is.
    font = skia.Font(skia.Typeface.MakeFromFile(FONT_FILE), LETTER_SIZE)
    font.setHinting(skia.FontHinting.kNone)
    white = skia.Paint(AntiAlias=True, Color=skia.ColorWHITE)
    blobs = [
        (skia.TextBlob(text, font), x - font.measureText(text) / 2, y + LETTER_DROP)
        for x, y, _, text in board(data)
    ]

    def update(dt: float) -> None:
        for blob, x, y in blobs:
            engine.canvas.drawTextBlob(blob, x, y, white)

    return update


def board_baked(engine: Runner, data: Data) -> Update:
    images = {look: _baked(native_surface(PITCH, PITCH), look) for look in LOOKS}
    half, letters = PITCH // 2, _letters(engine, data)
    tiles = [(images[look], x - half, y - half) for x, y, look, _ in board(data)]

    def update(dt: float) -> None:
        for image, x, y in tiles:
            engine.canvas.drawImage(image, x, y)
        letters(dt)

    return update


def board_redrawn(engine: Runner, data: Data) -> Update:
    tiles, letters = board(data), _letters(engine, data)

    def update(dt: float) -> None:
        for x, y, look, _ in tiles:
            paint_tile(engine.canvas, look, x, y, PITCH)
        letters(dt)

    return update


def tile_bake(engine: Runner, data: Data) -> Update:
    surface = native_surface(TILE, TILE)
    return lambda dt: engine.canvas.drawImage(_baked(surface, LOOKS[1]), 0, 0)


def rects_and_images(engine: Runner, data: Data) -> Update:
    # One paint is reused, and the rectangles lie on whole pixels and need no anti-aliasing.
    canvas, image, frames, paint = engine.canvas, engine.image, marks(data), skia.Paint()
    rectangle = skia.Rect.MakeXYWH

    def update(dt: float) -> None:
        placed = next(frames)
        for x, y, color in placed:
            paint.setARGB(255, *color)
            canvas.drawRect(rectangle(x, y, RECT, RECT), paint)
        for x, y, _ in placed:
            canvas.drawImage(image, x, y)

    return update


def paths(engine: Runner, data: Data) -> Update:
    canvas, frames, r = engine.canvas, marks(data), PATH_RADIUS
    fill, pen = skia.Paint(AntiAlias=True), _pen(skia.ColorWHITE, PATH_LINE)

    def update(dt: float) -> None:
        for index, (x, y, color) in enumerate(next(frames)):
            fill.setARGB(255, *color)
            if index % 2:
                path = skia.Path().moveTo(x - r, y).cubicTo(x - r, y - r, x, y - r, x + r, y)
                path.quadTo(x, y + 2 * r, x - r, y).close()
                canvas.drawPath(path, fill)
                canvas.drawPath(path, pen)
            else:
                canvas.drawCircle(x, y, r, fill)
                canvas.drawCircle(x, y, r, pen)

    return update


def _outline(points: list[float]) -> skia.Path:
    path = skia.Path().moveTo(*points[:2]).cubicTo(*points[2:8]).cubicTo(*points[8:14])
    return path.cubicTo(*points[14:], *points[:2]).close()


def _paint_shapes(canvas: skia.Canvas, shapes: Iterable[tuple[Rgb, skia.Path]]) -> None:
    fill, pen = skia.Paint(AntiAlias=True), _pen(skia.ColorWHITE, BLOB_LINE)
    for color, path in shapes:
        fill.setARGB(255, *color)
        canvas.drawPath(path, fill)
        canvas.drawPath(path, pen)


def blobs(engine: Runner, data: Data) -> Update:
    frames = blob_outlines(data)

    def update(dt: float) -> None:
        _paint_shapes(engine.canvas, ((color, _outline(points)) for color, points in next(frames)))

    return update


def blobs_kept(engine: Runner, data: Data) -> Update:
    shapes = [(color, _outline(points)) for color, points in next(blob_outlines(data))]
    shifts = blob_shifts()

    def update(dt: float) -> None:
        engine.canvas.setMatrix(skia.Matrix.Translate(next(shifts), 0))
        _paint_shapes(engine.canvas, shapes)

    return update
