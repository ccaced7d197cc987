"""What was drawn on a canvas, packed much as shaders/canvas.vert reads it.

An op paints one box or one path. It is 24 floats in canvas units: a place, a paint and a clip box.
"""

from __future__ import annotations

import itertools
import struct
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from glengine.canvas.matrix import Six
from glengine.core.compositing import DIRECT, UNBOUNDED
from glengine.images.sheet import Pin, Sheet

# The seven floats of the place, and then the head, the colour, the part and the clip box.
# An upright box leaves out two zeros, and a path has no place but its rule.
OP, UPRIGHT_OP, PATH_OP = (
    struct.Struct(f"{place}20s16s16s16s") for place in ("7f", "f8x4f", "24xf")
)
HEAD = struct.Struct("f4sf")  # The kind, the tint and the source.
DETAILED_HEAD, FOUR = struct.Struct("3f"), struct.Struct("4f")
OP_FLOATS = 24
OP_BYTES = 4 * OP_FLOATS
# The place: a parallelogram by its two sides and its corner, and the kind of shape.
ACROSS, DOWN, CORNER, SHAPE = slice(0, 2), slice(2, 4), slice(4, 6), 6
# The paint: its kind and flags, where its details are, its source, and a shadow's offset.
KIND, DETAILS, SOURCE, SHIFT, COLOR, PART = 7, 8, 9, slice(10, 12), slice(12, 16), slice(16, 20)
CLIP_BOX = slice(20, 24)
# A SOLID or an IMAGE has no details, and keeps four bytes of straight RGBA there to multiply by.

# A HARD_BOX has no anti-aliasing, so that tiles meet with no seam, if it is upright.
# A RASTER is the pen of a glyph.
# A ROUNDED box has, in place of a part, its radius and its border as shares of each side.
# A BLURRED one is the shadow of such a box, and has its sigma in place of a shift.
BOX, ROUNDED, BLURRED, HARD_BOX, RASTER, NONZERO, EVENODD = range(7)
SOLID, LINEAR, RADIAL, CONIC, IMAGE, PATTERN = range(6)
KIND_MASK, SHARP, SILHOUETTE, TURNED = 7, 8, 16, 32
OWN_PIXELS = -1  # As a source: the canvas itself.

BEVEL, ROUND, SQUARE, MITER = range(4)  # The shapes of joins and caps. A butt cap is a BEVEL.
NO_TINT = b"\xff" * 4
WHITE, OPAQUE = bytes(4) + NO_TINT, FOUR.pack(1, 1, 1, 1)  # A head and a colour.

_CHUNK_OVERHEAD, PATH_OVERHEAD = 1200, 200
_THINNING = UNBOUNDED | {"destination-out", "xor"}
_serials = itertools.count(1)


class Pen(NamedTuple):
    width: float = 1.0
    cap: int = BEVEL
    join: int = MITER
    miter_limit: float = 10.0
    dash_offset: float = 0.0
    dashes: tuple[float, ...] = ()


Shape: TypeAlias = tuple[bytes, Six, Pen | None, Six]
"""A path's points and their way to canvas units, and for a stroke its pen and the pen's way."""


@dataclass(frozen=True, slots=True, eq=False)
class Mask:
    """A clip that is not an upright box."""

    shape: Shape
    rule: int
    outer: Mask | None
    depth: int


class Mode(NamedTuple):
    """How a run of ops reaches the canvas."""

    operation: str = "source-over"
    mask: Mask | None = None
    blur: float = 0.0  # A Gaussian's sigma, in canvas units.
    reads_own_pixels: bool = False
    copies_own_pixels: bool = False  # A shape reads the copy that its shadow made.

    @property
    def is_direct(self) -> bool:
        return not self.blur and self.operation in DIRECT


PLAIN, ERASE = Mode(), Mode("destination-out")


class Chunk:
    """Ops that follow those of `previous`. It never changes once sealed, so it names a picture."""

    __slots__ = (
        "_known_sources",
        "bulk",
        "count",
        "depth",
        "details",
        "details_length",
        "growth",
        "is_opaque",
        "mode",
        "needs_whole_pixels",
        "ops",
        "passes",
        "previous",
        "repeats",
        "serial",
        "shapes",
        "sources",
        "weight",
    )

    def __init__(self, previous: Chunk | None) -> None:
        self.previous = previous
        self.serial = next(_serials)
        self.ops = bytearray()
        self.shapes: list[Shape] = []  # One for each op that is a path.
        self.details: dict[bytes, int] = {}  # Of gradients and patterns: the first texel of each.
        self.details_length = 0
        self.sources: dict[Pin, int] = {}
        self.passes: list[tuple[int, Mode]] = []  # The first op of each.
        self.mode: Mode | None = None  # That of the last pass, if more ops may join it.
        self.bulk = _CHUNK_OVERHEAD  # Its own bytes, besides `ops`.
        self.repeats: dict[Any, Any] = {}  # How to draw its images and glyphs again.
        # These cover all before it too.
        self.is_opaque: bool = previous.is_opaque if previous else False
        # Resampling its own pixels would shift and blur them a little more each time.
        self.needs_whole_pixels: bool = previous.needs_whole_pixels if previous else False
        self.count: int = previous.count + 1 if previous else 1
        self.depth: int = previous.depth if previous else 0
        self.weight: int = previous.weight if previous else 0  # Bytes, once sealed.
        self.growth: int = previous.growth if previous else 0  # Since the first, with sources.
        self._known_sources: set[int] = previous._known_sources if previous else set()

    def add(self, mode: Mode, ops: bytes) -> None:
        if mode is not self.mode:
            if mode != self.mode:
                self.passes.append((len(self.ops) // OP_BYTES, mode))
                self.bulk += 2 * PATH_OVERHEAD
                self.is_opaque &= mode.operation not in _THINNING
                self.needs_whole_pixels |= mode.reads_own_pixels
                if mode.mask is not None:
                    self.bulk += len(mode.mask.shape[0])
            self.mode = mode if mode.is_direct and not mode.reads_own_pixels else None
        self.ops += ops

    def detail(self, texels: bytes) -> int:
        if (first := self.details.get(texels)) is None:
            first = self.details[texels] = self.details_length
            self.details_length += len(texels) // 16
            self.bulk += len(texels)
        return first

    def source(self, pin: Pin) -> int:
        if pin not in self.sources:
            self.sources[pin] = len(self.sources)
            if pin.sheet.is_baked:  # All in a chunk are on the GPU at once.
                self.bulk += pin.sheet.width * pin.sheet.height // 16
        return self.sources[pin]

    def seal(self) -> None:
        held, self.repeats = 0, {}
        for pin in self.sources:
            self.depth = max(self.depth, pin.sheet.depth + 1)
            if id(pin) not in self._known_sources:
                self._known_sources.add(id(pin))
                held += pin.sheet.weight
        # An atlas is far larger than any recording, and is most likely kept alive anyway.
        self.weight += len(self.ops) + self.bulk + held // 16
        if self.previous is not None:
            self.growth += len(self.ops) + self.bulk + held

    def paste(self, sheet: Sheet, box: tuple[float, ...], shape: int, flags: int) -> None:
        """Put all of `sheet` in place of what lies in `box`, which is x, y, width and height."""
        x, y, width, height = box
        clip, place = FOUR.pack(x, y, x + width, y + height), (width, 0, 0, height, x, y, HARD_BOX)
        if self.previous is not None or self.ops:
            self.add(ERASE, OP.pack(*place, WHITE, OPAQUE, b"", clip))
        if shape == RASTER:
            place = 1, 0, 0, 1, x, y, RASTER
        head = HEAD.pack(IMAGE | flags, NO_TINT, self.source(sheet.pin()))
        self.add(PLAIN, OP.pack(*place, head, OPAQUE, FOUR.pack(0, 0, width, height), clip))
