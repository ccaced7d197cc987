"""For the nodes whose width and height are a box to fill, and not a scale."""

from typing import Any, cast

from glengine.core import checks
from glengine.display.attributes import Attribute


def side_of_box(name: str, axis: int) -> Attribute[float]:
    """A property on the node's `_box_size`, which calls its `_box_resized` after a change."""

    def write(node: Any, length: float) -> None:
        size = list(node._box_size)
        size[axis] = max(checks.number(name, length), 0.0)
        node._box_size = tuple(size)
        node._box_resized()

    side = property(lambda node: node._box_size[axis], write, doc=f"The {name} before scale.")
    return cast(Attribute[float], side)
