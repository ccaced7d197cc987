"""How each operation reaches the target: by the blend function, where that is exact."""

from typing import NamedTuple

from glengine.core.compositing import MIXED
from glengine.gpu.raw import (
    DST_ALPHA,
    ONE,
    ONE_MINUS_DST_ALPHA,
    ONE_MINUS_DST_COLOR,
    ONE_MINUS_SRC_ALPHA,
    ONE_MINUS_SRC_COLOR,
    SRC1_COLOR,
    SRC_ALPHA,
    ZERO,
)


class Route(NamedTuple):
    factors: tuple[int, ...]
    """For BlendFuncSeparate."""
    switches: frozenset[str]
    """For shaders/output.glsl."""


def _route(source: int, target: int, *switches: str) -> Route:
    return Route((source, target) * 2, frozenset(switches))


def through_backdrop(operation: str) -> Route:
    """The shader reads a copy of the target, and works out the result itself."""
    return _route(ONE, ZERO, "ROUTE_BACKDROP", operation.upper().replace("-", "_"))


ROUTES = {
    "source-over": _route(ONE, ONE_MINUS_SRC_ALPHA),
    "source-in": _route(DST_ALPHA, ZERO),
    "source-out": _route(ONE_MINUS_DST_ALPHA, ZERO),
    "source-atop": _route(DST_ALPHA, ONE_MINUS_SRC_ALPHA),
    "destination-over": _route(ONE_MINUS_DST_ALPHA, ONE),
    "destination-in": _route(ZERO, SRC_ALPHA),
    "destination-out": _route(ZERO, ONE_MINUS_SRC_ALPHA),
    "destination-atop": _route(ONE_MINUS_DST_ALPHA, SRC_ALPHA),
    "lighter": _route(ONE, ONE),
    "copy": _route(ONE, ZERO),
    "xor": _route(ONE_MINUS_DST_ALPHA, ONE_MINUS_SRC_ALPHA),
    "screen": _route(ONE, ONE_MINUS_SRC_COLOR),
    "exclusion": Route(
        (ONE_MINUS_DST_COLOR, ONE_MINUS_SRC_COLOR, ONE, ONE_MINUS_SRC_ALPHA), frozenset()
    ),
    # With a second output for what is kept of the target, this is exact on any backdrop.
    "multiply": _route(ONE_MINUS_DST_ALPHA, SRC1_COLOR, "ROUTE_MULTIPLY"),
    MIXED: _route(ONE, SRC1_COLOR, "ROUTE_MIXED"),
}
NORMAL, OVERWRITE = ROUTES["source-over"], ROUTES["copy"]
REPLACE = _route(ONE, SRC1_COLOR, "ROUTE_REPLACE")
"""Like copy, but only for the share of the pixel that a mask lets through."""
