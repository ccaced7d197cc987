"""Sends straight-alpha pixels to the pages, which hold them premultiplied."""

import numpy as np

from glengine.gpu.blending import OVERWRITE
from glengine.gpu.pages import Pages
from glengine.gpu.programs import Programs
from glengine.gpu.stats import Stats
from glengine.gpu.workbench import Workbench
from glengine.images.pixels import Pixels, is_opaque, premultiply
from glengine.images.shelves import Place

Piece = tuple[Pixels, Place, bool]  # With whether it replaces an earlier picture.

_BYTES_TOGETHER = 1 << 18  # Small pieces are premultiplied together, as a call costs more than one.
_BYTES_WORTH_A_DRAW = 1 << 17


class PageWriter:
    def __init__(self, bench: Workbench, pages: Pages, programs: Programs) -> None:
        self._bench, self._pages, self._programs = bench, pages, programs

    def write(self, pieces: list[Piece], stats: Stats) -> None:
        waiting: list[Piece] = []
        room = _BYTES_TOGETHER
        for piece in pieces:
            pixels, place, is_edit = piece
            if is_edit and pixels.size >= _BYTES_WORTH_A_DRAW and not is_opaque(pixels):
                self._write_by_drawing(pixels, place, stats)
                continue
            if waiting and pixels.size > room:
                self._write_together(waiting)
                waiting, room = [], _BYTES_TOGETHER
            waiting.append(piece)
            room -= pixels.size
        if waiting:
            self._write_together(waiting)
        stats.texture_uploads += len(pieces)

    def _write_together(self, pieces: list[Piece]) -> None:
        arrays = [piece[0] for piece in pieces]
        joined = np.concatenate(arrays, None).reshape(1, -1, 4) if arrays[1:] else arrays[0]
        data, write, start = premultiply(joined), self._pages.texture.write, 0
        for pixels, place, _ in pieces:
            height, width, _ = pixels.shape
            write(data[start : start + pixels.size], (*place, width, height, 1))
            start += pixels.size

    def _write_by_drawing(self, pixels: Pixels, place: Place, stats: Stats) -> None:
        """For a picture that may change in every frame, the GPU does the multiplying."""
        bench, (height, width, _) = self._bench, pixels.shape
        straight, done = (bench.scratch(name, width, height) for name in ("straight", "multiplied"))
        straight.write(np.ascontiguousarray(pixels), (0, 0, 0, width, height, 1))
        with bench:
            bench.draw_into(done, (0, 0, width, height))
            bench.device.bind(0, straight)
            bench.device.gl.BlendFuncSeparate(*OVERWRITE.factors)
            self._programs.get("premultiply", frozenset(), {"straight": 0}).cover(stats)
            bench.copy(done, (0, 0, 0), self._pages.texture, place, (width, height))
