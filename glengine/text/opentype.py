"""TrueType and OpenType fonts, which HarfBuzz reads and shapes."""

from __future__ import annotations

import contextlib
import functools
import os
import struct
import weakref
from pathlib import Path

import uharfbuzz as hb

from glengine.core.errors import AssetError
from glengine.core.files import unreadable
from glengine.text.font import Face, Font, Metrics, Shaped, Style
from glengine.text.glyphs import Glyph
from glengine.text.outline_glyphs import read_glyph

MAX_BYTES = 256 * 2**20
_MAX_FACES = 256
_GLYPH_TABLES = frozenset(("glyf", "CFF ", "CFF2", "CBDT", "sbix"))
_FAMILY, _TYPOGRAPHIC_FAMILY = 1, 16  # In the name table.
_FRACTIONS = 64  # HarfBuzz counts in integers, and variable fonts have fractions of a font unit.
_NO_LIGATURES = {"liga": False, "clig": False}
_FAKE_BOLD, _FAKE_SLANT = 1 / 32, 0.25  # As in Skia, and so in browsers.


def read_font_file(path: Path, family: str | None = None, smooth: bool = True) -> Font:
    """From a collection, the family of that name or else the first."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise AssetError(
                f"{path}: over the limit of {MAX_BYTES >> 20} MB for a font. Make a subset of it."
            )
        data = path.read_bytes()  # A mapped file would crash us if it were saved over.
    except OSError as error:
        raise unreadable(path, error) from None
    if data.startswith((b"wOFF", b"wOF2")):
        raise AssetError(
            f"{path}: a WOFF web font, which cannot be read. Convert it to TTF or OTF."
        )
    members = members_of(hb.Blob(data), smooth)
    if not members or _is_cut_short(data):
        raise AssetError(
            f"{path}: not a whole TrueType or OpenType font. Copy it again, or export it as TTF."
        )
    first = members[0].family or path.stem
    chosen = [each for each in members if each.family.casefold() == (family or first).casefold()]
    chosen = chosen or [each for each in members if each.family == members[0].family]
    return Font(family or first, [member.style for member in chosen])


def _is_cut_short(data: bytes) -> bool:
    """HarfBuzz would read what is left, and draw nothing for the rest."""
    start = int.from_bytes(data[12:16]) if data.startswith(b"ttcf") else 0
    count = int.from_bytes(data[start + 4 : start + 6])
    tables = struct.iter_unpack(">8xII", data[start + 12 : start + 12 + 16 * count])
    return any(offset + length > len(data) for offset, length in tables)


def map_font_file(path: str | os.PathLike[str]) -> list[Member]:
    """The fonts in a file that will not change, of which only the parts in use are read."""
    return members_of(hb.Blob.from_file_path(path))


def members_of(blob: hb.Blob, smooth: bool = True) -> list[Member]:
    members = []
    for index in range(min(hb.Face(blob).count, _MAX_FACES)):
        face = hb.Face(blob, index)
        with contextlib.suppress(UnicodeDecodeError):  # The tag of a table or axis is damaged.
            if face.glyph_count and _GLYPH_TABLES & set(face.table_tags):
                members.append(Member(face, smooth))
    return members


class Member:
    """One font of a file."""

    def __init__(self, face: hb.Face, smooth: bool) -> None:
        self._face, self._smooth = face, smooth
        self._plain = hb.Font(face)
        self._opened: weakref.WeakValueDictionary[tuple[float, bool], Face]
        self._opened = weakref.WeakValueDictionary()
        self.short_family: str = face.get_name(_FAMILY) or ""
        """The family as Windows has it, such as "Arial Narrow"."""
        self.family: str = face.get_name(_TYPOGRAPHIC_FAMILY) or self.short_family
        self._axes = {axis.tag: (axis.min_value, axis.max_value) for axis in face.axis_infos}
        tags = hb.StyleTag
        weight, width, italic, slant = map(
            self._plain.get_style_value, (tags.WEIGHT, tags.WIDTH, tags.ITALIC, tags.SLANT_ANGLE)
        )
        narrowest, widest = self._axes.get("wdth", (width, width))
        self.style = Style(
            self._axes.get("wght", (weight, weight)),
            bool(italic or slant),
            min(max(100, narrowest), widest),
            self._open,
        )

    @functools.cached_property
    def colored(self) -> bool:
        face = self._face
        return bool(face.has_color_png or face.has_color_paint or face.has_color_layers)

    def has(self, character: str) -> bool:
        return bool(self._plain.get_nominal_glyph(ord(character)))

    def _open(self, weight: float, italic: bool) -> Face:
        if (opened := self._opened.get((weight, italic))) is not None:
            return opened
        font = hb.Font(self._face)
        font.scale = (self._face.upem * _FRACTIONS,) * 2
        variations = {"wght": weight, "wdth": 100}
        if italic and not self.style.italic:
            if "ital" in self._axes:
                variations["ital"] = 1
            elif "slnt" in self._axes:
                variations["slnt"] = -14
            elif not self.colored:
                font.synthetic_slant = _FAKE_SLANT
        font.set_variations(variations)
        if weight >= 600 > self.style.weights[1] and not self.colored:
            font.synthetic_bold = _FAKE_BOLD, _FAKE_BOLD, True
        return self._opened.setdefault((weight, italic), OpenTypeFace(font, self._smooth))


class OpenTypeFace(Face):
    def __init__(self, font: hb.Font, smooth: bool) -> None:
        self._font, self.smooth = font, smooth
        self._em: int = font.scale[0]
        self._glyphs: dict[int, Glyph | None] = {}
        extents = font.get_font_extents("ltr")
        ascent, descent = extents.ascender / self._em, abs(extents.descender) / self._em
        typographic = font.face.reference_table("OS/2").data[68:72].ljust(4, b"\0")
        above, below = map(abs, struct.unpack(">hh", typographic))
        if not above:
            above, below = ascent or 0.8, descent
        gap = max(extents.line_gap, 0) / self._em
        self.metrics = Metrics(ascent, descent, gap, above / (above + below))

    def covers(self, text: str) -> bool:
        return all(shaped[0] for shaped in self.shape(text))

    def shape(self, text: str, rtl: bool = False, ligatures: bool = True) -> list[Shaped]:
        buffer, em = hb.Buffer(), self._em
        buffer.add_str(text)
        buffer.direction = "rtl" if rtl else "ltr"
        buffer.language = "und"  # The locale would choose other glyphs on another machine.
        buffer.guess_segment_properties()
        hb.shape(self._font, buffer, None if ligatures else _NO_LIGATURES)
        return [
            (info.codepoint, info.cluster, at.x_advance / em, at.x_offset / em, -at.y_offset / em)
            for info, at in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True)
        ]

    def glyph(self, number: int) -> Glyph | None:
        if number not in self._glyphs:
            self._glyphs.setdefault(number, read_glyph(self._font, number, self.smooth))
        return self._glyphs[number]
