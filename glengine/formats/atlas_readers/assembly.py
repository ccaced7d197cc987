"""Loads the sheets that a file names, and makes an Atlas of them."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from pathlib import Path

import numpy as np

from glengine.core.columns import distinct
from glengine.core.errors import AssetError
from glengine.formats.atlas_extras import apply_timing
from glengine.formats.atlas_readers.contents import Clip, Contents, TextureAt
from glengine.formats.atlas_readers.cuts import Cuts, Numbers, check_count
from glengine.formats.sheet_search import find_sheet
from glengine.images.atlas import MAX_PIXELS_IN_ALL, Atlas
from glengine.images.deferred import Deferred
from glengine.images.naming import group_by_numbering
from glengine.images.pixels import MAX_PIXELS, MAX_SIDE, ImageSource, size_of_file, unpremultiply
from glengine.images.sheet import PixelSheet, Sheet
from glengine.images.stand_in import stand_in_for
from glengine.images.texture import Frame, Texture, as_texture, cut_frame


def assemble(
    path: Path,
    contents: Contents,
    image: Texture | ImageSource | None,
    smooth: bool | None,
    mipmaps: bool | None,
    apply_scale: bool,
) -> Atlas:
    """Everything is checked now, but a Texture or an Animation is made on its first use."""
    check_count(path, sum(len(page.size) for page in contents.pages))
    sheets = (
        each.replace(mipmaps=mipmaps) for each in _sheets(path, contents.pages, image, smooth)
    )
    cutter = _Cutter(zip(contents.pages, sheets, strict=True))
    texture_at: TextureAt = cutter.texture
    if is_scaled := apply_scale and contents.scale != 1:
        for page in contents.pages:
            size = page.size / contents.scale
            page.listing.refuse(
                (size.max(axis=1) > MAX_SIDE) | (size.prod(axis=1) > MAX_PIXELS),
                f"is too large at a scale of {contents.scale:g}. Leave out apply_scale.",
            )
        texture_at = cache(lambda row: _unscaled(cutter.texture(row), contents.scale))
    rows, clips, seconds = contents.rows_by_name(), contents.clips, contents.seconds
    unsorted = (() if clips else rows) if contents.unsorted is None else contents.unsorted

    def all_clips() -> dict[str, Clip]:
        groups = group_by_numbering(unsorted).items()
        return clips | {
            name: Clip([rows[member] for member in members])
            for name, members in groups
            if name not in clips
        }

    atlas = Atlas({}, {})
    atlas.frames = Deferred("frame", rows.copy, texture_at)
    atlas.animations = Deferred(
        "animation", all_clips, partial(Clip.animation, texture_at=texture_at, seconds=seconds)
    )
    atlas.slices = Deferred("slice", contents.slices.copy, lambda make: make(cutter.texture))
    atlas.scale = 1.0 if is_scaled else contents.scale
    apply_timing(path, atlas, contents.timing)
    return atlas


def check_pixels_in_all(path: Path, pixels: int, most: int = MAX_PIXELS_IN_ALL) -> None:
    if pixels > most:
        raise AssetError(
            f"{path}: its pictures have over {most:,} pixels in all, the limit. "
            "Shrink them, or split it."
        )


def _sheets(
    path: Path, pages: list[Cuts], image: Texture | ImageSource | None, smooth: bool | None
) -> Iterator[Texture]:
    """All the headers are checked before any page is decoded."""
    given = [] if image is None else [as_texture(image, smooth)]
    for page, sheet in zip(pages, given, strict=False):
        page.check_inside(sheet._sheet.name, *sheet.size)
    files, pixels = [], 0
    for page in pages[len(given) :]:
        files.append((page, file := find_sheet(page.listing.path, page.image)))
        width, height = size_of_file(file)
        page.check_inside(file, width, height)
        check_pixels_in_all(path, pixels := pixels + width * height)
    yield from given
    for page, file in files:
        yield as_texture(file, page.smooth if smooth is None else smooth)


class _Cutter:
    """Holds all frames as rows of numbers, and one Texture for each that has been asked for."""

    def __init__(self, pages: Iterable[tuple[Cuts, Texture]]) -> None:
        self._sheets: list[tuple[Sheet, bool, bool]] = []
        self._table = np.vstack([self._rows(cuts, sheet) for cuts, sheet in pages])
        self._made: dict[int, Texture] = {}

    def texture(self, row: int) -> Texture:
        if row in self._made:
            return self._made[row]
        numbers = self._table[row].tolist()
        place, turned, x, y, across, down, left, top, right, bottom = map(int, numbers[:10])
        trim_x, trim_y, width, height, pivot_x, pivot_y = numbers[10:]
        sheet, smooth, mipmaps = self._sheets[place]
        frame = Frame(
            corner=(x, y),
            stored=(across, down),
            trim=(trim_x, trim_y),
            size=(width, height),
            turned=bool(turned),
            smooth=smooth,
            pivot=(pivot_x, pivot_y),
            mipmaps=mipmaps,
            borders=(left, top, right, bottom) if left or top or right or bottom else None,
        )
        return self._made.setdefault(row, cut_frame(sheet, frame))

    def _rows(self, cuts: Cuts, texture: Texture) -> Numbers:
        """The engine draws frames that lie upright or a quarter turn clockwise.

        Turning a whole sheet clockwise brings both upright and anticlockwise frames to that. One
        with all four turns needs a second copy, upside down.
        """
        first = int((cuts.turns == 3).any())
        spins = first + 2 * ((cuts.turns + first) % 4 // 2)
        places, corners = np.zeros(len(spins)), cuts.corner.copy()
        for spin in distinct(spins):
            sheet, origin = _prepared(texture, spin, cuts.premultiplied)
            chosen = spins == spin
            places[chosen] = len(self._sheets)
            self._sheets.append((sheet, texture.smooth, texture._sheet_frame.mipmaps))
            if spin or any(origin):
                corners[chosen] = _spun_corners(cuts, texture.size, spin)[chosen] + origin
        turned, borders = (cuts.turns + spins) % 4, cuts.borders.round().clip(0)
        return np.column_stack(
            [places, turned, corners, cuts.stored, borders, cuts.trim, cuts.size, cuts.pivot]
        )


def _unscaled(texture: Texture, scale: float) -> Texture:
    """The same texels over the original size, on a sheet of their own that has that density."""
    frame = texture._sheet_frame
    if not min(texture.size):
        return texture
    width, height = (max(round(side / scale), 1) for side in frame.size)
    whole = stand_in_for(texture, (width, height), texture._sheet.name)
    borders = None
    if frame.borders:
        left, top, right, bottom = (round(edge / scale) for edge in frame.borders)
        borders = left, top, right, bottom
    return cut_frame(
        whole._sheet, whole._sheet_frame._replace(mipmaps=frame.mipmaps, borders=borders)
    )


def _prepared(texture: Texture, spin: int, premultiplied: bool) -> tuple[Sheet, tuple[int, int]]:
    """A sheet with the picture turned `spin` times and straight, and its corner on that sheet."""
    frame = texture._sheet_frame
    plain = not frame.turned and frame.stored == texture.size
    if plain and not (spin or premultiplied):
        return texture._sheet, frame.corner
    pixels = texture._stored_pixels() if plain else np.asarray(texture.to_image())
    words = np.ascontiguousarray(pixels).view(np.uint32)  # Whole pixels turn much faster.
    pixels = np.rot90(words[..., 0], -spin).copy()[..., None].view(np.uint8)
    if premultiplied:
        pixels = unpremultiply(pixels)
    return PixelSheet(pixels, texture._sheet.name), (0, 0)


def _spun_corners(cuts: Cuts, size: tuple[int, int], spin: int) -> Numbers:
    (x, y), (across, down), (width, height) = cuts.corner.T, cuts.covered.T, size
    for _ in range(spin):
        x, y, across, down, width, height = height - y - down, x, down, across, height, width
    return np.column_stack([x, y])
