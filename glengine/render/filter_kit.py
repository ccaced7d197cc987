"""The operations that filters are made of. Each is one draw for many cells of a sheet."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glengine.core.affine import Affine
from glengine.core.errors import GraphicsError
from glengine.filters.base import MOST_NUMBERS, built_in
from glengine.filters.chains import Chains
from glengine.gpu import blending, workbench
from glengine.gpu.programs import Program, Programs
from glengine.gpu.stats import Stats
from glengine.gpu.tables import Tables
from glengine.images.texture import Texture
from glengine.render.frame_table import SHARP, TURNED, FrameTable
from glengine.render.surfaces import UNITS, Picture

_EFFECT_UNITS = {
    "ge_source": UNITS["layer"],
    "ge_extra": UNITS["mask"],
    "ge_table": UNITS["table"],
    "ge_pages": 0,
}
_FLOATS_PER_CELL = 16 + MOST_NUMBERS
_DEFINES = {"GE_TURNED": TURNED, "GE_SHARP": SHARP, "GE_TEXELS_PER_CELL": _FLOATS_PER_CELL // 4}
_MOST_HALVINGS, _MOST_BLUR_HALVINGS = 15, 6
_LEAST_SIGMA = 0.14  # Pixels. A narrower blur changes nothing.
_FLOAT = 0x1406
_MOST_SHADERS = 256
_CLEARING = "vec4 effect(vec2 position) { return vec4(0.0); }"
# Mesa writes 0:12(3), NVIDIA 0(12), and AMD, Intel and Apple 0:12.
_LINE_NUMBER = re.compile(r"^(?:ERROR: )?\d+[:(](\d+)(?:\(\d+\)|\))?\s*:?\s*(.*)", re.M)


class Cells(NamedTuple):
    """The places of some nodes' pictures on a sheet. Each array has a row for a node."""

    chains: Chains
    rows: NDArray[np.intp]  # Of `chains`.
    areas: NDArray[Any]  # The x, y, width and height on the sheet.
    into_pixel: Affine  # From a filter's units to pixels from the cell's corner.
    inner: NDArray[Any]  # The edges of the node itself, in those pixels.


class FilterKit:
    """Use it inside `with bench:`, after `begin`."""

    halvings: tuple[int, int]

    def __init__(self, bench: workbench.Workbench, programs: Programs) -> None:
        self._bench, self._device, self._programs = bench, bench.device, programs
        self._shaders: dict[str, tuple[Program, dict[str, bytes]]] = {}
        self.tables = Tables(bench.device.ctx)

    def begin(self, time: float, frames: FrameTable, stats: Stats) -> None:
        self._time, self._frames, self._stats = time, frames, stats
        self.tables.rewind()

    def apply(
        self, cells: Cells, sheet: workbench.Texture, in_place: bool = False
    ) -> tuple[workbench.Texture, NDArray[np.intp]]:
        """Run each cell's chain. Return a sheet in place of this one, and each cell's halvings.

        `in_place` keeps what is on the sheet outside these cells.
        """
        chains, count = cells.chains, len(cells.rows)
        table, halvings = _table_of(cells)
        codes = chains.kinds[cells.rows] << 8 | halvings[..., 0] << 4 | halvings[..., 1]
        order, cuts = np.arange(count), []
        if count > 1 and (codes != codes[0]).any():
            order = np.lexsort(codes.T)
            table, codes = table[:, order], codes[order]
            cuts = ((codes[1:] != codes[:-1]).any(axis=1).nonzero()[0] + 1).tolist()
        self._device.bind(UNITS["table"], self.tables.write(table, self._stats))
        self._device.gl.BlendFuncSeparate(*blending.OVERWRITE.factors)
        # No two cells overlap, so all groups can work on the same few sheets.
        self._sheets = [sheet]
        self._aimed_at: workbench.Texture | None = None
        result, results = sheet if in_place else None, np.empty((count, 2), np.intp)
        for start, stop in pairwise([0, *cuts, count]):
            picture, picks = Picture(sheet), chains.picks[cells.rows[order[start]]].tolist()
            self._pixels = table[0, start:stop, 2] @ table[0, start:stop, 3]
            for step, code in enumerate(codes[start].tolist()):
                if code:
                    self._run = step * count + start, stop - start
                    self._radii = table[step, start:stop, 10:12]
                    self.halvings, self._input = (code >> 4 & 15, code & 15), picture.texture
                    picture = chains.filters[picks[step]]._apply(self, picture)
            result = result or picture.texture
            if picture.texture is not result:
                self._draw(built_in("copy"), {}, Picture(result, picture.halvings), picture)
            results[order[start:stop]] = picture.halvings
        assert result is not None
        for spare in self._sheets:
            if spare is not result:
                self._bench.give_back(spare)
        return result, results

    def blur(self, picture: Picture) -> Picture:
        x, y = (min(part, _MOST_BLUR_HALVINGS) for part in self.halvings)
        # Each pass halves a side at most, so that every pixel counts.
        while (at := picture.halvings) != (x, y):
            halvings = min(x, at[0] + 1), min(y, at[1] + 1)
            picture = self._draw(built_in("copy"), {}, self._spare(halvings, picture), picture)
        for axis, sigma in zip(((1, 0), (0, 1)), self._radii.max(axis=0).tolist(), strict=True):
            if sigma > _LEAST_SIGMA:
                target = self._spare((x, y), picture)
                picture = self._draw(built_in("blur"), {"axis": axis}, target, picture)
        return picture

    def shade(
        self,
        body: str,
        uniforms: Mapping[str, object],
        source: Picture,
        extra: Picture | None = None,
        halvings: int = 0,
    ) -> Picture:
        target = self._spare((halvings, halvings), source, extra or source)
        if "discard" in body:
            self._draw(_CLEARING, {}, target, source)
        return self._draw(body, uniforms, target, source, extra)

    def _spare(self, halvings: tuple[int, int], *read: Picture) -> Picture:
        """A picture to draw. A filter may read only its input, and what it drew last."""
        busy = [self._input, *(picture.texture for picture in read)]
        for sheet in self._sheets:
            if not any(sheet is each for each in busy):
                return Picture(sheet, halvings)
        self._sheets.append(self._bench.take(*self._input.size[:2]))
        return Picture(self._sheets[-1], halvings)

    def _draw(
        self,
        body: str,
        uniforms: Mapping[str, object],
        target: Picture,
        source: Picture,
        extra: Picture | None = None,
    ) -> Picture:
        (program, defaults), size = self._shader(body), target.texture.size[:2]
        values: dict[str, Any] = {**defaults, **uniforms}
        wants_time = "time" in defaults and "time" not in uniforms
        if wants_time and program.uniforms["time"].gl_type == _FLOAT:
            values["time"] = self._time
        for name, value in uniforms.items():
            if isinstance(value, Texture):
                del values[name]
                values |= {f"{name}.{part}": at for part, at in self._frames.image(value).items()}
            elif isinstance(value, bytes) and name in defaults:
                # A driver drops an array's unused end.
                values[name] = (value + defaults[name][len(value) :])[: len(defaults[name])]
        values["ge_run"], values["ge_sheet_size"] = self._run, size
        values["ge_shrink"], values["ge_source_shrink"] = target.shrink, source.shrink
        if self._aimed_at is not target.texture:
            self._aimed_at = target.texture
            self._bench.draw_into(target.texture, (0, 0, *size))
        self._device.bind(_EFFECT_UNITS["ge_source"], source.texture)
        if extra is not None:
            values["ge_extra_shrink"] = extra.shrink
            self._device.bind(_EFFECT_UNITS["ge_extra"], extra.texture)
        program.set(values)
        program.draw_quads(self._run[1], self._stats)
        self._stats.layer_pixels += int(self._pixels) >> sum(target.halvings)
        return target

    def _shader(self, body: str) -> tuple[Program, dict[str, bytes]]:
        """The program, and what its uniforms are for a filter that does not set them."""
        if (shader := self._shaders.get(body)) is None:
            if len(self._shaders) == _MOST_SHADERS:
                del self._shaders[next(iter(self._shaders))]
            try:
                indices = self._programs.quad_indices
                program = Program(self._device.ctx, "effect", _DEFINES, indices, body)
            except GraphicsError as error:
                raise GraphicsError(_explained(str(error), body)) from None
            program.set(_EFFECT_UNITS)
            own = {
                name: at for name, at in program.uniforms.items() if name[:3] not in ("ge_", "gl_")
            }
            shader = self._shaders[body] = program, {name: at.read() for name, at in own.items()}
        return shader


def _table_of(cells: Cells) -> tuple[NDArray[np.float32], NDArray[np.intp]]:
    """What shaders/effect.vert reads, by step and cell, and the halvings, by cell and step."""
    records = cells.chains.records.take(cells.rows, axis=0).T
    table = np.empty((*records.shape, _FLOATS_PER_CELL), np.float32)
    points, (across, down, origin) = table.view(np.complex64), cells.into_pixel
    table[..., :4], table[..., 12:16] = cells.areas, cells.inner
    table[..., 16:], radii = records["numbers"], records["radii"]
    points[..., 2], points[..., 3] = across, down
    points[..., 4] = origin * records["uses_origin"]  # One far away would cost precision.
    across, down = across * radii[..., 0], down * radii[..., 1]
    table[..., 10], table[..., 11] = (
        np.hypot(across.real, down.real),
        np.hypot(across.imag, down.imag),
    )
    widths = table[..., 10:12] / np.maximum(records["most_texels"], 1)[..., None]
    halvings = np.ceil(np.log2(widths.clip(1, 2**_MOST_HALVINGS))).astype(np.intp)
    return table, halvings.swapaxes(0, 1)


def _explained(log: str, body: str) -> str:
    lines, found = body.split("\n"), []
    for number, message in _LINE_NUMBER.findall(log)[:5]:
        shown = lines[int(number) - 1].strip() if 0 < int(number) <= len(lines) else ""
        found.append(f"line {number}: {message}\n    {shown}")
    return "a ShaderFilter does not compile:\n" + ("\n".join(found) or log)
