"""Properties that read and write one cell of a node's row."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypedDict, cast

from glengine.core import checks
from glengine.core.attribute import Attribute as Attribute
from glengine.core.color import ColorLike
from glengine.core.columns import LINE_BITS, Column
from glengine.core.errors import describe_unknown
from glengine.display.table import COLUMN_NAMES

if TYPE_CHECKING:
    from glengine.display.interactive import HitAreaLike
    from glengine.display.node import Node
    from glengine.filters.base import Filter

PairLike = tuple[float, float] | float
Sort = Literal["z", "y"] | None


class Scale(tuple[float, float]):
    """Two scales that differ. They multiply as one number would, so `node.scale *= 2` works."""

    def __mul__(self, factor: Any) -> Scale:
        return Scale(part * factor for part in self)

    __rmul__ = __mul__

    def __truediv__(self, divisor: float) -> Scale:
        return self * (1 / divisor)


class NodeOptions(TypedDict, total=False):
    """The keywords that every node's constructor takes, besides `x` and `y`."""

    position: tuple[float, float]
    rotation: float
    scale: PairLike
    scale_x: float
    scale_y: float
    skew_x: float
    skew_y: float
    anchor: PairLike | None
    z: float
    alpha: float
    tint: ColorLike
    visible: bool
    interpolate: bool
    blend: str | None
    mask: Node | Sequence[float] | None
    invert_mask: bool
    filters: Filter | Iterable[Filter] | None
    flatten: bool
    cache: bool
    input_enabled: bool
    blocks_pointer: bool
    draggable: bool
    hit_area: HitAreaLike
    hover_cursor: str | None
    tooltip: str | None


class SizedOptions(NodeOptions, total=False):
    width: float
    height: float


# Sizes are measured with the scale and anchor in place, and the parts override the whole.
_KEYWORDS = ("x", "y", *SizedOptions.__annotations__)


@functools.lru_cache(maxsize=256)
def in_keyword_order(kind: type, *keywords: str) -> list[str]:
    for keyword in keywords:
        if keyword not in _KEYWORDS:
            problem = describe_unknown("keyword", keyword, _keywords_of(kind))
            raise TypeError(f"{kind.__name__}() got an {problem}")
    return sorted(keywords, key=_KEYWORDS.index)


def _keywords_of(kind: type) -> dict[str, None]:
    parameters = inspect.signature(kind).parameters.values()
    own = [each.name for each in parameters if each.kind is not each.VAR_KEYWORD]
    return dict.fromkeys([*own, *_KEYWORDS])


def write_row(column: Column, row: int, values: tuple[Any, ...]) -> None:
    """Store checked values in all the parts of a row."""
    if not column.allocated:
        if values == tuple(column.default.tolist()):
            return
        column.allocate()
    if len(values) == 1:
        column.cells[0][row] = values[0]
    else:
        for part, cells in enumerate(column.cells):
            cells[row] = values[part]
    column.touched[row >> LINE_BITS] = column.dirty = True


def number_attribute(name: str, column_name: str, part: int, doc: str) -> Attribute[float]:
    index = COLUMN_NAMES.index(column_name)

    def write(node: Node, value: float) -> None:
        column, row = node._store_table.columns[index], node._store_row
        try:
            if value * 0.0 != 0.0:  # True of NaN and infinity alone, and quicker than a call.
                raise TypeError
            column.cells[part][row] = value
        except TypeError:  # A bad value, or a column that is still a read-only default.
            value = checks.number(name, value)
            if value == column.cells[part][row]:
                return
            column.allocate()
            column.cells[part][row] = value
        column.touched[node._store_line] = column.dirty = True

    return cast(Attribute[float], property(_reader(index, part), write, doc=doc))


def _reader(index: int, part: int) -> Callable[[Node], Any]:
    def read(node: Node) -> Any:
        return node._store_table.columns[index].cells[part][node._store_row]

    return read
