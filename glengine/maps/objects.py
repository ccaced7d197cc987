"""The things that are placed on a map by hand, and the layers that hold nodes."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from glengine.display.attributes import Sort
from glengine.display.container import Container
from glengine.display.node import Node

ObjectShape = Literal[
    "rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "tile", "text"
]


@dataclass(eq=False)
class MapObject:
    """An object of a Tiled map. Its position and points are in the map's coordinates."""

    id: int
    """Its number in Tiled, which no other object of the map has."""
    name: str
    """Its name in Tiled."""
    type: str
    """Its class in Tiled."""
    shape: ObjectShape
    """What kind of object it is, such as "rectangle" or "point"."""
    x: float
    """The x of its origin, in the map's pixels."""
    y: float
    """The y of its origin, in the map's pixels."""
    width: float
    """In pixels, before rotation."""
    height: float
    """In pixels, before rotation."""
    rotation: float
    """Degrees clockwise about its origin."""
    visible: bool
    """Whether it is shown in Tiled."""
    points: list[tuple[float, float]] = field(repr=False)
    """A polygon's or polyline's points, or else the corners of its box, as they are drawn."""
    properties: dict[str, Any]
    """Its custom properties, with those of its template and tile."""
    node: Node | None = None
    """The Sprite, MovieClip or Text that shows it. Other shapes are not drawn."""

    @property
    def position(self) -> tuple[float, float]:
        """`(x, y)`."""
        return self.x, self.y


class MapLayer(Container):
    """An object, image or group layer. Add characters to an object layer to sort them with it."""

    def __init__(self, name: str, sort: Sort = None) -> None:
        super().__init__(sort)
        self.name = name
        """Its name in Tiled."""
        self.properties: dict[str, Any] = {}
        """Its custom properties in Tiled."""
        self.objects: list[MapObject] = []
        """An object layer's objects."""
