"""The fonts on this machine. They are listed on first need, by their headers alone."""

import contextlib
import functools
import os
import sys
import unicodedata
from collections.abc import Iterator
from pathlib import Path

import uharfbuzz as hb

from glengine.text.font import Font
from glengine.text.opentype import Member, map_font_file

_EXTENSIONS = (".ttf", ".otf", ".ttc", ".otc")
# Broad, plain families that suit the default font. Simplified Chinese ones hold the most Han.
_FIRST_FALLBACKS = (
    "Noto Sans CJK SC",
    "PingFang SC",
    "Hiragino Sans GB",
    "Microsoft YaHei",
    "Segoe UI",
    "DejaVu Sans",
)


def folders() -> list[str]:
    if sys.platform == "win32":
        found = [r"%WINDIR%\Fonts", r"%LOCALAPPDATA%\Microsoft\Windows\Fonts"]
    elif sys.platform == "darwin":
        found = ["/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"]
    else:
        shared = (os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
        own = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
        found = [f"{each}/fonts" for each in ("/usr/share", *shared, own)] + ["~/.fonts"]
    return list(
        dict.fromkeys(
            os.path.normpath(os.path.expanduser(os.path.expandvars(each))) for each in found
        )
    )


@functools.cache
def _members() -> list[Member]:
    paths = [
        Path(folder, name)
        for root in folders()
        for folder, _, names in sorted(os.walk(root))
        for name in sorted(names)
        if name.lower().endswith(_EXTENSIONS)
    ]
    members = []
    for path in paths:
        with contextlib.suppress(hb.HarfBuzzError):  # A dangling link, or not ours to read.
            members += map_font_file(path)
    # macOS hides its own fonts behind a dot. LastResort has a placeholder for every character.
    return [
        each for each in members if each.family[:1] not in ("", ".") and each.family != "LastResort"
    ]


@functools.cache
def families() -> dict[str, Font]:
    """By name, in lower case."""
    groups: dict[str, list[Member]] = {}
    for member in _members():
        for name in {member.family, member.short_family or member.family}:
            groups.setdefault(name, []).append(member)
    return {
        name.casefold(): Font(name, [member.style for member in groups[name]])
        for name in sorted(groups)
    }


def fallbacks(cluster: str) -> Iterator[Font]:
    """The families that have the first character of `cluster`, the likeliest first."""
    names = (each.family for each in _ranked(_is_emoji(cluster)) if each.has(cluster[0]))
    return (families()[name.casefold()] for name in dict.fromkeys(names))


@functools.cache
def _ranked(colored: bool) -> list[Member]:
    places = {name: place for place, name in enumerate(_FIRST_FALLBACKS)}

    def rank(member: Member) -> tuple[bool, int, bool, str]:
        name = member.family
        return member.colored != colored, places.get(name, len(places)), "Sans" not in name, name

    return sorted(_members(), key=rank)


def _is_emoji(cluster: str) -> bool:
    first = cluster[0]
    if "\N{VARIATION SELECTOR-15}" in cluster:
        return False
    wide_symbol = unicodedata.category(first) == "So" and unicodedata.east_asian_width(first) == "W"
    return wide_symbol or "\U0001f1e6" <= first <= "\U0001faff" or "\ufe0f" in cluster
