"""One texture array that holds every sheet in use, so that a scene is one draw call."""

from dataclasses import dataclass

from glengine.core.errors import GraphicsError
from glengine.gpu.workbench import Workbench
from glengine.images.shelves import Place, Shelves

Size = tuple[int, int]

_SMALLEST_SIDE = 256
_USUAL_LARGEST_SIDE = 4096  # Past this, add layers. A page is larger only to hold a larger sheet.
_FULLEST = 0.75  # After repacking, so that the next repack is many sheets away.


@dataclass(slots=True, eq=False)
class Slot:
    """A rectangle on the pages. Its place changes when they are repacked."""

    place: Place
    size: Size


class Pages:
    """When room runs out, the slots in use are repacked by copies on the GPU."""

    def __init__(self, bench: Workbench) -> None:
        self._bench, ctx = bench, bench.device.ctx
        self.largest_side = bench.largest_side
        self.most_layers = int(ctx.info["GL_MAX_ARRAY_TEXTURE_LAYERS"])
        self.texture = ctx.texture_array((1, 1, 1), 4)
        self.layout = 0  # Changes when slots move.
        self._slots: dict[Slot, None] = {}
        self._shelves = Shelves(0, 0, 0)

    def reserve(self, sizes: list[Size]) -> list[Slot]:
        if not sizes:
            return []
        places = _take_all(self._shelves, sizes) or self._repack(sizes)
        slots = list(map(Slot, places, sizes))
        self._slots.update(dict.fromkeys(slots))
        return slots

    def release(self, slot: Slot) -> None:
        del self._slots[slot]
        self._shelves.give_back(slot.place, *slot.size)

    def _repack(self, added: list[Size]) -> list[Place]:
        """Move to a texture with room for `added` too, and return their places."""
        kept = sorted(self._slots, key=lambda slot: slot.place[2])
        sizes = [*(slot.size for slot in kept), *added]
        shelves, places = self._plan(sizes, _FULLEST if kept else 1.0)
        texture = self._bench.allocate(shelves.width, shelves.height, shelves.pages)
        with self._bench:
            for slot, place in zip(kept, places, strict=False):
                self._bench.copy(self.texture, slot.place, texture, place, slot.size)
                slot.place = place
        self.texture, self._shelves = texture, shelves
        self.layout += 1
        return places[len(kept) :]

    def _plan(self, sizes: list[Size], fullest: float) -> tuple[Shelves, list[Place]]:
        # Sides are powers of two, so that texel centres have exact coordinates.
        width, height = (
            min(1 << (max(_SMALLEST_SIDE, *sides) - 1).bit_length(), self.largest_side)
            for sides in zip(*sizes, strict=True)
        )
        area = sum(across * down for across, down in sizes) / fullest
        while True:
            may_grow = min(width, height) < min(_USUAL_LARGEST_SIDE, self.largest_side)
            shelves = Shelves(width, height, 1 if may_grow else self.most_layers)
            if not may_grow or width * height >= area:
                if places := _take_all(shelves, sizes):
                    break
                if not may_grow:
                    raise GraphicsError(
                        f"the pictures need more than this driver's {self.most_layers} pages of "
                        f"{width}x{height}; use smaller ones, or drop the textures not in use"
                    )
            width, height = (width * 2, height) if width <= height else (width, height * 2)
        wanted = max(shelves.pages_used, int(area // (width * height)))
        shelves.pages = min(wanted, self.most_layers)
        return shelves, places


def _take_all(shelves: Shelves, sizes: list[Size]) -> list[Place] | None:
    places = [(0, 0, 0)] * len(sizes)
    for index in sorted(range(len(sizes)), key=lambda index: -sizes[index][1]):
        if (place := shelves.take(*sizes[index])) is None:
            return None
        places[index] = place
    return places
