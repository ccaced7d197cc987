"""Many quads in one node, driven by numpy."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self, Unpack, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from glengine.core import checks
from glengine.core.affine import Affine, enclose
from glengine.core.columns import MAX_ROWS
from glengine.core.rect import Rect
from glengine.display.attributes import SizedOptions
from glengine.display.batch_arrays import BatchArrays
from glengine.display.batch_pool import MOST_POOLED
from glengine.display.bounds import frame_boxes
from glengine.display.children import OwnKeys
from glengine.display.group import Group
from glengine.display.store import Store
from glengine.images.animation import Animation, frames_of
from glengine.images.atlas import Atlas
from glengine.images.texture import Texture

if TYPE_CHECKING:
    from glengine.display.stage import Stage


class _ItemArray:
    """A column of a batch. Assigning to it copies into the same array."""

    def __init__(self, column: str, doc: str) -> None:
        self._column, self.__doc__ = column, doc

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, batch: None, owner: type) -> Self: ...
    @overload
    def __get__(self, batch: SpriteBatch, owner: type | None = None) -> NDArray[Any]: ...
    def __get__(self, batch: SpriteBatch | None, owner: type | None = None) -> Any:
        if batch is None:
            return self
        arrays = batch._item_arrays
        if (array := arrays.at_hand.get(self._column)) is not None:
            return array
        if batch._is_pooled:
            return batch._store_table.store.batch_pool.lend(arrays, self._column)
        return arrays.lend(self._column)

    def __set__(self, batch: SpriteBatch, values: ArrayLike) -> None:
        # `+=` assigns the array back.
        if values is batch._item_arrays.at_hand.get(self._column, self):
            return
        if values is (array := self.__get__(batch)):
            return
        try:
            given = np.asarray(values)
            if given.dtype.kind not in "biuf":
                raise ValueError(f"it takes numbers, not {values!r}")
            if self._column == "scale" and given.shape == (len(array),) != (2,):
                given = given[:, None]
            if self._column == "tint":
                if given.size and not 0 <= given.min() <= given.max() <= 255:
                    raise ValueError("its values run from 0 to 255")
                array = array[:, :3] if given.shape[-1:] == (3,) else array
            array[...] = given
        except ValueError as error:
            raise ValueError(f"{self._name} is {array.dtype} {array.shape}: {error}") from None


class SpriteBatch(Group):
    """`count` quads whose attributes are numpy arrays, for crowds that move by formula.

        sparks = stage.add(SpriteBatch(texture, 100_000))
        sparks.positions += velocities * dt

    Write to the arrays at any time; a reference that you keep stays valid. An array that is never
    touched costs nothing. The batch has a transform of its own, as a container does, and its
    `anchor` applies to every item. One of over 2,000 items takes a draw call of its own.
    """

    __slots__ = ("__item_radius", "_is_pooled", "_item_arrays")

    _tree_children: OwnKeys

    positions = _ItemArray("position", "(count, 2) float32, in the batch's coordinates.")
    rotations = _ItemArray("rotation", "(count,) float32, degrees clockwise.")
    scales = _ItemArray("scale", "(count, 2) float32.")
    tints = _ItemArray("tint", "(count, 4) uint8, straight RGBA. The last part is the opacity.")
    frame_indices = _ItemArray("frame", "(count,) int32 indices into `frames`, which wrap around.")
    shown = _ItemArray("visible", "(count,) bool.")

    def __init__(
        self,
        frames: Texture | Iterable[Texture] | Animation | Atlas,
        count: int,
        *,
        item_radius: float | None = None,
        x: float = 0.0,
        y: float = 0.0,
        **options: Unpack[SizedOptions],
    ) -> None:
        if isinstance(frames, Animation):
            frames = frames._timeline("loop", backwards=False).textures
        elif isinstance(frames, Atlas):
            frames = frames.frames.values()
        textures = frames_of([frames] if isinstance(frames, Texture) else frames)
        arrays = BatchArrays(textures, checks.whole("count", count, 0, MAX_ROWS))
        self.item_radius = item_radius
        super().__init__(OwnKeys(), x, y)
        self._item_arrays, self._is_pooled = arrays, 0 < arrays.count <= MOST_POOLED
        self.__join_store()
        self._apply_keywords(options)

    def __del__(self) -> None:
        if hasattr(self, "_item_arrays"):
            self.__leave_store()
        super().__del__()

    @property
    def count(self) -> int:
        """How many items it has. That is fixed, so hide spare ones with `shown`."""
        return self._item_arrays.count

    @property
    def frames(self) -> tuple[Texture, ...]:
        """The textures that `frame_indices` chooses from."""
        return self._item_arrays.textures

    @property
    def item_radius(self) -> float | None:
        """If set, `overlaps` takes each item for a circle about its anchor, scaled with it."""
        return self.__item_radius

    @item_radius.setter
    def item_radius(self, radius: float | None) -> None:
        self.__item_radius = None if radius is None else checks.number("item_radius", radius, 0)

    def teleport_items(self, items: ArrayLike, positions: ArrayLike) -> None:
        """Move the items that indices or a mask pick, with no in-between picture."""
        if (picked := np.asarray(items)).size:
            rows = np.atleast_1d(np.arange(self.count)[picked])
            self.positions[rows] = positions
            if self._is_pooled:
                self._store_table.store.batch_pool.forget_motion(self._item_arrays, rows)
            else:
                self._item_arrays.forget_motion(rows)

    def _move_to_store(self, store: Store) -> None:
        self.__leave_store()
        super()._move_to_store(store)
        self.__join_store()

    def __join_store(self) -> None:
        store, row = self._store_table.store, self._store_row
        store.batches[row] = self._item_arrays
        if self._is_pooled:
            self._tree_children.set(store.batch_pool.add(self._item_arrays, row))
        else:
            self._tree_children.set(np.array([~row] if self.count else [], np.intp))

    def __leave_store(self) -> None:
        del self._store_table.store.batches[self._store_row]
        if self._is_pooled:
            self._store_table.store.batch_pool.leaving.append(self._item_arrays)

    def _set_tree_stage(self, stage: Stage | None) -> None:
        super()._set_tree_stage(stage)
        if self._is_pooled:
            return
        stepped = self._store_table.store.stepped_batches
        if stage is None:
            stepped.discard(self._item_arrays)
        else:
            stepped.add(self._item_arrays)
        self._item_arrays.track_motion(self.interpolate)

    def _store_anchor(self, anchor: tuple[float, ...]) -> None:
        super()._store_anchor(anchor)
        self._item_arrays.anchor = anchor
        if self._is_pooled:
            self._store_table.store.batch_pool.write_anchor(self._item_arrays)

    def _store_interpolate(self, interpolate: bool) -> None:
        if interpolate != self.interpolate:
            super()._store_interpolate(interpolate)
            self._item_arrays.track_motion(interpolate)

    def _default_anchor(self) -> tuple[float, float]:
        return self.frames[0].pivot

    def _box_under(self, transform: Affine) -> Rect | None:
        arrays = self._item_arrays
        items, frames, shown = arrays.quads()
        rows, anchor = shown.nonzero()[0], np.array(arrays.anchor)
        return enclose([frame_boxes(transform.after(items.take(rows)), frames[rows], anchor)])
