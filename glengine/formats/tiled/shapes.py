"""The geometry of one object."""

from typing import Any

from glengine.core import checks
from glengine.core.affine import Affine
from glengine.formats.tiled.documents import Record, flag
from glengine.maps.objects import MapObject, ObjectShape

SHAPE_KEYS: tuple[ObjectShape, ...] = ("ellipse", "capsule", "point", "polygon", "polyline", "text")


def number(record: Record, key: str, default: float = 0.0) -> float:
    return checks.number(key, float(record.get(key, default)))


def read_object(
    record: Record,
    properties: dict[str, Any],
    placing: Affine,
    anchor: tuple[float, float] = (0, 0),
) -> MapObject:
    """`placing` takes the file's coordinates to the map's. `anchor` is for a tile."""
    shapes = (key for key in SHAPE_KEYS if record.get(key, False) is not False)
    shape: ObjectShape = "tile" if "gid" in record else next(shapes, "rectangle")
    width, height, rotation = (number(record, key) for key in ("width", "height", "rotation"))
    if shape in ("polygon", "polyline"):
        points = [complex(number(point, "x"), number(point, "y")) for point in record[shape]]
    elif shape == "point":
        points = [0j]
    else:
        corners = (0, 0), (1, 0), (1, 1), (0, 1)
        points = [complex((x - anchor[0]) * width, (y - anchor[1]) * height) for x, y in corners]
    if shape not in ("tile", "text"):  # Those stand upright, and the rest lie on the ground.
        points = [placing.turn(point) for point in points]
    place = placing.apply(complex(number(record, "x"), number(record, "y")))
    turned = Affine.of(place, rotation, 1 + 1j, 0j)
    return MapObject(
        id=int(record.get("id", 0)),
        name=record.get("name", ""),
        type=record.get("type") or record.get("class", ""),
        shape=shape,
        x=place.real,
        y=place.imag,
        width=width,
        height=height,
        rotation=rotation,
        visible=flag(record.get("visible", True)),
        points=[(point.real, point.imag) for point in map(turned.apply, points)],
        properties=properties,
    )
