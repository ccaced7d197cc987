import skia

from bench.data import Data
from bench.engines.base import Update
from bench.engines.with_skia import Runner
from bench.scenes.canvas import BLOB_LINE, blob_outlines


def _pen(color: int, width: float) -> skia.Paint:
    pen = skia.Paint(AntiAlias=True, Color=color, Style=skia.Paint.kStroke_Style, StrokeWidth=width)
    pen.setStrokeMiter(10)  # A browser's default.
    return pen


def blobs(engine: Runner, data: Data) -> Update:
    canvas, frames = engine.canvas, blob_outlines(data)
    fill, pen = skia.Paint(AntiAlias=True), _pen(skia.ColorWHITE, BLOB_LINE)

    def update(dt: float) -> None:
        for color, points in next(frames):
            path = skia.Path().moveTo(*points[:2]).cubicTo(*points[2:8]).cubicTo(*points[8:14])
            path.cubicTo(*points[14:], *points[:2]).close()
            fill.setARGB(255, *color)
            canvas.drawPath(path, fill)
            canvas.drawPath(path, pen)

    return update
