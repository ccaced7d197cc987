import glengine as ge
from bench.data import HEIGHT, WIDTH, Data
from bench.engines.base import Update
from bench.engines.with_glengine import Runner
from bench.scenes.canvas import BLOB_LINE, blob_outlines


def _canvas(engine: Runner, width: int = WIDTH, height: int = HEIGHT) -> ge.Canvas:
    canvas = ge.Canvas(width, height, pivot=0)
    engine.stage.add(ge.Sprite(canvas))
    return canvas


def blobs(engine: Runner, data: Data) -> Update:
    canvas, frames = _canvas(engine), blob_outlines(data)
    canvas.stroke_style, canvas.line_width = "white", BLOB_LINE

    def update(dt: float) -> None:
        canvas.clear_rect(0, 0, WIDTH, HEIGHT)
        for color, points in next(frames):
            canvas.begin_path()
            canvas.move_to(*points[:2])
            canvas.bezier_curve_to(*points[2:8])
            canvas.bezier_curve_to(*points[8:14])
            canvas.bezier_curve_to(*points[14:], *points[:2])
            canvas.close_path()
            canvas.fill_style = color
            canvas.fill()
            canvas.stroke()

    return update
