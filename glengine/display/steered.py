"""The base of containers whose place is worked out from something else."""

from __future__ import annotations

from typing import Any, cast

from glengine.core.affine import Affine
from glengine.display.attributes import Attribute, Sort, write_row
from glengine.display.container import Container
from glengine.display.draw_list import viewers_of
from glengine.display.sight import Sight
from glengine.display.store import Store


def wished(name: str, doc: str) -> Attribute[Any]:
    """An attribute that is kept on the handle, and from which the real transform follows."""

    def read(node: Steered) -> Any:
        node._settle_transform()  # The stage may have changed, which nothing announces.
        return getattr(node._steering_handle, name)

    def write(node: Steered, value: Any) -> None:
        setattr(node._steering_handle, name, value)
        node._was_steered(name)

    return cast(Attribute[Any], property(read, write, doc=doc))


class Steered(Container):
    """Its row holds the real transform, for bounds, conversions and hit tests.

    What the user sets goes to the row of a handle, which is in no tree, but which the store
    follows from step to step like any other.
    """

    x: Any = wished("x", "The x of `position`.")
    y: Any = wished("y", "The y of `position`.")
    position: Any = wished("position", "`(x, y)` in the world. A camera has it mid-view.")

    def __init__(self, sort: Sort) -> None:
        self._steering_handle = Container()
        super().__init__(sort)
        viewers_of(self._store_table.store).steered.add(self)

    def teleport(self, x: float, y: float) -> None:
        self.position = x, y
        self._steering_handle.teleport(*self.position)

    def _was_steered(self, name: str) -> None:
        self._settle_transform()

    def _settle_transform(self) -> None:
        """Bring the row up to date."""
        raise NotImplementedError

    def _transform_in(self, sight: Sight) -> Affine:
        """The transform to draw."""
        raise NotImplementedError

    def _write_transform(self, *values: tuple[float, ...]) -> None:
        """Store a position, and perhaps a rotation and a scale."""
        row = self._store_row
        for column, value in zip(self._store_table.motion_columns, values, strict=False):
            if value != tuple([cells[row] for cells in column.cells]):
                write_row(column, row, value)

    def _move_to_store(self, store: Store) -> None:
        viewers_of(self._store_table.store).steered.discard(self)
        super()._move_to_store(store)
        self._steering_handle._move_to_store(store)
        viewers_of(store).steered.add(self)
