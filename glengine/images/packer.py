"""Trims pictures, merges those that look the same, and copies them onto sheets."""

import os
from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from glengine.core import checks
from glengine.images.animation import Animation
from glengine.images.atlas import MAX_FRAMES, MAX_PADDING, MAX_PIXELS_IN_ALL, Atlas
from glengine.images.layout import Size, arrange
from glengine.images.pieces import Piece, visible_part
from glengine.images.pixels import MAX_PIXELS, MAX_SIDE, ImageSource, Pixels, to_pixels
from glengine.images.sheet import PixelSheet, Sheet
from glengine.images.texture import Frame, Texture, cut_frame

_CUTTING, _ARRANGING = 0.7, 0.2  # Their shares of the work, for a progress bar.
_SLICE = "\0slice "  # Keeps their names apart from those of frames.


class PackedSheet(PixelSheet):
    sources: frozenset[str] = frozenset()
    """The files that its atlas was made from."""


def pack(
    kind: type[Atlas],
    images: Atlas | Mapping[str, Texture | ImageSource],
    trim: bool,
    padding: int,
    extrude: int,
    max_size: int,
    smooth: bool | None,
    mipmaps: bool | None,
    progress: Callable[[float], object] | None,
) -> Atlas:
    """See `Atlas.pack`."""
    padding = checks.whole("padding", padding, 0, MAX_PADDING)
    extrude = checks.whole("extrude", extrude, 0, MAX_PADDING)
    max_size = checks.whole("max_size", max_size, 1, MAX_SIDE)
    report = progress or (lambda done: None)
    sources, members = name_frames(images) if isinstance(images, Atlas) else (images, {})
    _check_names(sources)
    slices = images.slices if isinstance(images, Atlas) else {}
    if slices:
        sources = {**sources, **{_SLICE + name: each.texture for name, each in slices.items()}}
    limit = max_size, min(max_size, MAX_PIXELS // max_size)
    cutter, cuts = _Cutter(trim, extrude, limit), {}
    for name in sorted(sources):  # So that the order of the input does not change the sheets.
        cuts[name] = cutter.cut(name, sources[name])
        report(_CUTTING * len(cuts) / len(sources))

    margin, pieces = 2 * extrude + padding, list(cutter.pieces)
    # Padding lies only between frames, so that of the last row and column hangs over the edge.
    places, sizes = arrange(
        [(piece.size[0] + margin, piece.size[1] + margin) for piece in pieces],
        (limit[0] + padding, limit[1] + padding),
        lambda done: report(_CUTTING + _ARRANGING * done),
    )
    _check_total(sum((width - padding) * (height - padding) for width, height in sizes))
    pages = [np.zeros((height - padding, width - padding, 4), np.uint8) for width, height in sizes]
    for index, (x, y, page) in places.items():
        pieces[index].paste(pages[page], x, y, extrude)
    sheets, files = [PackedSheet(page, "a packed sheet") for page in pages], frozenset(cutter.files)
    for sheet in sheets:
        sheet.sources = files

    frames = {}
    for name in sources:
        index, frame = cuts[name]
        x, y, page = places[index]
        frame = frame._replace(
            corner=(x + extrude, y + extrude),
            smooth=frame.smooth if smooth is None else bool(smooth),
            mipmaps=frame.mipmaps if mipmaps is None else bool(mipmaps),
        )
        frames[name] = cut_frame(sheets[page], frame)
    report(1.0)
    if not isinstance(images, Atlas):
        return kind(frames)
    animations = {
        name: Animation([frames[member] for member in members[name]], **animation._options())
        for name, animation in images.animations.items()
    }
    slices = {name: replace(one, texture=frames.pop(_SLICE + name)) for name, one in slices.items()}
    atlas = kind(frames, animations)
    atlas.slices.update(slices)
    atlas.scale = images.scale
    return atlas


def name_frames(atlas: Atlas) -> tuple[dict[str, Texture], dict[str, list[str]]]:
    """The frames, with names for any that only an animation has, and each animation's names."""
    frames = dict(atlas.frames)
    names = {frame: name for name, frame in reversed(frames.items())}
    for title, animation in atlas.animations.items():
        for index, frame in enumerate(animation.frames):
            if frame not in names:
                name = f"{title}_{index:04}"
                while name in frames:
                    name = f"_{name}"
                frames[name], names[frame] = frame, name
    return frames, {
        title: [names[frame] for frame in animation.frames]
        for title, animation in atlas.animations.items()
    }


def fill_of(atlas: Atlas) -> float:
    """The share of its sheets that its frames cover. Padding and extrusion count as waste."""
    boxes = {
        (one._sheet, one._sheet_frame.corner, one._sheet_frame.stored)
        for one in atlas.frames.values()
    }
    area = sum(sheet.width * sheet.height for sheet in {box[0] for box in boxes})
    return sum(width * height for *_, (width, height) in boxes) / area


def files_behind(sheet: Sheet) -> frozenset[str]:
    """The paths that its pixels came from. A sheet from no file gives a name that is no path."""
    return sheet.sources if isinstance(sheet, PackedSheet) else frozenset([sheet.name])


class _Cutter:
    """Collects the distinct pieces of the pictures that it is given."""

    def __init__(self, trim: bool, extrude: int, limit: Size) -> None:
        self.trim, self.extrude, self.limit = trim, extrude, limit
        self.pieces: dict[Piece, int] = {}
        self.files: set[str] = set()
        self._readable: dict[Sheet, Sheet] = {}
        self._area = 0

    def cut(self, name: str, source: Texture | ImageSource) -> tuple[int, Frame]:
        """The number of its piece, and its frame but for the corner."""
        try:
            pixels, frame = self._read(source)
        except (TypeError, ValueError) as error:
            raise type(error)(f"frame {name!r}: {error}") from None
        # The caller holds those pixels anyway, and a copy of each would double the memory.
        is_held = pixels is source or (self.trim and isinstance(source, Texture))
        left, top, piece = visible_part(pixels, self.trim, is_held)
        width, height = piece.size
        if width + 2 * self.extrude > self.limit[0] or height + 2 * self.extrude > self.limit[1]:
            extruded = f" and extruded by {self.extrude}" if self.extrude else ""
            raise ValueError(
                f"frame {name!r} is {width}x{height}{extruded}, and does not fit on a sheet of "
                f"{self.limit[0]}x{self.limit[1]}; raise max_size, or shrink the picture"
            )
        count = len(self.pieces)
        if (index := self.pieces.setdefault(piece, count)) == count:
            self._area += width * height
            _check_total(self._area)
        offset = frame.trim[0] + left, frame.trim[1] + top
        return index, frame._replace(stored=piece.size, trim=offset, turned=False)

    def _read(self, source: Texture | ImageSource) -> tuple[Pixels, Frame]:
        if not isinstance(source, Texture):
            pixels = to_pixels(source)
            if isinstance(source, str | os.PathLike):
                self.files.add(os.path.abspath(source))
            elif file := getattr(source, "filename", ""):
                self.files.add(os.path.abspath(os.fsdecode(file)))
            size = pixels.shape[1], pixels.shape[0]
            return pixels, Frame((0, 0), size, (0, 0), size)
        sheet, frame = source._sheet, source._sheet_frame
        if sheet not in self._readable:  # A canvas is baked once, however many crops it has.
            is_stored = isinstance(sheet, PixelSheet)
            self._readable[sheet] = sheet if is_stored else PixelSheet(sheet.read(), sheet.name)
            self.files |= files_behind(sheet)
        if self._readable[sheet] is not sheet:
            source = cut_frame(self._readable[sheet], frame)
        if self.trim or not min(source.size):
            return source._stored_pixels(), frame
        return np.asarray(source.to_image()), frame._replace(trim=(0, 0))


def _check_names(sources: object) -> None:
    if not isinstance(sources, Mapping):
        raise TypeError(f"pack() takes an Atlas or a dict of pictures by name, not {sources!r:.80}")
    if not 0 < len(sources) <= MAX_FRAMES:
        raise ValueError(f"an atlas has 1 to {MAX_FRAMES:,} frames, not {len(sources):,}")
    for name in sources:
        if not isinstance(name, str):
            raise TypeError(f"a frame's name must be a string, not {name!r}")


def _check_total(area: int) -> None:
    if area > MAX_PIXELS_IN_ALL:
        raise ValueError(
            f"the sheets would pass {MAX_PIXELS_IN_ALL:,} pixels; make several atlases"
        )
