"""The things that are placed on a map by hand, and the layers that hold nodes."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from glengine.display.attributes import Sort
from glengine.display.container import Container
from glengine.display.node import Node

Shape = Literal["rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "tile", "text"]


@dataclass(eq=False)
class MapObject:
    """An object of a Tiled map. Its position and points are in the map's coordinates."""

    id: int
    name: str
    type: str
    shape: Shape
    x: float
    y: float
    width: float
    height: float
    rotation: float
    visible: bool
    points: list[tuple[float, float]] = field(repr=False)
    """A polygon's or polyline's points, or else the corners of its box, as they are drawn."""
    properties: dict[str, Any]
    node: Node | None = None
    """The Sprite, MovieClip or Text that shows it. Other shapes are not drawn."""

    @property
    def position(self) -> tuple[float, float]:
        return self.x, self.y


class MapLayer(Container):
    """An object, image or group layer. Add characters to an object layer to sort them with it."""

    def __init__(self, name: str, sort: Sort = None) -> None:
        super().__init__(sort)
        self.name = name
        self.properties: dict[str, Any] = {}
        self.objects: list[MapObject] = []
