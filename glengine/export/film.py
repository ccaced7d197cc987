"""A stretch of a stage's time, as frames."""

import math
import threading
from collections.abc import Iterator

from glengine.core import checks
from glengine.core.rect import Rect
from glengine.display.stage import Stage
from glengine.export.limits import MAX_FPS, MAX_SECONDS
from glengine.images.pixels import Pixels, check_size
from glengine.render.readback import Transfer, array_for
from glengine.render.renderer import Renderer

_FLOAT_NOISE = 1e-6


def frames(
    stage: Stage,
    seconds: float,
    fps: float = 30,
    *,
    scale: float = 1,
    start: float = 0,
    out: Pixels | None = None,
) -> Iterator[Pixels]:
    """The frames that `record` would write, as (height, width, 4) arrays of straight RGBA.

    Each is a new array, or `out` filled again. When one arrives the stage has already moved on to
    the next, which is being drawn.
    """
    film = Film(stage, seconds, fps, scale, start)
    return film.frames(None if out is None else array_for(*film.size, out))


class Film:
    """The frames from `first`, where frame n shows the stage n / fps seconds from now."""

    def __init__(
        self, stage: Stage, seconds: float, fps: float, scale: float, start: float
    ) -> None:
        if not isinstance(stage, Stage):
            raise TypeError(f"only a Stage can be recorded, not {stage!r}; add it to one")
        seconds = checks.number("seconds", checks.positive("seconds", seconds), 0, MAX_SECONDS)
        start = checks.number("start", start, 0, MAX_SECONDS)
        scale = checks.positive("scale", scale)
        self.fps = checks.number("fps", fps, 0.01, MAX_FPS)
        # Both ends by one rule, so that stretches which meet share no frame and leave none out.
        self.first, end = (
            math.ceil(moment * self.fps - _FLOAT_NOISE) for moment in (start, start + seconds)
        )
        self.count = max(end - self.first, 1)
        width, height = (max(round(side * scale), 1) for side in stage.size)
        check_size(width, height, "frame")
        self.size, self._stage = (width, height), stage

    def frames(self, out: Pixels | None = None, straight: bool = True) -> Iterator[Pixels]:
        """Left unfinished, its renderer is freed as any that is collected, on a safe thread."""
        stage, interval = self._stage, 1 / self.fps
        renderer = Renderer.offscreen(*self.size)
        device = renderer._device
        with device:
            transfer = Transfer(device, (0, 0, *self.size))
        for _ in range(self.first):  # Frame by frame, to give the bits of a run from the start.
            stage.advance(interval)
        with device:
            self._draw(renderer)
        for left in reversed(range(self.count)):
            with device:
                renderer._target.bind()
                transfer.start()
            stage.advance(interval)
            pixels = array_for(*self.size, out)
            with device:
                if left:
                    self._draw(renderer)
                    device.gl.Flush()
                transfer.collect(pixels, straight)
            yield pixels
            device.thread = threading.get_ident()  # A web server may resume it on another.
        del transfer
        renderer.close()

    def _draw(self, renderer: Renderer) -> None:
        renderer._fill_with(self._stage, Rect(0, 0, *self._stage.size), *self.size)
