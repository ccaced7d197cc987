from collections.abc import Iterator
from itertools import cycle, repeat

import skia

from bench.data import SIDE, Data, pairs
from bench.engines.base import Update
from bench.engines.with_skia import Runner
from bench.scenes.effects import (
    BACKDROP,
    GLOW_SIGMA,
    MASK_OFFSET,
    NARROW,
    WIDE,
    flashes,
    moving_corners,
)

Color = skia.Color
SMOOTH = skia.SamplingOptions(skia.FilterMode.kLinear)


def _corners(data: Data, moving: bool = True) -> Iterator[Iterator[tuple[float, float]]]:
    return map(pairs, moving_corners(data) if moving else repeat(data.corners()))


def _sprites(engine: Runner, data: Data, *paints: skia.Paint, moving: bool = True) -> Update:
    canvas, image, frames = engine.canvas, engine.image, _corners(data, moving)

    def update(dt: float) -> None:
        for (x, y), paint in zip(next(frames), cycle(paints)):
            canvas.drawImage(image, x, y, SMOOTH, paint)

    return update


def _blended(engine: Runner, data: Data, *modes: skia.BlendMode, moving: bool = True) -> Update:
    engine.background = BACKDROP
    return _sprites(engine, data, *(skia.Paint(BlendMode=mode) for mode in modes), moving=moving)


def multiply(engine: Runner, data: Data) -> Update:
    return _blended(engine, data, skia.BlendMode.kMultiply)


def overlay(engine: Runner, data: Data) -> Update:
    return _blended(engine, data, skia.BlendMode.kOverlay)


def normal_add(engine: Runner, data: Data) -> Update:
    return _blended(engine, data, skia.BlendMode.kSrcOver, skia.BlendMode.kPlus, moving=False)


def glow(engine: Runner, data: Data) -> Update:
    shadow = skia.ImageFilters.DropShadow(0, 0, GLOW_SIGMA, GLOW_SIGMA, skia.ColorCYAN)
    canvas, frames, paint = engine.canvas, _corners(data), skia.Paint(ImageFilter=shadow)

    def update(dt: float) -> None:
        # drawImage() puts a filtered picture in the wrong place unless that is the origin.
        for x, y in next(frames):
            canvas.translate(x, y)
            canvas.drawImage(engine.image, 0, 0, SMOOTH, paint)
            canvas.resetMatrix()

    return update


def flash(engine: Runner, data: Data) -> Update:
    # A colour filter works as the picture is drawn, with no layer.
    frames, amounts, paint = _corners(data), flashes(data), skia.Paint()

    def update(dt: float) -> None:
        for (x, y), amount in zip(next(frames), next(amounts), strict=True):
            white = Color(255, 255, 255, round(255 * amount))
            paint.setColorFilter(skia.ColorFilters.Blend(white, skia.BlendMode.kSrcATop))
            engine.canvas.drawImage(engine.image, x, y, SMOOTH, paint)

    return update


def masked(engine: Runner, data: Data) -> Update:
    # Two image shaders in one paint need no layer either.
    canvas, frames, decal = engine.canvas, _corners(data), skia.TileMode.kDecal
    shown, mask = (
        engine.image.makeShader(decal, decal, SMOOTH, skia.Matrix.Translate(x, 0))
        for x in (0, MASK_OFFSET)
    )
    paint = skia.Paint(Shader=skia.Shaders.Blend(skia.BlendMode.kDstIn, shown, mask))
    overlap = skia.Rect(MASK_OFFSET, 0, SIDE, SIDE)

    def update(dt: float) -> None:
        for x, y in next(frames):
            canvas.translate(x, y)
            canvas.drawRect(overlap, paint)
            canvas.resetMatrix()

    return update


def blur_narrow(engine: Runner, data: Data, sigma: float = NARROW) -> Update:
    sprites = _sprites(engine, data, skia.Paint())
    blur = skia.Paint(ImageFilter=skia.ImageFilters.Blur(sigma, sigma))

    def update(dt: float) -> None:
        engine.canvas.saveLayer(None, blur)
        sprites(dt)
        engine.canvas.restore()

    return update


def blur_wide(engine: Runner, data: Data) -> Update:
    return blur_narrow(engine, data, WIDE)
