"""The CSS `font` shorthand, as a canvas takes it."""

import functools
import math
from typing import Any, NamedTuple

from glengine.text.typeface import Typeface, find_typeface

_INHERITED_SIZE = 10  # A canvas starts with "10px sans-serif".
_PIXELS_IN = {
    **{"px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4},
    **{"q": 96 / 101.6, "em": _INHERITED_SIZE, "rem": _INHERITED_SIZE},
}
_SIZES = {
    **{"xx-small": 9, "x-small": 10, "small": 13, "medium": 16, "large": 18, "x-large": 24},
    **{"xx-large": 32, "xxx-large": 48},
    **{"smaller": _INHERITED_SIZE / 1.2, "larger": _INHERITED_SIZE * 1.2},
}
_WEIGHTS = {"bold": 700, "bolder": 700, "lighter": 100}
_SYSTEM_FONTS = ("caption", "icon", "menu", "message-box", "small-caption", "status-bar")
_RESERVED = ("inherit", "initial", "unset", "revert", "default")
_WIDTHS = [
    degree + way
    for degree in ("", "semi-", "extra-", "ultra-")
    for way in ("condensed", "expanded")
]


class CssFont(NamedTuple):
    typeface: Typeface
    size: float
    """In pixels."""


def parse_css_font(text: str) -> CssFont:
    """Read a string such as "italic bold 24px/1.2 'Noto Sans', serif"."""
    if not isinstance(text, str):
        raise TypeError(f"font must be a string such as 'bold 24px sans-serif', not {text!r}")
    names, weight, italic, size = _parse(text)
    return CssFont(find_typeface(names, weight, italic), size)


@functools.lru_cache(maxsize=512)
def _parse(text: str) -> tuple[tuple[str, ...], int, bool, float]:
    import tinycss2

    tokens = tinycss2.parse_component_value_list(text, skip_comments=True)
    tokens = [token for token in tokens if token.type != "whitespace"]
    if len(tokens) == 1 and _keyword(tokens[0]) in _SYSTEM_FONTS:
        return ("system-ui",), 400, False, 16.0
    try:
        sizes = [_size(token) for token in tokens]
        place = next((place for place, size in enumerate(sizes) if size is not None), None)
        if place is None:
            raise ValueError("it has no size with a unit")
        size = float(sizes[place] or 0)
        if not 0 <= size < math.inf:
            raise ValueError("its size must be finite and not negative")
        weight, italic = _style(tokens[:place])
        return _families(_past_line_height(tokens[place + 1 :])), weight, italic, size
    except ValueError as error:
        raise ValueError(
            f"cannot read the font {text!r}: {error}. Write it like 'bold 24px sans-serif'."
        ) from None


def _keyword(token: Any) -> str:
    return str(token.lower_value) if token.type == "ident" else ""


def _size(token: Any) -> float | None:
    if token.type == "dimension" and token.lower_unit in _PIXELS_IN:
        return float(token.value) * _PIXELS_IN[token.lower_unit]
    if token.type == "percentage":
        return float(token.value) * _INHERITED_SIZE / 100
    return 0 if token.type == "number" and token.value == 0 else _SIZES.get(_keyword(token))


def _style(tokens: list[Any]) -> tuple[int, bool]:
    """Small capitals and widths are valid here, and have no effect."""
    found: dict[str, int] = {}
    previous = ""
    for token in tokens:
        word = _keyword(token)
        is_angle = previous == "oblique" and getattr(token, "lower_unit", "") == "deg"
        previous = word
        if word == "normal" or is_angle:
            continue
        if word in ("italic", "oblique"):
            kind, value = "slant", 1
        elif word in _WEIGHTS:
            kind, value = "weight", _WEIGHTS[word]
        elif token.type == "number" and 1 <= token.value <= 1000:
            kind, value = "weight", round(token.value)
        elif word == "small-caps" or word in _WIDTHS:
            kind, value = "width" if word in _WIDTHS else "variant", 1
        else:
            raise ValueError(f"{token.serialize()!r} is not a style or a weight")
        if kind in found:
            raise ValueError(f"it gives the {kind} twice")
        found[kind] = value
    return found.get("weight", 400), "slant" in found


def _past_line_height(tokens: list[Any]) -> list[Any]:
    if not tokens or tokens[0] != "/":
        return tokens
    numeric = ("number", "dimension", "percentage")
    if not any(token.type in numeric or _keyword(token) == "normal" for token in tokens[1:2]):
        raise ValueError("a line height must follow the slash")
    return tokens[2:]


def _families(tokens: list[Any]) -> tuple[str, ...]:
    groups: list[list[Any]] = [[]]
    for token in tokens:
        if token == ",":
            groups.append([])
        else:
            groups[-1].append(token)
    for group in groups:
        kinds = [token.type for token in group]
        if not group or (len(group) == 1 and _keyword(group[0]) in _RESERVED):
            raise ValueError("a family name is missing")
        if kinds != ["string"] and set(kinds) != {"ident"}:
            raise ValueError("a family name with digits or punctuation needs quotes")
    return tuple(" ".join(token.value for token in group) for group in groups)
