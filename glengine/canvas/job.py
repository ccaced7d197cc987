"""Turns recorded chunks into what the GPU needs to draw them at one size."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glengine.canvas import recording as op
from glengine.canvas.flatten import flatten
from glengine.canvas.recording import Chunk, Mask, Mode
from glengine.canvas.tiles import sort_into_tiles
from glengine.core.affine import Affine, as_points
from glengine.core.boxes import Box, around, is_empty, overlap, union, widened
from glengine.core.compositing import UNBOUNDED
from glengine.images.sheet import Pin

Pair = tuple[float, float]

_WIDEST_SIGMA = 4  # Pixels. A wider blur is done on a smaller picture.
_QUAD_FLOATS = 8  # Left, top, right and bottom; the op, first edge, edges and row of windings.


class Source(NamedTuple):
    """Where a sheet lies on the pages."""

    x: float
    y: float
    layer: float
    width: float
    height: float
    origin_x: float
    origin_y: float
    density_x: float
    density_y: float


class Layer(NamedTuple):
    """The pixels that a blurred shadow is drawn in: smaller, and with a margin."""

    shrink: Pair
    margin: int
    sigma: Pair
    size: tuple[int, int]


class Step(NamedTuple):
    mode: Mode
    quads: range
    box: Box  # The part of the canvas that it may change.
    clip: Sequence[float]
    layer: Layer | None
    layer_box: Box


class Job:
    """`locate` finds a source. None stands for the canvas's own pixels."""

    def __init__(
        self,
        chunks: Sequence[Chunk],
        units: tuple[int, int],
        pixels: tuple[int, int],
        locate: Callable[[Pin | None], Source],
    ) -> None:
        self.pixels = pixels
        self.scale = pixels[0] / units[0], pixels[1] / units[1]
        self._shapes = [shape for chunk in chunks for shape in chunk.shapes]
        self._join(chunks, units)
        ops = self._ops
        self.paints = frozenset(
            kind & op.KIND_MASK for kind in set(ops[:, op.KIND].astype(np.intp).tolist())
        )
        self.has_paths = bool(self._shapes)
        self.has_rounded = bool((ops[:, op.SHAPE] == op.ROUNDED).any())
        self._choose_spaces()
        self._place_boxes()
        if self.paints & {op.IMAGE, op.PATTERN}:
            pins = [pin for chunk in chunks for pin in chunk.sources]
            self._place_sources(np.array([*map(locate, pins), locate(None)]))
        details = b"".join([texels for chunk in chunks for texels in chunk.details])
        quads, edges, windings = self._make_quads()
        sections = [quads, ops, np.frombuffer(details, np.float32), edges, windings]
        self.texels = np.concatenate([part.ravel() for part in sections], dtype=np.float32)
        self.sections = tuple(np.cumsum([part.size // 4 for part in sections[:-1]]).tolist())
        self._bounds = quads[:, :4]
        self._make_steps(quads)

    def painted_share(self) -> float:
        """About how many times over it paints the canvas."""
        sides = self._bounds.clip(0, self.pixels * 2)
        area = (sides[:, 2] - sides[:, 0]) @ (sides[:, 3] - sides[:, 1])
        return float(area) / math.prod(self.pixels)

    def _join(self, chunks: Sequence[Chunk], units: tuple[int, int]) -> None:
        """Put the chunks end to end, and after them an op for each mask."""
        self._passes: list[tuple[int, Mode]] = []
        masks: dict[Mask, None] = {}
        counts, mode = [len(chunk.ops) // op.OP_BYTES for chunk in chunks], None
        total = 0
        for chunk, count in zip(chunks, counts, strict=True):
            for first, each in chunk.passes:
                if first or each != mode:
                    self._passes.append((total + first, each))
                mask = each.mask
                while mask is not None and mask not in masks:
                    masks[mask], mask = None, mask.outer
            mode, total = chunk.mode, total + count
        self._masks, self._first_mask = list(masks), total
        self._shapes += [mask.shape for mask in masks]
        whole = op.OPAQUE + op.CLIP.pack(0, 0, *units)
        parts = [chunk.ops for chunk in chunks]
        data = bytearray().join([*parts, *(op.PATH_PLACES[m.shape.rule] + whole for m in masks)])
        self._ops = ops = np.frombuffer(data, np.float32).reshape(-1, op.OP_FLOATS)
        if len(chunks) > 1:
            sizes = np.array([(chunk.details_length, len(chunk.sources)) for chunk in chunks])
            details, sources = (sizes.cumsum(axis=0) - sizes).repeat(counts, axis=0).T
            ops[:total, op.DETAILS] += details
            ops[:total, op.SOURCE] += sources * (ops[:total, op.SOURCE] != op.OWN_PIXELS)

    def _choose_spaces(self) -> None:
        """Give each op its scale, and its shift and clip in the pixels that it is drawn in."""
        ops = self._ops
        self._scales = scales = np.empty((len(ops), 2))
        scales[:] = self.scale
        self._is_whole = all(part.is_integer() for part in self.scale)
        ops[:, op.CLIP_BOX] = self._to_pixels(ops[:, op.CLIP_BOX], np.array(self.scale * 2))
        self._starts = starts = [first for first, _ in self._passes] + [self._first_mask]
        self._clips = ops[starts[:-1], op.CLIP_BOX].tolist()
        self._layers: dict[int, Layer] = {}
        self._margins = np.zeros((len(ops), 1))
        for index, (first, mode) in enumerate(self._passes):
            if not mode.is_direct:  # The clip applies when its layer is composited.
                rows = slice(first, starts[index + 1])
                if mode.blur:
                    layer = self._layers[index] = _layer_for(mode.blur, self.scale, self.pixels)
                    scales[rows] *= layer.shrink
                    self._margins[rows] = layer.margin
                    ops[rows, op.CLIP_BOX] = 0, 0, *layer.size
                else:
                    ops[rows, op.CLIP_BOX] = around(self._clips[index])
        ops[:, op.SHIFT] = ops[:, op.SHIFT] * scales + self._margins

    def _place_boxes(self) -> None:
        ops, scales = self._ops, self._scales
        corner, across, down = ops[:, op.CORNER], ops[:, op.ACROSS], ops[:, op.DOWN]
        places = np.array([corner, corner + across, corner + down])
        snaps, shapes = None, ops[:, op.SHAPE]
        if not self._is_whole:
            snaps = (across[:, 0] * across[:, 1] == 0) & (down[:, 0] * down[:, 1] == 0)
            snaps = (snaps & (shapes != op.RASTER) & (shapes != op.ROUNDED))[:, None] & (
                self._margins == 0
            )
        pixels = places * scales if snaps is None else _snapped(places, scales, snaps)
        if snaps is None:
            across *= scales
            down *= scales
        else:
            across[:] = np.where(snaps, pixels[1] - pixels[0], across * scales)
            down[:] = np.where(snaps, pixels[2] - pixels[0], down * scales)
        corner[:] = pixels[0] + ops[:, op.SHIFT]

    def _to_pixels(self, edges: NDArray[Any], scales: NDArray[Any]) -> NDArray[Any]:
        pixels: NDArray[Any] = edges * scales if self._is_whole else _snapped(edges, scales, True)
        return pixels

    def _place_sources(self, table: NDArray[Any]) -> None:
        ops = self._ops
        sources = table.take(ops[:, op.SOURCE].astype(np.intp), axis=0, mode="wrap")
        part = ops[:, op.PART].copy()
        if (table[:, 7:] != 1).any():
            part[:] = _snapped(part, sources[:, [7, 8, 7, 8]], True)
        rows = (ops[:, op.SHAPE] == op.RASTER).nonzero()[0]
        if len(rows):
            rasters, (across, down, corner) = sources[rows], ops[rows].view(np.complex64).T[:3]
            level = (across.imag == 0) & (self._margins[rows, 0] == 0)
            corner.imag = np.where(level, np.floor(corner.imag + 0.5), corner.imag)
            corner += across * rasters[:, 5] + down * rasters[:, 6]
            width, height = (rasters[:, 3:5] / rasters[:, 7:]).T
            ops.view(np.complex64)[rows, :3] = np.array([across * width, down * height, corner]).T
            part[rows, :2], part[rows, 2:] = 0, rasters[:, 3:5]
        has_part = ops[:, op.SHAPE, None] != op.ROUNDED
        np.add(part, sources[:, [0, 1, 0, 1]], out=ops[:, op.PART], where=has_part)
        ops[:, op.SOURCE] = sources[:, 2]

    def _make_quads(self) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
        """One for each box, and several for each path, in the order of their ops."""
        ops, nothing = self._ops, np.zeros(0)
        is_path = ops[:, op.SHAPE] >= op.NONZERO
        boxes = nothing.reshape(0, _QUAD_FLOATS)
        if len(self._shapes) < len(ops):
            boxes = np.zeros((len(ops), _QUAD_FLOATS), np.float32)
            across, down = ops[:, op.ACROSS], ops[:, op.DOWN]
            middle, reach = ops[:, op.CORNER] + (across + down) / 2, (abs(across) + abs(down)) / 2
            boxes[:, :2], boxes[:, 2:4] = middle - reach - 1, middle + reach + 1
            boxes[:, 4] = np.arange(len(ops))
            if not self._shapes:
                return boxes, nothing, nothing
            boxes = boxes[~is_path]
        rows = is_path.nonzero()[0]
        paths, scales = ops[rows], self._scales[rows]
        spaces = Affine(scales[:, 0] + 0j, scales[:, 1] * 1j, as_points(paths[:, op.SHIFT]))
        tiles = sort_into_tiles(
            flatten(self._shapes, spaces), paths[:, op.CLIP_BOX], paths[:, op.SHAPE] == op.EVENODD
        )
        quads = tiles.quads
        quads[:, 4] = rows[tiles.owners]
        if len(boxes):
            quads = np.concatenate([quads, boxes])
            quads = quads[quads[:, 4].argsort(kind="stable")]
        return quads, tiles.edges, tiles.windings

    def _make_steps(self, quads: NDArray[Any]) -> None:
        masks = range(self._first_mask + 1, len(self._ops) + 1)
        firsts = quads[:, 4].searchsorted([*self._starts, *masks]).tolist()
        ranges = list(map(range, firsts, firsts[1:]))
        self.masks = dict(zip(self._masks, ranges[len(self._passes) :], strict=True))
        self.mask_boxes: dict[Mask, Box] = {}
        self.steps: list[Step] = []
        self.box: Box | None = None
        padded = np.concatenate([quads[:, :4], np.zeros((1, 4))])
        lows = np.minimum.reduceat(padded[:, :2], firsts).tolist()
        highs = np.maximum.reduceat(padded[:, 2:], firsts).tolist()
        for index, (_, mode) in enumerate(self._passes):
            clip, layer = self._clips[index], self._layers.get(index)
            inked = layer_box = around([*lows[index], *highs[index]] if ranges[index] else [0] * 4)
            if layer is not None and ranges[index]:
                layer_box, inked = _spread(inked, layer)
            limit = around(clip) if not mode.is_direct else (0, 0, *self.pixels)
            box = limit if mode.operation in UNBOUNDED else overlap(inked, limit)
            if not is_empty(box):
                layer_box = layer_box if layer else box
                self.steps.append(Step(mode, ranges[index], box, clip, layer, layer_box))
                self.box = union(box, self.box)
                if mode.mask is not None:
                    self.mask_boxes[mode.mask] = union(box, self.mask_boxes.get(mode.mask))


def _snapped(edges: NDArray[Any], scales: NDArray[Any], allowed: Any) -> NDArray[Any]:
    """An edge on a whole unit goes to a whole pixel, so what meets at density 1 shows no seam."""
    pixels = edges * scales
    whole = allowed & (edges == np.rint(edges)) & (scales >= 1)
    return np.asarray(np.where(whole, np.floor(pixels + 0.5), pixels))


def _layer_for(blur: float, scale: Pair, pixels: tuple[int, int]) -> Layer:
    shrink_x, shrink_y = (min(1, _WIDEST_SIGMA / (blur * part)) for part in scale)
    sigma = blur * scale[0] * shrink_x, blur * scale[1] * shrink_y
    margin = math.ceil(3 * max(sigma)) + 1
    width, height = math.ceil(pixels[0] * shrink_x), math.ceil(pixels[1] * shrink_y)
    return Layer((shrink_x, shrink_y), margin, sigma, (width + 2 * margin, height + 2 * margin))


def _spread(inked: Box, layer: Layer) -> tuple[Box, Box]:
    """How far a blur carries what lies in `inked`: in the layer, and on the canvas."""
    margin = layer.margin
    box = overlap(widened(inked, margin), (0, 0, *layer.size))
    shrinks = layer.shrink * 2
    return box, around([(edge - margin) / by for edge, by in zip(box, shrinks, strict=True)])
