"""Whether a point, in a node's own coordinates, lies on the node."""

from __future__ import annotations

import math
import weakref
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glengine.core.affine import Affine, as_points
from glengine.core.circle import Circle
from glengine.core.rect import Rect
from glengine.display.batch_arrays import BatchArrays
from glengine.display.bounds import frame_boxes
from glengine.display.emitter import Emitter
from glengine.display.event import Target
from glengine.display.hit_index import frame_reaches
from glengine.display.interactive import HitArea
from glengine.display.nine_slice import NineSlice
from glengine.display.node import Node
from glengine.display.sprite import Sprite
from glengine.display.sprite_batch import SpriteBatch
from glengine.display.tiling_sprite import TilingSprite
from glengine.images.sheet import Sheet
from glengine.images.texture import Texture

SOLID_ALPHA = 26  # A tenth: a ghost can be hit, and the rim of its glow cannot.
_IDENTITY = Affine()
_alphas: weakref.WeakKeyDictionary[Sheet, tuple[int, NDArray[Any]]] = weakref.WeakKeyDictionary()


def area_contains(area: HitArea, point: complex) -> bool:
    if isinstance(area, Rect | Circle):
        return area.contains(point.real, point.imag)
    return bool(area(point.real, point.imag)) if callable(area) else area == "everywhere"


def hit_leaf(node: Node, point: complex, by_pixels: bool) -> Target | None:
    """Test a node that has no children."""
    if isinstance(node, SpriteBatch):
        item = _item_at(node._item_arrays, point, by_pixels)
        return None if item is None else Target(node, item)
    if (covers := getattr(node, "_has_tile_under", None)) is not None:
        return Target(node) if covers(point) else None
    # The box around particles is mostly air, and snow would be the target of every click.
    box = None if isinstance(node, Emitter) else node._box_under(_IDENTITY)
    if box is None or not box.contains(point.real, point.imag):
        return None
    if by_pixels and not _is_solid(node, point.real - box.x, point.imag - box.y):
        return None
    return Target(node)


def items_near(
    arrays: BatchArrays,
    point: complex,
    margin: float = 0.0,
    slack: float = 1.0,
    radius: float | None = None,
) -> tuple[NDArray[np.intp], Affine, NDArray[Any]]:
    """The shown items that may come within `margin` of `point`, their transforms and frames."""
    count, palette = arrays.count, arrays.palette.array[: len(arrays.textures), 0]
    reach = (radius or frame_reaches(palette, np.array([arrays.anchor])).max()) * slack
    xs, ys = arrays.position.array[:count].T
    with np.errstate(invalid="ignore", over="ignore"):  # An item may be parked at infinity.
        if arrays.scale.allocated:
            reach = np.float32(reach) * np.maximum(*abs(arrays.scale.array[:count]).T)
        # The last term covers the rounding of the point to float32.
        reach = np.broadcast_to(np.float32(reach + margin + abs(point) * 1e-6), count)
        rows = (abs(xs - point.real) <= reach).nonzero()[0]
        rows = rows[(abs(ys[rows] - point.imag) <= reach[rows]) & arrays.visible.array[rows, 0]]
        positions, scales = (
            as_points(each.values_at(rows)) for each in (arrays.position, arrays.scale)
        )
        transforms = Affine.of(positions, arrays.rotation.values_at(rows)[:, 0], scales, 0j)
    return rows, transforms, palette[arrays.frame.array[rows, 0] % len(palette)]


def _item_at(arrays: BatchArrays, point: complex, by_pixels: bool) -> int | None:
    rows, transforms, frames = items_near(arrays, point)
    boxes = frame_boxes(_IDENTITY, frames, np.array(arrays.anchor))
    with np.errstate(all="ignore"):  # An item that is scaled flat comes to NaN, and is missed.
        points = transforms.unapply(point)
        xs, ys = points.real - boxes.x, points.imag - boxes.y
        inside = (xs >= 0) & (xs < boxes.width) & (ys >= 0) & (ys < boxes.height)
    for place in inside.nonzero()[0][::-1]:
        texture = arrays.textures[arrays.frame.array[rows[place], 0] % len(arrays.textures)]
        if not by_pixels or _is_solid_texel(texture, xs[place], ys[place]):
            return int(rows[place])
    return None


def _is_solid(node: Node, x: float, y: float) -> bool:
    """`x` and `y` are from the top-left of its box."""
    if isinstance(node, TilingSprite):
        (width, height), (across, down) = node.texture.size, np.broadcast_to(node.tile_scale, 2)
        x, y = (
            (x + node.scroll_x) / across % (width or 1),
            (y + node.scroll_y) / down % (height or 1),
        )
        return _is_solid_texel(node.texture, x, y)
    if isinstance(node, NineSlice):
        left, top, right, bottom = np.broadcast_to(node.borders, 4)
        (width, height), (columns, rows) = node.texture.size, node._slice_lines()
        x = float(np.interp(x, columns, (0, left, width - right, width)))
        y = float(np.interp(y, rows, (0, top, height - bottom, height)))
        return _is_solid_texel(node.texture, x, y)
    return not isinstance(node, Sprite) or _is_solid_texel(node._drawn_texture(), x, y)


def _is_solid_texel(texture: Texture, x: float, y: float) -> bool:
    """`x` and `y` are in the untrimmed, upright frame."""
    frame = texture._sheet_frame
    column, row = math.floor(x - frame.trim[0]), math.floor(y - frame.trim[1])
    if not (0 <= column < frame.stored[0] and 0 <= row < frame.stored[1]):
        return False
    if frame.turned:
        column, row = frame.stored[1] - 1 - row, column
    alpha = _alpha_of(texture._sheet)[frame.corner[1] + row, frame.corner[0] + column]
    return bool(alpha >= SOLID_ALPHA)


def _alpha_of(sheet: Sheet) -> NDArray[Any]:
    """Kept until the sheet changes, as reading a canvas means baking it."""
    known = _alphas.get(sheet)
    if known is None or known[0] != sheet.revision:
        alpha = sheet.read()[..., 3]
        known = _alphas[sheet] = sheet.revision, alpha
    return known[1]
