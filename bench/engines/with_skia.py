"""skia-python on its CPU rasteriser. Its figures always include filling the pixels."""

from collections.abc import Iterator
from itertools import cycle

import skia

from bench import drawings
from bench.data import (
    BACKDROP,
    GLOW_SIGMA,
    HEIGHT,
    MASK_OFFSET,
    NARROW,
    SIDE,
    WIDE,
    WIDTH,
    Data,
    Pixels,
    pairs,
    picture,
)
from bench.drawings import GLOW_RADIUS, LOOKS, PITCH, RECT, RIM, TILE, TILE_RADIUS, Look
from bench.engines.base import Engine, Update

Color = skia.Color
RGBA = skia.kRGBA_8888_ColorType
SMOOTH = skia.SamplingOptions(skia.FilterMode.kLinear)


def _ring(start: float, end: float, colors: list[int]) -> skia.Paint:
    # The same picture as a two-circle gradient, by a cheaper shader.
    shader = skia.GradientShader.MakeRadial((0, 0), end, colors, [start / end, 1])
    return skia.Paint(AntiAlias=True, Shader=shader)


def _pen(color: int, width: float) -> skia.Paint:
    return skia.Paint(
        AntiAlias=True, Color=color, Style=skia.Paint.kStroke_Style, StrokeWidth=width
    )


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


def _native_surface(width: int, height: int) -> skia.Surface:
    # Skia's quickest blitters are for the platform's own byte order.
    return skia.Surface.MakeRasterN32Premul(width, height)


def _baked(surface: skia.Surface, look: Look) -> skia.Image:
    canvas, size = surface.getCanvas(), surface.width()
    canvas.clear(0)
    paint_tile(canvas, look, size / 2, size / 2, size)
    return surface.makeImageSnapshot()


def _corners(data: Data, moving: bool = True) -> Iterator[Iterator[tuple[float, float]]]:
    """The top-left of each sprite, frame after frame."""
    corners = data.positions - SIDE / 2
    for step in data.steps():
        if moving:
            corners += step
        yield pairs(corners)


class Runner(Engine):
    """Nothing is retained, so a scene's update is its drawing."""

    packages = ("skia", "numpy")
    driver = "Skia's CPU rasteriser"
    background = skia.ColorBLACK

    def __init__(self) -> None:
        self.surface = _native_surface(WIDTH, HEIGHT)
        self.canvas = self.surface.getCanvas()
        # Converted once, so that no draw has to premultiply it.
        straight = skia.Image.fromarray(picture(), RGBA, skia.kUnpremul_AlphaType)
        converted = _native_surface(straight.width(), straight.height())
        converted.getCanvas().drawImage(straight, 0, 0)
        self.image = converted.makeImageSnapshot()

    def advance(self, dt: float) -> None:
        self.canvas.clear(self.background)
        super().advance(dt)

    def draw(self) -> None:
        pass

    def finish(self) -> None:
        pass

    def read(self) -> Pixels:
        pixels: Pixels = self.surface.toarray(colorType=RGBA)
        return pixels

    def still(self, data: Data) -> None:
        pass

    def _sprites(self, data: Data, *paints: skia.Paint, moving: bool = True) -> Update:
        canvas, image, frames = self.canvas, self.image, _corners(data, moving)

        def update(dt: float) -> None:
            for (x, y), paint in zip(next(frames), cycle(paints)):
                canvas.drawImage(image, x, y, SMOOTH, paint)

        return update

    def _blended(self, data: Data, *modes: skia.BlendMode, moving: bool = True) -> Update:
        self.background = Color(*BACKDROP)
        return self._sprites(data, *(skia.Paint(BlendMode=mode) for mode in modes), moving=moving)

    def multiply(self, data: Data) -> Update:
        return self._blended(data, skia.BlendMode.kMultiply)

    def overlay(self, data: Data) -> Update:
        return self._blended(data, skia.BlendMode.kOverlay)

    def normal_add(self, data: Data) -> Update:
        return self._blended(data, skia.BlendMode.kSrcOver, skia.BlendMode.kPlus, moving=False)

    def filtered(self, data: Data) -> Update:
        glow = skia.ImageFilters.DropShadow(0, 0, GLOW_SIGMA, GLOW_SIGMA, skia.ColorCYAN)
        canvas, frames, paint = self.canvas, _corners(data), skia.Paint(ImageFilter=glow)

        def update(dt: float) -> None:
            # drawImage() puts a filtered picture in the wrong place unless that is the origin.
            for x, y in next(frames):
                canvas.translate(x, y)
                canvas.drawImage(self.image, 0, 0, SMOOTH, paint)
                canvas.resetMatrix()

        return update

    def flash(self, data: Data) -> Update:
        # A colour filter works as the picture is drawn, with no layer.
        frames, amounts, paint = _corners(data), data.flashes(), skia.Paint()

        def update(dt: float) -> None:
            for (x, y), amount in zip(next(frames), next(amounts), strict=True):
                white = Color(255, 255, 255, round(255 * amount))
                paint.setColorFilter(skia.ColorFilters.Blend(white, skia.BlendMode.kSrcATop))
                self.canvas.drawImage(self.image, x, y, SMOOTH, paint)

        return update

    def masked(self, data: Data) -> Update:
        # Two image shaders in one paint need no layer either.
        canvas, frames, decal = self.canvas, _corners(data), skia.TileMode.kDecal
        shown, mask = (
            self.image.makeShader(decal, decal, SMOOTH, skia.Matrix.Translate(x, 0))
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

    def blur_narrow(self, data: Data, sigma: float = NARROW) -> Update:
        sprites = self._sprites(data, skia.Paint())
        blur = skia.Paint(ImageFilter=skia.ImageFilters.Blur(sigma, sigma))

        def update(dt: float) -> None:
            self.canvas.saveLayer(None, blur)
            sprites(dt)
            self.canvas.restore()

        return update

    def blur_wide(self, data: Data) -> Update:
        return self.blur_narrow(data, WIDE)

    def _letters(self, data: Data) -> Update:
        # Blobs are laid out once, as a Text is.
        font = skia.Font(skia.Typeface.MakeFromFile(drawings.FONT_FILE), drawings.LETTER_SIZE)
        font.setHinting(skia.FontHinting.kNone)
        white = skia.Paint(AntiAlias=True, Color=skia.ColorWHITE)
        blobs = [
            (skia.TextBlob(text, font), x - font.measureText(text) / 2, y + drawings.LETTER_DROP)
            for x, y, _, text in drawings.board(data)
        ]

        def update(dt: float) -> None:
            for blob, x, y in blobs:
                self.canvas.drawTextBlob(blob, x, y, white)

        return update

    def board_baked(self, data: Data) -> Update:
        images = {look: _baked(_native_surface(PITCH, PITCH), look) for look in LOOKS}
        half, letters = PITCH // 2, self._letters(data)
        tiles = [(images[look], x - half, y - half) for x, y, look, _ in drawings.board(data)]

        def update(dt: float) -> None:
            for image, x, y in tiles:
                self.canvas.drawImage(image, x, y)
            letters(dt)

        return update

    def board_redrawn(self, data: Data) -> Update:
        tiles, letters = drawings.board(data), self._letters(data)

        def update(dt: float) -> None:
            for x, y, look, _ in tiles:
                paint_tile(self.canvas, look, x, y, PITCH)
            letters(dt)

        return update

    def tile_bake(self, data: Data) -> Update:
        surface = _native_surface(TILE, TILE)
        return lambda dt: self.canvas.drawImage(_baked(surface, LOOKS[1]), 0, 0)

    def immediate(self, data: Data) -> Update:
        # One paint is reused, and the rectangles lie on whole pixels and need no anti-aliasing.
        canvas, image, frames, paint = self.canvas, self.image, drawings.marks(data), skia.Paint()
        rectangle = skia.Rect.MakeXYWH

        def update(dt: float) -> None:
            marks = next(frames)
            for x, y, color in marks:
                paint.setARGB(255, *color)
                canvas.drawRect(rectangle(x, y, RECT, RECT), paint)
            for x, y, _ in marks:
                canvas.drawImage(image, x, y)

        return update

    def paths(self, data: Data) -> Update:
        canvas, frames, r = self.canvas, drawings.marks(data), drawings.PATH_RADIUS
        fill, pen = skia.Paint(AntiAlias=True), _pen(skia.ColorWHITE, drawings.PATH_LINE)
        pen.setStrokeMiter(10)  # A browser's default.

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
