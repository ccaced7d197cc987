"""The attributes that say where a node is and what colour. Each is a cell of its row."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from glengine.core import checks
from glengine.core.color import Color, ColorLike, rgba_of
from glengine.display.attributes import PairLike, Scale, number_attribute, write_row
from glengine.display.table import USE_PIVOT, Table

if TYPE_CHECKING:
    from glengine.display.container import Container

_PLAIN_NUMBERS = float, int


class Posed:
    """A part of Node. Loops over many nodes call these, so the usual case makes no further call."""

    __slots__ = ()

    _store_table: Table
    _store_row: int
    _store_line: int
    _tree_parent: Container | None

    @property
    def x(self) -> float:
        """How far right the anchor is, in the parent's coordinates."""
        return self._store_table.x[self._store_row]  # type: ignore[no-any-return]

    @x.setter
    def x(self, x: float) -> None:
        table = self._store_table
        row = self._store_row
        try:
            if x * 0.0 != 0.0:  # True of NaN and infinity alone, and quicker than a call.
                raise TypeError
            table.x[row] = x
        except TypeError:
            table.x[row] = checks.number("x", x)
        table.moved[self._store_line] = table.position.dirty = True

    @property
    def y(self) -> float:
        """How far down the anchor is, in the parent's coordinates."""
        return self._store_table.y[self._store_row]  # type: ignore[no-any-return]

    @y.setter
    def y(self, y: float) -> None:
        table = self._store_table
        row = self._store_row
        try:
            if y * 0.0 != 0.0:
                raise TypeError
            table.y[row] = y
        except TypeError:
            table.y[row] = checks.number("y", y)
        table.moved[self._store_line] = table.position.dirty = True

    @property
    def position(self) -> tuple[float, float]:
        """`(x, y)`: where the anchor is, in the parent's coordinates."""
        table = self._store_table
        row = self._store_row
        return table.x[row], table.y[row]

    @position.setter
    def position(self, position: tuple[float, float]) -> None:
        table = self._store_table
        row = self._store_row
        try:
            x, y = position
            if (x + y) * 0.0 != 0.0:
                raise TypeError
            table.x[row] = x
            table.y[row] = y
        except (TypeError, ValueError):
            table.x[row], table.y[row] = checks.point("position", position)
        table.moved[self._store_line] = table.position.dirty = True

    rotation = number_attribute("rotation", "rotation", 0, "Degrees clockwise about the anchor.")
    scale_x = number_attribute("scale_x", "scale", 0, "Negative mirrors left to right.")
    scale_y = number_attribute("scale_y", "scale", 1, "Negative mirrors top to bottom.")
    skew_x = number_attribute("skew_x", "skew", 0, "Degrees by which the y axis alone turns.")
    skew_y = number_attribute("skew_y", "skew", 1, "Degrees by which the x axis alone turns.")
    alpha = number_attribute("alpha", "alpha", 0, "Opacity. It is drawn limited to 0..1.")
    __depth_value = number_attribute("z", "z", 0, "")

    @property
    def scale(self) -> Any:
        """One number if both axes have the same scale, else `(scale_x, scale_y)`. Set either."""
        scale_x, scale_y = self._store_table.scale.cells
        x, y = scale_x[self._store_row], scale_y[self._store_row]
        return x if x == y else Scale((x, y))

    @scale.setter
    def scale(self, scale: PairLike) -> None:
        column, row = self._store_table.scale, self._store_row
        across, down = column.cells
        x: Any
        y: Any
        try:
            x, y = scale if type(scale) is tuple else (scale, scale)
            if type(x + y) not in _PLAIN_NUMBERS or (x + y) * 0.0 != 0.0:
                raise TypeError
            across[row] = x
            down[row] = y
        except (TypeError, ValueError):  # A bad value, or a column that is still read-only.
            write_row(column, row, checks.pair("scale", scale))
        else:
            column.touched[self._store_line] = column.dirty = True

    @property
    def z(self) -> float:
        """Higher is in front, in a container with `sort="z"`."""
        return self.__depth_value

    @z.setter
    def z(self, z: float) -> None:
        if z != self._store_table.z.cells[0][self._store_row]:
            self.__depth_value = z
            if (parent := self._tree_parent) is not None and parent._tree_children.sort == "z":
                parent._tree_children.invalidate()

    @property
    def anchor(self) -> tuple[float, float]:
        """The point that sits at `position`, as a fraction of the untrimmed frame.

        It follows each frame's pivot until it is set. Setting None brings that back.
        """
        anchor_x, anchor_y = self._store_table.anchor.cells
        anchor = anchor_x[self._store_row], anchor_y[self._store_row]
        return self._default_anchor() if anchor[0] == USE_PIVOT else anchor

    @anchor.setter
    def anchor(self, anchor: PairLike | None) -> None:
        self._store_anchor((USE_PIVOT,) * 2 if anchor is None else checks.pair("anchor", anchor))

    @property
    def tint(self) -> Color:
        """A colour that multiplies the picture. White changes nothing."""
        return Color(*[cells[self._store_row] for cells in self._store_table.tint.cells])

    @tint.setter
    def tint(self, tint: ColorLike) -> None:
        column, row = self._store_table.tint, self._store_row
        if column.allocated:
            red, green, blue, alpha = column.cells
            red[row], green[row], blue[row], alpha[row] = rgba_of(tint)
            column.touched[self._store_line] = column.dirty = True
        else:
            write_row(column, row, tuple(rgba_of(tint)))

    @property
    def visible(self) -> bool:
        """A hidden node is not drawn, but its clips and timers go on."""
        return bool(self._store_table.visible.cells[0][self._store_row])

    @visible.setter
    def visible(self, visible: bool) -> None:
        self._store_visible(bool(visible))

    @property
    def interpolate(self) -> bool:
        """False turns off interpolation of this node's own motion, and that of all in it."""
        return bool(self._store_table.interpolate.cells[0][self._store_row])

    @interpolate.setter
    def interpolate(self, interpolate: bool) -> None:
        self._store_interpolate(bool(interpolate))

    def teleport(self, x: float, y: float) -> None:
        """Move with no in-between picture, however short the way."""
        self.position = x, y
        for column in self._store_table.motion_columns:
            column.forget(self._store_row, 1 << self._store_line)

    def _store_anchor(self, anchor: tuple[float, ...]) -> None:
        write_row(self._store_table.anchor, self._store_row, anchor)

    def _store_visible(self, visible: bool) -> None:
        write_row(self._store_table.visible, self._store_row, (visible,))

    def _store_interpolate(self, interpolate: bool) -> None:
        write_row(self._store_table.interpolate, self._store_row, (interpolate,))

    def _default_anchor(self) -> tuple[float, float]:
        """The anchor when none is set."""
        return 0.0, 0.0
