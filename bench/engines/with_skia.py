"""skia-python on its CPU rasteriser. Its figures always include filling the pixels."""

import skia

from bench.data import HEIGHT, WIDTH, Pixels, picture
from bench.engines.base import Engine

RGBA = skia.kRGBA_8888_ColorType


def native_surface(width: int, height: int) -> skia.Surface:
    # Skia's quickest blitters are for the platform's own byte order.
    return skia.Surface.MakeRasterN32Premul(width, height)


class Runner(Engine):
    """Nothing is retained, so a scene's update is its drawing."""

    packages = ("skia-python", "numpy")
    driver = "Skia's CPU rasteriser"

    def __init__(self, via: str) -> None:
        super().__init__(via)
        self.surface = native_surface(WIDTH, HEIGHT)
        self.canvas = self.surface.getCanvas()
        # Converted once, so that no draw has to premultiply it.
        straight = skia.Image.fromarray(picture(), RGBA, skia.kUnpremul_AlphaType)
        converted = native_surface(straight.width(), straight.height())
        converted.getCanvas().drawImage(straight, 0, 0)
        self.image = converted.makeImageSnapshot()

    def advance(self, dt: float) -> None:
        self.canvas.clear(skia.Color(*self.background))
        super().advance(dt)

    def draw(self) -> None:
        pass

    def finish(self) -> None:
        pass

    def read(self) -> Pixels:
        pixels: Pixels = self.surface.toarray(colorType=RGBA)
        return pixels
