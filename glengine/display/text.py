"""A node that shows text as quads of shared glyphs."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import accumulate, groupby
from typing import Any, TypeVar, Unpack, cast

import numpy as np

from glengine.core import checks
from glengine.core.color import Color, ColorLike, parse_color
from glengine.core.compositing import shadow_sigma
from glengine.display.attributes import Attribute, PairLike, SizedOptions
from glengine.display.quad_group import WHITE, QuadGroup, Quads
from glengine.text.draft import Draft
from glengine.text.font import FontLike
from glengine.text.glyph_sets import GlyphSet, glyph_set
from glengine.text.layout import ALIGNS, Layout, lay_out
from glengine.text.typeface import Typeface, find_typeface

_Value = TypeVar("_Value")
_Layer = tuple[GlyphSet, float, float, Color]  # With its shift across and down.

MAX_LENGTH = 1_000_000
MAX_SIZE = 16384
DEFAULT_SIZE = 24
_WEIGHTS = {"normal": 400, "bold": 700}


def _weight(weight: float | str) -> float:
    if isinstance(weight, str):
        return _WEIGHTS[checks.choice("weight", weight, _WEIGHTS)]
    return checks.number("weight", weight, 1, 1000)


def _size(name: str, least: float = 0) -> Callable[[Any], float]:
    return partial(checks.number, name, least=least, most=MAX_SIZE)


def _or_none(check: Callable[[Any], _Value]) -> Callable[[Any], _Value | None]:
    return lambda value: None if value is None else check(value)


def _styled(name: str, check: Callable[[Any], Any], doc: str) -> Attribute[Any]:
    def write(text: Text, value: Any) -> None:
        text._restyle(name, check(value))

    return cast(Attribute[Any], property(lambda text: text._text_style[name], write, doc=doc))


class Text(QuadGroup):
    """Shows `text` with the top-left of its box at (x, y), unless `anchor` says otherwise.

        score = stage.add(Text("Score: 0", font_size=32, color="gold", x=16, y=16))
        score.text = f"Score: {points}"

    Every keyword is an attribute too. Glyphs are drawn for the real pixel density and for the
    node's scale, and share the draw call of the sprites around them.
    """

    __slots__ = (
        "__draft",
        "__is_laid_out",
        "__layers",
        "__layout",
        "__setting",
        "__shown",
        "__text",
        "__typeface",
        "__zoom",
        "_text_style",
    )

    font: Attribute[FontLike] = _styled(
        "font", lambda font: font, "A family name, a list of them, a file or a loaded font."
    )
    weight = _styled("weight", _weight, 'From 1 to 1000, or "normal" or "bold".')
    italic = _styled("italic", bool, "The family's italic, or else a slant.")
    color = _styled("color", parse_color, "The glyphs' colour. It multiplies a bitmap font's own.")
    align = _styled(
        "align",
        partial(checks.choice, "align", choices=ALIGNS),
        'Within the box: "left", "center", "right" or "justify".',
    )
    wrap = _styled(
        "wrap", _or_none(partial(checks.positive, "wrap")), "The box's width, or None for any."
    )
    line_height = _styled(
        "line_height", _or_none(_size("line_height")), "In font sizes. None is the font's own."
    )
    letter_spacing = _styled("letter_spacing", _size("letter_spacing", -MAX_SIZE), "In units.")
    outline = _styled("outline", _size("outline"), "The width of a border around the glyphs.")
    outline_color = _styled("outline_color", parse_color, "The colour of that border.")
    shadow_color = _styled("shadow_color", _or_none(parse_color), "None for no shadow.")
    shadow_offset = _styled("shadow_offset", partial(checks.pair, "shadow_offset"), "In units.")
    shadow_blur = _styled("shadow_blur", _size("shadow_blur"), "As on a canvas: twice the sigma.")

    def __init__(
        self,
        text: object = "",
        *,
        font: FontLike = None,
        font_size: float | None = None,
        weight: float | str = 400,
        italic: bool = False,
        color: ColorLike = WHITE,
        align: str = "left",
        wrap: float | None = None,
        line_height: float | None = None,
        letter_spacing: float = 0.0,
        outline: float = 0.0,
        outline_color: ColorLike = "black",
        shadow_color: ColorLike | None = None,
        shadow_offset: PairLike = (2, 2),
        shadow_blur: float = 0.0,
        x: float = 0.0,
        y: float = 0.0,
        **options: Unpack[SizedOptions],
    ) -> None:
        super().__init__(x, y)
        self.__typeface = find_typeface(font, _weight(weight), italic)
        self._text_style: dict[str, Any] = _DEFAULTS | {
            "font": font,
            "weight": _weight(weight),
            "italic": bool(italic),
        }
        self.__setting: tuple[Typeface, float | None, str, float | None, float] | None = None
        self.__layers: list[_Layer] = []
        # A stale layout is kept until the next replaces it. Or the garbage collector would see
        # each frame's layouts as growth, and run.
        self.__is_laid_out = False
        self.__shown: tuple[Any, list[int]] | None = None  # How a long text was, and its runs.
        self.__text, self.__zoom = "", 0.0
        looks = color, outline, outline_color, shadow_color, shadow_offset, shadow_blur
        given = *looks, font_size, align, wrap, line_height, letter_spacing
        for (name, default), value in zip(_DEFAULTS.items(), given, strict=True):
            if value is not default:
                setattr(self, name, value)
        self.text = text
        if "size" in options:
            raise TypeError("Text() got an unknown keyword 'size'. Did you mean 'font_size'?")
        if options:
            self._apply_keywords(options)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.__text[:40]!r} at ({self.x:g}, {self.y:g})>"

    @property
    def text(self) -> Any:
        """A string. Anything else that is assigned, such as a number, goes through `str`."""
        return self.__text

    @text.setter
    def text(self, text: object) -> None:
        if (string := str(text)) != self.__text:
            if len(string) > MAX_LENGTH:
                raise ValueError(f"a Text may have {MAX_LENGTH:,} characters, not {len(string):,}")
            self.__text, self.__is_laid_out = string, False
            self._outdate()

    @property
    def font_size(self) -> float:
        """The height of an em, in units. Unless it is set, it is 24 or a bitmap font's own."""
        return float(self._text_style["font_size"] or self.__typeface.natural_size or DEFAULT_SIZE)

    @font_size.setter
    def font_size(self, size: float | None) -> None:
        if size is not None:
            size = _size("font_size")(checks.positive("font_size", size))
        self._restyle("font_size", size)

    @property
    def line_count(self) -> int:
        """How many lines it has, after wrapping."""
        return self.__laid_out().lines

    def _restyle(self, name: str, value: Any) -> None:
        style = self._text_style
        if name in _FACE:
            self.__typeface = find_typeface(
                *(value if key == name else style[key] for key in _FACE)
            )
        elif value == style[name]:
            return
        style[name], self.__zoom = value, 0.0
        if name not in _LOOKS:
            self.__is_laid_out, self.__setting = False, None
        self._outdate()

    def _unscaled_size(self) -> tuple[float, float]:
        layout, size = self.__laid_out(), self.font_size
        return layout.width * size, layout.height * size

    def _add_quads(self, quads: Quads, zoom: float) -> None:
        if zoom != self.__zoom:
            self.__layers, self.__zoom = self.__choose_layers(self.__typeface, zoom), zoom
            self.__shown = None
        indices, xs, ys, width, height, _ = self.__laid_out()
        size, (anchor_x, anchor_y) = self.font_size, self.anchor
        left, top = -anchor_x * width * size, -anchor_y * height * size
        if not isinstance(indices, list):
            return self.__add_many(quads, left, top)
        self.__shown = None
        for glyphs, shift_x, shift_y, color in self.__layers:
            frames, origin = [*map(glyphs.__getitem__, indices)], (left + shift_x, top + shift_y)
            if not glyphs.colored or glyphs is not self.__layers[-1][0] or shift_x or shift_y:
                quads.add(frames, xs, ys, size, origin, color)
                continue
            start = 0
            for colored, run in groupby(indices, glyphs.colored.__contains__):
                part = slice(start, start := start + len(list(run)))
                tint = WHITE._replace(alpha=color.alpha) if colored else color
                quads.add(frames[part], xs[part], ys[part], size, origin, tint)

    def __add_many(self, quads: Quads, left: float, top: float) -> None:
        """Only the glyphs after those that have stayed as they are."""
        (indices, xs, ys, *_), draft, size = self.__laid_out(), self.__draft, self.font_size
        look, (last_look, runs) = (left, top), self.__shown or (None, [])
        is_alike = look == last_look and sum(runs) == len(self._tree_children.keys())
        kept, draft.unchanged = draft.unchanged if is_alike else 0, len(indices)
        firsts, runs = accumulate(runs, initial=0), []
        for layer in self.__layers:
            glyphs, shift_x, shift_y, color = layer
            tail = glyphs.frames_of(indices[kept:]), xs[kept:], ys[kept:]
            parts: list[tuple[int, Any, Color]] = [(kept, tail, color)]
            if glyphs.colored and layer is self.__layers[-1]:
                colored = np.isin(indices, [*glyphs.colored])
                tints = (~colored, color), (colored, WHITE._replace(alpha=color.alpha))
                parts = [
                    (int(chosen[:kept].sum()), tuple(each[chosen[kept:]] for each in tail), tint)
                    for chosen, tint in tints
                ]
            for count, (frames, across, down), tint in parts:
                if kept:
                    quads.keep(next(firsts), count)
                quads.add(frames, across, down, size, (left + shift_x, top + shift_y), tint)
                runs.append(count + len(frames))
        self.__shown = look, runs

    def __laid_out(self) -> Layout:
        if not self.__is_laid_out:
            if self.__setting is None:
                style, size = self._text_style, self.font_size
                wrap = style["wrap"] and style["wrap"] / size
                spacing = style["letter_spacing"] / size
                self.__draft = Draft()
                self.__setting = (
                    self.__typeface,
                    wrap,
                    style["align"],
                    style["line_height"],
                    spacing,
                )
            self.__layout = lay_out(self.__text, *self.__setting, self.__draft)
            self.__is_laid_out = True
        return self.__layout

    def __choose_layers(self, typeface: Typeface, zoom: float) -> list[_Layer]:
        """Back to front, so that no glyph's border or shadow covers its neighbour."""
        style, layers = self._text_style, list[_Layer]()
        glyphs = partial(glyph_set, typeface, self.font_size, zoom)
        if style["shadow_color"] is not None:
            shadow = glyphs(style["outline"], shadow_sigma(style["shadow_blur"]))
            across, down = style["shadow_offset"]
            layers.append((shadow, across, down, style["shadow_color"]))
        if style["outline"]:
            border = glyphs(style["outline"], 0.0, style["color"].alpha < 255)
            layers.append((border, 0, 0, style["outline_color"]))
        return [*layers, (glyphs(), 0, 0, style["color"])]


_FACE = ("font", "weight", "italic")
_LOOKS: dict[str, Any] = {
    "color": WHITE,
    "outline": 0.0,
    "outline_color": Color(0, 0, 0),
    "shadow_color": None,
    "shadow_offset": (2, 2),
    "shadow_blur": 0.0,
}
# In the order that the constructor lists their values.
_DEFAULTS = _LOOKS | {
    "font_size": None,
    "align": "left",
    "wrap": None,
    "line_height": None,
    "letter_spacing": 0.0,
}
