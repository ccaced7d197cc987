"""From names to fonts: the default, the loaded ones, the installed ones and stand-ins."""

import difflib
import functools
import os
import re
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path

from glengine.core.errors import UnknownNameError, describe_unknown
from glengine.text.font import Font, FontLike

DEFAULT_FAMILY = "Noto Sans"
_EXTENSIONS = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")
_LISTED_NAME = re.compile(r"""\s*(?:"([^"]*)"|'([^']*)'|([^,]*[^,\s]))\s*,?""")

# The members of each have the same widths, so any can take the place of another.
_ARIAL = ("arial", "helvetica", "liberation sans", "arimo")
_TIMES = ("times new roman", "times", "liberation serif", "tinos")
_COURIER = ("courier new", "courier", "liberation mono", "cousine")
_TWINS = {name: group for group in (_ARIAL, _TIMES, _COURIER) for name in group}
_SERIF = (*_TIMES, "noto serif", "dejavu serif")
_MONOSPACE = ("dejavu sans mono", "menlo", "consolas", "noto sans mono", *_COURIER)
# The installed families to try for each generic name, before the default font.
_GENERICS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("sans-serif", "system-ui", "ui-sans-serif", "ui-rounded", "math"), ()),
    **dict.fromkeys(("serif", "ui-serif"), _SERIF),
    **dict.fromkeys(("monospace", "ui-monospace"), _MONOSPACE),
    "cursive": ("comic sans ms", "apple chancery", "comic neue"),
    "fantasy": ("impact", "papyrus"),
    "emoji": (),
}
_WEB_SAFE = {
    **dict.fromkeys((*_ARIAL[:2], "arial black", "arial narrow", "helvetica neue"), "sans-serif"),
    **dict.fromkeys(("verdana", "tahoma", "trebuchet ms", "segoe ui", "calibri"), "sans-serif"),
    **dict.fromkeys((*_TIMES[:2], "georgia", "garamond", "palatino", "cambria"), "serif"),
    **dict.fromkeys((*_COURIER[:2], "consolas", "menlo", "monaco", "lucida console"), "monospace"),
    **dict.fromkeys(("comic sans ms", "brush script mt"), "cursive"),
    "impact": "fantasy",
}

version = 0
"""Rises when a font is loaded, since a name may then mean something else."""
_loaded: dict[str, Font] = {}
_lock = threading.Lock()


@functools.cache
def default_font() -> Font:
    import fontpkg_noto_sans

    from glengine.text.opentype import map_font_file

    paths = sorted((fontpkg_noto_sans.ROOT / "files").glob("*.ttf"))
    return Font(DEFAULT_FAMILY, [each.style for path in paths for each in map_font_file(path)])


def register(font: Font) -> None:
    """Let its family name find `font`. It joins the styles that were loaded under that name."""
    global version
    with _lock:
        key = font.family.casefold()
        earlier = _loaded[key]._styles if key in _loaded else ()
        styles = {(each.weights, each.italic, each.width): each for each in earlier + font._styles}
        _loaded[key] = Font(font.family, styles.values()) if earlier else font
        version += 1


def resolve(font: FontLike) -> tuple[Font, ...]:
    """The fonts that `font` names, in order. Unknown names are passed over, as in CSS."""
    entries = list(_entries(font))
    found = [each if isinstance(each, Font) else _named(each.casefold()) for each in entries]
    if fonts := tuple(dict.fromkeys(filter(None, found))):
        return fonts
    for name in entries:
        if generic := _WEB_SAFE.get(str(name).casefold()):
            return resolve(generic)
    raise _unknown(font, [str(name) for name in entries])


def _entries(font: FontLike) -> Iterator[Font | str]:
    if font is None:
        yield default_font()
    elif isinstance(font, Font) or (isinstance(font, str) and font.casefold() in _loaded):
        yield font
    elif isinstance(font, str | os.PathLike) and Path(font).suffix.lower() in (".fnt", ".xml"):
        raise ValueError(f"font {font!r} is a bitmap font's file. Pass load_font({font!r}).")
    elif isinstance(font, os.PathLike) or (
        isinstance(font, str) and font.lower().endswith(_EXTENSIONS)
    ):
        yield _from_file(Path(font).absolute())
    elif isinstance(font, str):
        yield from ("".join(groups) for groups in _LISTED_NAME.findall(font))
    elif isinstance(font, Sequence) and not isinstance(font, bytes):
        for each in font:
            yield from _entries(each)
    else:
        raise TypeError(f"a font is a family name, a path, a Font or a list of them, not {font!r}")


@functools.lru_cache(maxsize=32)
def _from_file(path: Path) -> Font:
    from glengine.text.opentype import read_font_file

    return read_font_file(path)


def _named(name: str) -> Font | None:
    if name in _loaded:
        return _loaded[name]
    if name == DEFAULT_FAMILY.casefold():
        return default_font()
    if name in _GENERICS:
        return _first_installed(_GENERICS[name]) or default_font()
    return _first_installed((name, *_TWINS.get(name, ())))


def _first_installed(names: Sequence[str]) -> Font | None:
    from glengine.text.installed import families

    return next(filter(None, (families().get(name) for name in names)), None)


def _unknown(font: FontLike, names: list[str]) -> UnknownNameError:
    from glengine.text.installed import families

    fonts = [*_loaded.values(), default_font(), *families().values()]
    known = [each.family for each in fonts] + ["sans-serif", "serif", "monospace"]
    known += [name.title() for name in _WEB_SAFE if name not in families()]

    def likeness(choice: str) -> float:
        matchers = (difflib.SequenceMatcher(None, name.lower(), choice.lower()) for name in names)
        return max((matcher.ratio() for matcher in matchers), default=0)

    nearest = sorted(dict.fromkeys(known), key=likeness, reverse=True)
    value = names[0] if len(names) == 1 else font
    return UnknownNameError(
        f"{describe_unknown('font', value, nearest)} Install it, or open its file with load_font()."
    )
