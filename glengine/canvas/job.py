"""Turns recorded chunks into what the GPU needs to draw them at one size."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glengine.canvas import recording as op
from glengine.canvas.recording import Chunk, Mask, Mode
from glengine.canvas.tiles import tile_shapes
from glengine.core.affine import Affine, as_points
from glengine.core.boxes import Box, around, is_empty, overlap, union, widened
from glengine.core.columns import distinct
from glengine.core.compositing import UNBOUNDED
from glengine.images.sheet import Pin

Pair = tuple[float, float]

_WIDEST_SIGMA = 4  # Pixels. A wider blur is done on a smaller picture.
_TURNED_SIGMAS = 4.3  # The three that a blur reaches, along the diagonal of a turned box.
_QUAD_FLOATS = 8  # Left, top, right and bottom; the op, first edge, edges and winding.
_BOX_AXES = np.array([0, 1, 0, 1])
_NO_TINT, _NO_HUE = np.frombuffer(op.NO_TINT + b"\xff\xff\xff\0", np.uint32)

# A bake makes many short-lived arrays. glibc would hand their memory back to the system after each
# frame, which costs a third of the bake, unless it has once seen a larger block freed.
np.empty(8 << 20, np.uint8)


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
        fields = self._fields
        self.shapes = frozenset(distinct(fields[op.SHAPE].astype(np.intp)))
        self._choose_spaces()
        self._place_boxes()
        if self.paints & {op.IMAGE, op.PATTERN}:
            pins = [pin for chunk in chunks for pin in chunk.sources]
            self._place_sources(np.array([*map(locate, pins), locate(None)], np.float32).T.copy())
        details = b"".join([texels for chunk in chunks for texels in chunk.details])
        quads, edges = self._make_quads()
        sections = [quads.T, fields.T, np.frombuffer(details, np.float32), edges]
        ends = list(accumulate(part.size for part in sections))
        self.texels = np.empty(ends[-1], np.float32)
        for part, end in zip(sections, ends, strict=True):
            self.texels[end - part.size : end].reshape(part.shape)[...] = part
        self.sections = tuple(end // 4 for end in ends[:-1])
        self._bounds = quads[:4]
        self._make_steps(quads)

    def painted_share(self) -> float:
        """About how many times over it paints the canvas."""
        left, top, right, bottom = self._bounds.clip(0, np.array(self.pixels * 2)[:, None])
        area = (right - left) @ (bottom - top)
        return float(area) / math.prod(self.pixels)

    def _join(self, chunks: Sequence[Chunk], units: tuple[int, int]) -> None:
        """Put the chunks end to end, and after them an op for each mask.

        `_fields` has a column for each op, as numpy is many times quicker along a row.
        """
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
        whole = op.WHITE, op.OPAQUE, b"", op.FOUR.pack(0, 0, *units)
        parts = [op.PATH_OP.pack(mask.rule, *whole) for mask in masks]
        data = b"".join([*(chunk.ops for chunk in chunks), *parts])
        self._fields = fields = np.frombuffer(data, np.float32).reshape(-1, op.OP_FLOATS).T.copy()
        self._apply_tints()
        if len(chunks) > 1:
            sizes = np.array([(chunk.details_length, len(chunk.sources)) for chunk in chunks])
            details, sources = (sizes.cumsum(axis=0) - sizes).repeat(counts, axis=0).T
            fields[op.DETAILS, :total] += details
            fields[op.SOURCE, :total] += sources * (fields[op.SOURCE, :total] != op.OWN_PIXELS)

    def _apply_tints(self) -> None:
        fields = self._fields
        kinds = fields[op.KIND].astype(np.intp)
        paints, details = kinds & op.KIND_MASK, fields[op.DETAILS].view(np.uint32)
        self.paints = frozenset(distinct(paints))
        is_tinted = (paints == op.SOLID) | (paints == op.IMAGE)
        tints = np.where(is_tinted, details, _NO_TINT)
        tints |= (kinds & op.SILHOUETTE != 0) * _NO_HUE
        details *= ~is_tinted
        parts = tints.view(np.uint8).reshape(-1, 4).T.astype(np.float32, order="C") / 255
        parts[:3] *= parts[3]
        fields[op.COLOR] *= parts

    def _choose_spaces(self) -> None:
        """Give each op its scale, and its shift and clip in the pixels that it is drawn in."""
        fields, scale = self._fields, np.array(self.scale)[:, None]
        self._is_whole = all(part.is_integer() for part in self.scale)
        if self.scale != (1, 1):
            clips, scales = fields[op.CLIP_BOX], scale[_BOX_AXES]
            clips[:] = clips * scales if self._is_whole else _snapped(clips, scales, True)
        self._starts = starts = [first for first, _ in self._passes] + [self._first_mask]
        self._clips = fields[op.CLIP_BOX, starts[:-1]].T.tolist()
        self._layers: dict[int, Layer] = {}
        self._scales = scale.repeat(fields.shape[1], axis=1)
        self._margins = np.zeros(fields.shape[1], np.float32)
        for index, (first, mode) in enumerate(self._passes):
            if not mode.is_direct:  # The clip applies when its layer is composited.
                ops = slice(first, starts[index + 1])
                if mode.blur:
                    layer = self._layers[index] = _layer_for(mode.blur, self.scale, self.pixels)
                    self._scales.T[ops] *= layer.shrink
                    self._margins[ops] = layer.margin
                    fields.T[ops, op.CLIP_BOX] = 0, 0, *layer.size
                else:
                    fields.T[ops, op.CLIP_BOX] = around(self._clips[index])
        fields[op.SHIFT] = fields[op.SHIFT] * self._scales + self._margins

    def _place_boxes(self) -> None:
        fields, scales = self._fields, self._scales
        corner, across, down = fields[op.CORNER], fields[op.ACROSS], fields[op.DOWN]
        shapes, slant = fields[op.SHAPE], abs(across[0] * across[1]) + abs(down[0] * down[1])
        if op.IMAGE in self.paints:
            thinnest = np.minimum(abs(across[0] + across[1]), abs(down[0] + down[1]))
            shapes[(shapes == op.HARD_BOX) & ((slant >= 1e-6) | (thinnest < 1))] = op.BOX
        if not self._is_whole:
            snaps = (slant == 0) & ((shapes == op.BOX) | (shapes == op.HARD_BOX))
            snaps &= self._margins == 0
            pixels = _snapped(np.array([corner, corner + across, corner + down]), scales, snaps)
            across[:] = np.where(snaps, pixels[1] - pixels[0], across * scales)
            down[:] = np.where(snaps, pixels[2] - pixels[0], down * scales)
            corner[:] = pixels[0]
        elif self._layers or self.scale != (1, 1):
            for vectors in (corner, across, down):
                vectors *= scales
        corner += fields[op.SHIFT] * (shapes != op.BLURRED)

    def _place_sources(self, table: NDArray[Any]) -> None:
        """`table` has a column for each source."""
        fields = self._fields
        which, part = fields[op.SOURCE].astype(np.intp), fields[op.PART]
        shapes, places = fields[op.SHAPE], table[:3].take(which, axis=1, mode="wrap")
        has_part = (shapes != op.ROUNDED) & (shapes != op.BLURRED)
        if (table[7:] != 1).any():
            densities = table[7:].take(which, axis=1, mode="wrap")[_BOX_AXES]
            np.copyto(part, _snapped(part, densities, True), "same_kind", has_part)
        if len(ops := (shapes == op.RASTER).nonzero()[0]):
            size, origin, density = (
                table[3:].take(which[ops], axis=1, mode="wrap").reshape(3, 2, -1)
            )
            across, down, corner = fields[:6].take(ops, axis=1).reshape(3, 2, -1)
            level = (across[1] == 0) & (self._margins[ops] == 0)
            corner[1] = np.where(level, np.floor(corner[1] + 0.5), corner[1])
            corner += across * origin[0] + down * origin[1]
            width, height = size / density
            placed = (*across * width, *down * height, *corner, 0, 0, *size)
            for field, values in zip((*fields[:6], *part), placed, strict=True):
                field[ops] = values
        part += places[_BOX_AXES] * has_part
        fields[op.SOURCE] = places[2]

    def _make_quads(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """One for each box and several for each path, in the order of their ops, and the edges."""
        fields = self._fields
        count, is_path = fields.shape[1], fields[op.SHAPE] >= op.NONZERO
        if len(self._shapes) < count:
            boxes = np.zeros((_QUAD_FLOATS, count), np.float32)
            across, down = fields[op.ACROSS], fields[op.DOWN]
            middle = fields[op.CORNER] + (across + down) / 2
            reach = (abs(across) + abs(down)) / 2 + 1
            if op.BLURRED in self.shapes:
                reach += fields[op.SHIFT] * (fields[op.SHAPE] == op.BLURRED) * _TURNED_SIGMAS
            boxes[:2], boxes[2:4], boxes[4] = middle - reach, middle + reach, np.arange(count)
            if not self._shapes:
                return boxes, np.zeros(0)
        ops = is_path.nonzero()[0]
        paths, (scale_x, scale_y) = fields.take(ops, axis=1), self._scales.take(ops, axis=1)
        spaces = Affine(scale_x + 0j, scale_y * 1j, as_points(paths[op.SHIFT].T))
        limits, even_odd = paths[op.CLIP_BOX], paths[op.SHAPE] == op.EVENODD
        quads, edges = tile_shapes(self._shapes, spaces, limits, even_odd)
        if len(ops) < count:
            quads[4] = ops[quads[4].astype(np.intp)]
            quads = np.concatenate([quads, boxes.compress(~is_path, axis=1)], axis=1)
            quads = quads.take(quads[4].argsort(kind="stable"), axis=1)
        return quads, edges

    def _make_steps(self, quads: NDArray[Any]) -> None:
        masks = range(self._first_mask + 1, self._fields.shape[1] + 1)
        firsts = quads[4].searchsorted([*self._starts, *masks]).tolist()
        ranges = list(map(range, firsts, firsts[1:]))
        self.masks = dict(zip(self._masks, ranges[len(self._passes) :], strict=True))
        self.mask_boxes: dict[Mask, Box] = {}
        self.steps: list[Step] = []
        self.box: Box | None = None
        padded = np.concatenate([quads[:4], np.zeros((4, 1), np.float32)], axis=1)
        lows = np.minimum.reduceat(padded[:2], firsts, axis=1).T.tolist()
        highs = np.maximum.reduceat(padded[2:], firsts, axis=1).T.tolist()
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
