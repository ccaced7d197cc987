"""One texture array that holds every sheet in use, so that a scene is one draw call."""

import ctypes
from collections.abc import Iterable, Sequence

import moderngl
import numpy as np

from glengine.core.errors import GraphicsError
from glengine.gpu import raw
from glengine.gpu.devices import UPLOAD_UNIT, Device
from glengine.gpu.stats import Stats
from glengine.images.pixels import premultiply
from glengine.images.registry import grown
from glengine.images.sheet import SHEETS, Sheet
from glengine.images.shelves import Place, Shelves

_SMALLEST_SIDE = 256
_USUAL_LARGEST_SIDE = 4096  # Past this, add layers. A page is larger only to hold a larger sheet.
_FULLEST = 0.75  # After repacking, so that the next repack is many sheets away.
_HELD = np.dtype([("serial", "i8"), ("revision", "i8"), ("place", "i4", 3), ("size", "i4", 2)])


class Pages:
    """A sheet uploads once. When room runs out, the live ones are repacked by GPU copies."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self.largest_side = int(device.ctx.info["GL_MAX_TEXTURE_SIZE"])
        self.most_layers = int(device.ctx.info["GL_MAX_ARRAY_TEXTURE_LAYERS"])
        self.texture = device.ctx.texture_array((1, 1, 1), 4)
        self.held = np.zeros(0, _HELD)  # By sheet id. The serial is 0 for one that is not here.
        self.layout = 0  # Changes when sheets move.
        self._shelves = Shelves(0, 0, 0)
        self._seen_version = -1

    def refresh(self, stats: Stats) -> None:
        """Give up the room of sheets that are gone, and upload the edits to the rest."""
        if SHEETS.version == self._seen_version:
            return
        with SHEETS.lock:
            self._seen_version = SHEETS.version
            self.held = held = grown(self.held, len(SHEETS.serials))
            here = held["serial"] != 0
            gone = here & (held["serial"] != SHEETS.serials)
            edited = here & ~gone & (held["revision"] != SHEETS.records["revision"])
            sheets = [Sheet.by_id.get(index) for index in edited.nonzero()[0].tolist()]
        for index in gone.nonzero()[0]:
            self._shelves.give_back(held["place"][index].tolist(), *held["size"][index].tolist())
        held["serial"][gone] = 0
        for sheet in filter(None, sheets):
            self._upload(sheet, stats)

    def add(self, sheets: Iterable[Sheet], stats: Stats) -> None:
        """Upload those of `sheets` that are not here yet."""
        self.refresh(stats)
        new = [sheet for sheet in sheets if not self.held["serial"][sheet.id]]
        new.sort(key=lambda sheet: -sheet.height)
        for sheet in new:
            if max(sheet.width, sheet.height) > self.largest_side:
                raise GraphicsError(
                    f"{sheet.name} is {sheet.width}x{sheet.height}, and this driver's largest "
                    f"texture is {self.largest_side} a side; shrink it or split it"
                )
        sizes = [(sheet.width, sheet.height) for sheet in new]
        places = _take_all(self._shelves, sizes) or self._repack(sizes)
        for sheet, place, size in zip(new, places, sizes, strict=True):
            self.held[sheet.id] = SHEETS.serials[sheet.id], -1, place, size
            self._upload(sheet, stats)

    def _upload(self, sheet: Sheet, stats: Stats) -> None:
        left, top, layer = self.held["place"][sheet.id].tolist()
        regions = sheet.edits_since(int(self.held["revision"][sheet.id]))
        self.held["revision"][sheet.id] = sheet.revision
        for x, y, width, height in regions:
            pixels = premultiply(sheet.pixels[y : y + height, x : x + width])
            self.texture.write(pixels, (left + x, top + y, layer, width, height, 1))
            stats.texture_uploads += 1

    def _repack(self, added: list[tuple[int, int]]) -> list[Place]:
        """Move to a texture with room for `added` too, and return their places."""
        if not added:
            return []
        kept = self.held["serial"].nonzero()[0]
        sizes = [*self.held["size"][kept].tolist(), *added]
        shelves, places = self._plan(sizes, _FULLEST if len(kept) else 1.0)
        gl = self._device.gl
        gl.take_error()
        texture = self._device.ctx.texture_array((shelves.width, shelves.height, shelves.pages), 4)
        if gl.take_error():
            raise GraphicsError(
                f"the GPU has no room for {shelves.pages} pages of {shelves.width}x"
                f"{shelves.height}; use smaller pictures, or drop the textures not in use"
            )
        texture.filter = moderngl.LINEAR, moderngl.LINEAR
        texture.repeat_x = texture.repeat_y = False
        if len(kept):
            self._copy_to(texture, self.held["place"][kept].tolist(), places, sizes)
            self.held["place"][kept] = places[: len(kept)]
        self.texture, self._shelves = texture, shelves
        self.layout += 1
        return places[len(kept) :]

    def _plan(self, sizes: list[Sequence[int]], fullest: float) -> tuple[Shelves, list[Place]]:
        # Sides are powers of two, so that texel centres have exact coordinates.
        width, height = (
            min(1 << (max(_SMALLEST_SIDE, *sides) - 1).bit_length(), self.largest_side)
            for sides in zip(*sizes, strict=True)
        )
        area = sum(across * down for across, down in sizes) / fullest
        tallest_first = sorted(range(len(sizes)), key=lambda index: -sizes[index][1])
        while True:
            may_grow = min(width, height) < min(_USUAL_LARGEST_SIDE, self.largest_side)
            shelves = Shelves(width, height, 1 if may_grow else self.most_layers)
            if not may_grow or width * height >= area:
                if places := _take_all(shelves, [sizes[index] for index in tallest_first]):
                    break
                if not may_grow:
                    raise GraphicsError(
                        f"the pictures need more than this driver's {self.most_layers} pages of "
                        f"{width}x{height}; use smaller ones, or drop the textures not in use"
                    )
            width, height = (width * 2, height) if width <= height else (width, height * 2)
        wanted = max(shelves.pages_used, int(area // (width * height)))
        shelves.pages = min(wanted, self.most_layers)
        return shelves, [place for _, place in sorted(zip(tallest_first, places, strict=True))]

    def _copy_to(
        self,
        texture: moderngl.TextureArray,
        old: list[Place],
        new: list[Place],
        sizes: list[Sequence[int]],
    ) -> None:
        gl, framebuffer = self._device.gl, (ctypes.c_int * 1)()
        gl.GenFramebuffers(1, framebuffer)
        gl.BindFramebuffer(raw.READ_FRAMEBUFFER, framebuffer[0])
        self._device.bind(UPLOAD_UNIT, texture)
        attached = -1
        for (x, y, layer), place, size in sorted(zip(old, new, sizes, strict=False), key=_layer_of):
            if layer != attached:
                attached = layer
                gl.FramebufferTextureLayer(
                    raw.READ_FRAMEBUFFER, raw.COLOR_ATTACHMENT0, self.texture.glo, 0, layer
                )
            gl.CopyTexSubImage3D(raw.TEXTURE_2D_ARRAY, 0, *place, x, y, *size)
        gl.DeleteFramebuffers(1, framebuffer)


def _layer_of(move: tuple[Place, Place, Sequence[int]]) -> int:
    return move[0][2]


def _take_all(shelves: Shelves, sizes: Iterable[Sequence[int]]) -> list[Place] | None:
    places = []
    for width, height in sizes:
        if (place := shelves.take(width, height)) is None:
            return None
        places.append(place)
    return places
