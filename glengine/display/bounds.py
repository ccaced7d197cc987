"""The boxes around many sprites, found together."""

from __future__ import annotations

from itertools import takewhile
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from glengine.core.affine import Affine, as_points, enclose
from glengine.core.rect import Rect
from glengine.display.children import Children
from glengine.display.effects import lineage
from glengine.display.table import USE_PIVOT
from glengine.images.texture import FRAMES

if TYPE_CHECKING:
    from glengine.display.node import Node
    from glengine.display.store import Store


def frame_boxes(
    transforms: Affine,
    frame_ids: NDArray[Any],
    anchors: NDArray[Any],
    tilings: NDArray[Any] | None = None,
) -> Rect:
    """Arrays of boxes around untrimmed frames, each placed by its anchor and transform."""
    frames = FRAMES.records.take(frame_ids)
    sizes, offsets = frames["size"], frames["offset"]
    if tilings is not None:
        tiled = tilings[:, 2:] != 0
        sizes, offsets = np.where(tiled, tilings[:, :2], sizes), offsets * ~tiled
    anchors = np.where(anchors == USE_PIVOT, frames["pivot"], anchors)
    return transforms.box(as_points(offsets - anchors * sizes), as_points(sizes))


def farthest_edges(frame_ids: Any, anchors: NDArray[Any]) -> NDArray[Any]:
    """How far each frame can reach from its anchor along its own x and y, as an (n, 2) array."""
    frames = FRAMES.records.take(frame_ids)
    anchors = np.where(anchors == USE_PIVOT, frames["pivot"], anchors)
    return np.asarray(abs(frames["offset"]) + (abs(anchors - 0.5) + 0.5) * frames["size"])


def box_beneath(store: Store, top: Children, transform: Affine, ink: bool = False) -> Rect | None:
    """The box around all that is visible. `ink` takes a text's glyphs in place of its own box."""
    store.playheads.undo_crossings_ahead()
    found = [(top, transform)]
    row_lists, boxes = [], []
    for children, outer in found:
        keys = children.keys()
        row_lists.append(keys[keys >= 0])
        for key, nested in children.nested.items():
            if nested.visible:
                inner = outer.after(store.groups.transform_of(~key))
                if type(nested) is Children or (ink and ~key in store.quad_groups):
                    found.append((nested, inner))
                elif (box := children.nodes[key]._box_under(inner)) is not None:
                    boxes.append(box)
    sprites, rows = store.sprites, np.concatenate(row_lists)
    owners = np.repeat(np.arange(len(found)), [len(some) for some in row_lists])
    shown = sprites.visible.array[rows, 0]
    rows, owners = rows[shown], owners[shown]
    parents = Affine(*np.array([outer for _, outer in found], np.complex128).T).take(owners)
    transforms = parents.after(sprites.transforms_of(rows))
    frames, anchors = sprites.frame.array[rows, 0], sprites.anchor.array[rows]
    tilings = sprites.tiling.array[rows] if sprites.tiling.allocated else None
    return enclose([*boxes, frame_boxes(transforms, frames, anchors, tilings)])


def ink_beneath(node: Node, transform: Affine) -> Rect | None:
    """The box around all that `node` paints. The store's quad groups must be up to date."""
    boxes = [_own_ink(node, transform)]
    register = node._store_table.store.effects
    for effects in map(register.__getitem__, register.beneath(node)):
        chain = [*takewhile(lambda above: above is not node._tree_parent, lineage(effects.node()))]
        if effects.padding and all(at.visible for at in chain):
            own = node._store_table.transform_of(node._store_row)
            world, margin = transform.after(own.inverse()) if own.determinant else transform, 0.0
            for link in reversed(chain):
                padding = link._node_effects.padding if link._node_effects else 0
                margin += padding * max(abs(world.x_axis), abs(world.y_axis))
                world = world.after(link._store_table.transform_of(link._store_row))
            if (box := _own_ink(chain[0], world)) is not None:
                boxes.append(box.widened(margin))
    return enclose(filter(None, boxes))


def _own_ink(node: Node, transform: Affine) -> Rect | None:
    store, children = node._store_table.store, getattr(node, "_tree_children", None)
    if children is None or node._store_row in store.batches or node._store_row in store.emitters:
        return node._box_under(transform)
    return box_beneath(store, children, transform, ink=True)
