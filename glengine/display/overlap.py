"""Whether rectangles, circles and nodes overlap: one against one, or one against many."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from operator import attrgetter, is_
from typing import Any, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from glengine.core import checks
from glengine.core.affine import Affine, Numbers, as_points
from glengine.core.circle import Circle
from glengine.core.columns import distinct
from glengine.core.rect import Rect
from glengine.display.bounds import frame_boxes
from glengine.display.container import Container
from glengine.display.emitter import Emitter
from glengine.display.hit_index import frame_reaches
from glengine.display.hit_shapes import items_near
from glengine.display.interactive import checked_shape
from glengine.display.node import Node
from glengine.display.sprite import Sprite
from glengine.display.sprite_batch import SpriteBatch
from glengine.display.table import USE_PIVOT, Table

Shape: TypeAlias = Node | Sequence[float] | NDArray[Any]
# Left, top, right, bottom and a radius around those: a circle is a point with a radius.
_Solid: TypeAlias = tuple[Numbers, Numbers, Numbers, Numbers, Numbers]
_Item = TypeVar("_Item", bound=Shape)

_FEW = 16  # For this many sprites, a loop beats numpy.
_SLIGHT = 1e-9  # Added to a factor, as a reach may be infinite, and that times 0 is NaN.
_PARENT, _ROW = attrgetter("_tree_parent"), attrgetter("_store_row")


def overlaps(one: Shape, other: Shape) -> bool:
    """Whether two things overlap, in stage coordinates. Those that only touch do not.

    Each is a Rect or four numbers, a Circle or three, a point, or a node. A node counts as its
    `hit_area` if that is a Rect or a Circle, and otherwise as its `bounds`; but a container or a
    SpriteBatch counts as its visible parts, and not as the gaps between them.
    """
    if (first := _upright_box(one)) and (second := _upright_box(other)):
        return bool(_meet(first, second))
    if isinstance(one, SpriteBatch | Container):
        one, other = other, one
    return _meets(_solids_of(one), other)


@overload
def overlapping(one: Shape, many: SpriteBatch | NDArray[Any]) -> NDArray[np.intp]: ...  # type: ignore[overload-overlap]
@overload
def overlapping(one: Shape, many: Container) -> list[Node]: ...
@overload
def overlapping(one: Shape, many: Iterable[_Item]) -> list[_Item]: ...
def overlapping(one: Shape, many: Any) -> Any:
    """Those of `many` that overlap `one`, other than `one` itself.

    For a SpriteBatch, or an array with a row for each rectangle, circle or point, it gives their
    indices. For a list, or for a container's visible children, it gives the things themselves.
    """
    solids = _solids_of(one)
    if isinstance(many, SpriteBatch):
        return _items_meeting(solids, many)
    if isinstance(many, np.ndarray):
        rows = _solids_in(many)
        return _any_meet(solids, rows).nonzero()[0]
    if isinstance(many, Container):
        many = [child for child in _children_near(solids, many) if _counts(child)]
    elif not isinstance(many, Iterable):
        raise TypeError(
            f"overlapping() takes a list, an array, a container or a SpriteBatch, not {many!r}; "
            "overlaps() takes two single things"
        )
    items = list(many)
    found = map(items.__getitem__, _places_meeting(solids, items))
    return [item for item in found if item is not one]


def _meet(one: _Solid, other: _Solid) -> Any:
    """The same lines serve numbers and arrays."""
    left, above = one[0] - other[2], one[1] - other[3]  # The gaps on each side of `one`.
    right, below = other[0] - one[2], other[1] - one[3]
    inside = (left < 0) & (right < 0) & (above < 0) & (below < 0)
    radius = one[4] + other[4]
    if isinstance(radius, float) and not radius:
        return inside
    across = left * (left > 0) + right * (right > 0)
    down = above * (above > 0) + below * (below > 0)
    return inside | (across * across + down * down < radius * radius)


def _any_meet(solids: list[_Solid], many: _Solid) -> NDArray[np.bool_]:
    met = np.zeros(len(many[0]), np.bool_)
    with np.errstate(invalid="ignore", over="ignore"):  # What is parked at infinity meets nothing.
        for solid in solids:
            met |= _meet(solid, many)
    return met


def _meets(solids: list[_Solid], shape: Shape) -> bool:
    if len(solids) == 1 and (box := _upright_box(shape)):
        return bool(_meet(solids[0], box))
    if isinstance(shape, Node) and not _has_shape(shape):
        if isinstance(shape, SpriteBatch):
            return bool(len(_items_meeting(solids, shape)))
        if isinstance(shape, Container):
            return bool(_places_meeting(solids, [*_parts_of(shape)]))
    return any(_meet(one, other) for other in _solids_of(shape) for one in solids)


def _children_near(solids: list[_Solid], container: Container) -> Iterable[Node]:
    children = container._tree_children
    if len(children.nodes) <= _FEW or type(container).children is not Container.children:
        return container.children
    keys, store = children.keys(), container._store_table.store
    near = _rows_near(solids, store.sprites, np.maximum(keys, 0), container) | (keys < 0)
    return map(children.nodes.__getitem__, keys.compress(near).tolist())


def _places_near(solids: list[_Solid], items: list[Any]) -> Iterable[int]:
    """All that may meet. Sprites with one parent, the usual list, are sifted with no loop."""
    if len(items) > 4 * _FEW and all(issubclass(kind, Sprite) for kind in set(map(type, items))):
        parent = items[0]._tree_parent
        if parent is not None and all(map(is_, map(_PARENT, items), repeat(parent))):
            rows = np.fromiter(map(_ROW, items), np.intp, len(items))
            near = _rows_near(solids, items[0]._store_table, rows, parent)
            return [*near.nonzero()[0].tolist()]
    return range(len(items))


def _rows_near(
    solids: list[_Solid], sprites: Table, rows: NDArray[np.intp], parent: Container
) -> NDArray[np.bool_]:
    """Whether each is near enough to meet one of `solids`, if it were as large as the largest."""
    sprites.store.playheads.undo_crossings_ahead()
    frames, anchors = distinct(sprites.frame.array[:, 0].take(rows)), [USE_PIVOT]
    if sprites.anchor.allocated:
        chosen = sprites.anchor.values_at(rows)
        anchors += [0.5 + abs(chosen - 0.5).max(where=chosen != USE_PIVOT, initial=0)]
    reach = max(frame_reaches(frames, np.array(anchor)).max() for anchor in anchors)
    if sprites.hit_reach.allocated:
        reach = max(reach, sprites.hit_reach.values_at(rows).max())
    if sprites.scale.allocated:
        reach *= abs(sprites.scale.values_at(rows)).max() + _SLIGHT
    world = parent._tree_world()
    # The root of 2 allows for any skew.
    reach *= math.sqrt(2) * math.hypot(abs(world.x_axis), abs(world.y_axis)) + _SLIGHT
    places = world.apply(as_points(sprites.position.values_at(rows)))
    xs, ys, near = places.real, places.imag, np.zeros(len(rows), np.bool_)
    for left, top, right, bottom, radius in solids:
        margin = reach + radius
        near |= (
            (xs >= left - margin)
            & (xs <= right + margin)
            & (ys >= top - margin)
            & (ys <= bottom + margin)
        )
    if sprites.tiling.allocated:
        near |= sprites.tiling.array[:, 2].take(rows) != 0
    return near


def _places_meeting(solids: list[_Solid], items: list[Any]) -> list[int]:
    by_parent: dict[int, list[int]] = {}
    singles = []
    for place in _places_near(solids, items):
        item = items[place]
        if isinstance(item, Sprite) and item._input_settings.hit_area is None:
            # Sprites with no parent may be in different stores.
            parent = item._store_table if item._tree_parent is None else item._tree_parent
            by_parent.setdefault(id(parent), []).append(place)
        else:
            singles.append(place)
    found: list[int] = []
    for places in by_parent.values():
        if len(places) <= _FEW:
            singles += places
        else:
            boxes = _boxes_of([items[place] for place in places])
            found += np.compress(_any_meet(solids, _solid(boxes)), places).tolist()
    return sorted(found + [place for place in singles if _meets(solids, items[place])])


def _boxes_of(siblings: list[Sprite]) -> Rect:
    table, parent = siblings[0]._store_table, siblings[0]._tree_parent
    table.store.playheads.undo_crossings_ahead()
    rows = np.array([sprite._store_row for sprite in siblings])
    transforms = (Affine() if parent is None else parent._tree_world()).after(
        table.transforms_of(rows)
    )
    tilings = table.tiling.array[rows] if table.tiling.allocated else None
    return frame_boxes(transforms, table.frame.array[rows, 0], table.anchor.array[rows], tilings)


def _items_meeting(solids: list[_Solid], batch: SpriteBatch) -> NDArray[np.intp]:
    world, arrays = batch._tree_world(), batch._item_arrays
    if not solids or not world.determinant:
        return np.zeros(0, np.intp)
    lefts, tops, rights, bottoms, radii = zip(*solids, strict=True)
    corner, size = complex(min(lefts), min(tops)), complex(max(rights), max(bottoms))
    size -= corner
    # An item's upright box is wider than the item, and more so under an uneven scale.
    inverse = world.inverse()
    shrink = math.hypot(abs(inverse.x_axis), abs(inverse.y_axis))
    slack = shrink * math.hypot(abs(world.x_axis), abs(world.y_axis))
    margin, centre = (abs(size) / 2 + max(radii)) * shrink, world.unapply(corner + size / 2)
    rows, items, frames = items_near(arrays, centre, margin, slack, batch.item_radius)
    with np.errstate(invalid="ignore"):
        return rows[_any_meet(solids, _item_solids(batch, world.after(items), frames))]


def _item_solids(batch: SpriteBatch, items: Affine, frames: NDArray[Any]) -> _Solid:
    if batch.item_radius is None:
        return _solid(frame_boxes(items, frames, np.array(batch._item_arrays.anchor)))
    radii = batch.item_radius * np.maximum(abs(items.x_axis), abs(items.y_axis))
    return _solid(Circle(items.origin.real, items.origin.imag, radii))


def _upright_box(shape: Shape) -> _Solid | None:
    """The bounds of a sprite that nothing turns, at a quarter of the cost. None for all else."""
    if not isinstance(shape, Sprite) or type(shape)._box_under is not Sprite._box_under:
        return None
    node: Any = shape
    if node._input_settings.hit_area is not None:
        return None
    frame, (anchor_x, anchor_y) = node._drawn_texture()._sheet_frame, node.anchor
    (width, height), (left, top) = frame.size, frame.offset
    left, top = left - anchor_x * width, top - anchor_y * height
    while node is not None:
        table, row = node._store_table, node._store_row
        if table.rotation.cells[0][row] or (table.skew.allocated and (node.skew_x or node.skew_y)):
            return None
        if table.scale.allocated:
            across, down = table.scale.cells[0][row], table.scale.cells[1][row]
            left, top, width, height = left * across, top * down, width * across, height * down
        left, top, node = left + table.x[row], top + table.y[row], node._tree_parent
    if width < 0:
        left, width = left + width, -width
    if height < 0:
        top, height = top + height, -height
    return left, top, left + width, top + height, 0.0


def _solids_of(shape: Shape) -> list[_Solid]:
    if upright := _upright_box(shape):
        return [upright]
    if not isinstance(shape, Node):
        if hasattr(shape, "__len__") and len(shape) == 2:
            return [_solid(Circle(*checks.point("a point", shape), 0.0))]
        return [_solid(checked_shape("a shape that is not a node", shape))]
    world, area = shape._tree_world(), shape._input_settings.hit_area
    if area == "nowhere":
        return []
    if isinstance(area, Circle):
        centre, scale = world.apply(complex(*area[:2])), max(abs(world.x_axis), abs(world.y_axis))
        return [_solid(Circle(centre.real, centre.imag, area.radius * scale))]
    if isinstance(area, Rect):
        return [_solid(world.box(complex(*area[:2]), complex(*area[2:])))]
    if isinstance(shape, Container):
        return [solid for part in _parts_of(shape) for solid in _solids_of(part)]
    if isinstance(shape, SpriteBatch):
        items, frames, shown = shape._item_arrays.quads()
        solids = np.broadcast_arrays(*_item_solids(shape, world.after(items), frames))
        return [*map(tuple, np.array(solids).T[shown].tolist())]
    box = shape._box_under(world)
    return [] if box is None else [_solid(box)]


def _solids_in(array: NDArray[Any]) -> _Solid:
    if array.shape == (0,):
        array = array.reshape(0, 2)
    if array.ndim != 2 or array.shape[1] not in (2, 3, 4) or array.dtype.kind not in "iuf":
        raise ValueError(
            "an array of shapes has rows of (x, y, width, height), (x, y, radius) or (x, y), "
            f"and this one is {array.dtype} {array.shape}"
        )
    columns = np.ascontiguousarray(array.T, np.float64)
    if len(columns) == 4:
        return _solid(Rect(*columns))
    return _solid(Circle(columns[0], columns[1], columns[2] if len(columns) == 3 else 0.0))


def _solid(shape: Rect | Circle) -> _Solid:
    if isinstance(shape, Circle):
        return shape.x, shape.y, shape.x, shape.y, shape.radius
    x, y, width, height = shape
    return x, y, x + width, y + height, 0.0


def _parts_of(container: Container) -> Iterator[Node]:
    containers = [container]
    for outer in containers:
        for node in filter(_counts, outer.children):
            if isinstance(node, Container) and not _has_shape(node):
                containers.append(node)
            else:
                yield node


def _has_shape(node: Node) -> bool:
    area = node._input_settings.hit_area
    return isinstance(area, Rect | Circle) or area == "nowhere"


def _counts(node: Node) -> bool:
    """Particles are left out, as the box around them is mostly air."""
    return node.visible and not node._masked_nodes and not isinstance(node, Emitter)
