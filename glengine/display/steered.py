"""The base of containers whose place is worked out from something else."""

from __future__ import annotations

from typing import Any, cast

from glengine.core.affine import Affine
from glengine.display.attributes import Attribute, Sort
from glengine.display.container import Container
from glengine.display.draw_list import viewers_of
from glengine.display.sight import Sight
from glengine.display.store import Store


def wished(name: str, doc: str) -> Attribute[Any]:
    """An attribute that is kept on the handle, and from which the real transform follows."""

    def read(node: Steered) -> Any:
        node._settle_transform()  # It may have changed parents, which nothing announces.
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
        viewers_of(self._store_table.store).enrol(self)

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

    def _steering_camera(self) -> Steered | None:
        """The one that has to settle this whenever it moves."""
        return None

    def _write_origin(self, origin: complex) -> None:
        table, row = self._store_table, self._store_row
        if origin.real != table.x[row] or origin.imag != table.y[row]:
            table.x[row], table.y[row] = origin.real, origin.imag
            table.moved[self._store_line] = table.position.dirty = True

    def _move_to_store(self, store: Store) -> None:
        viewers_of(self._store_table.store).release(self)
        super()._move_to_store(store)
        self._steering_handle._move_to_store(store)
        viewers_of(store).enrol(self)
