"""Finds the animations in an atlas that names only its frames."""

import re
from collections import defaultdict
from collections.abc import Iterable

DEFAULT_ANIMATION = "default"

# "@2x" or an extension may follow the number, and Flash adds " instance 1" to a bitmap's file name.
_EXTENSION = r"\.(?i:png|jpe?g|gif|bmp|tga|tiff?|webp|psd|svg|ase|aseprite)(?: instance \d+)?"
_FILE_SUFFIX = re.compile(rf"(?:@\d[xX](?:{_EXTENSION})?|{_EXTENSION})$")
_DIGITS = "0123456789"
_SEPARATORS = " _-./\\(#:"
_ADOBE_DIGITS = 4
_MOST_DIGITS = 30


def natural_key(name: str) -> tuple[str, str]:
    """Sorts `walk2` before `walk10`, in any letter case."""
    return re.sub("[0-9]+", lambda run: run[0].zfill(_MOST_DIGITS), name.casefold()), name


def final_number(name: str) -> tuple[str, str]:
    """The text before the number that ends a name, and its digits, of which there may be none."""
    bare = _FILE_SUFFIX.sub("", name).removesuffix(")")
    stem = bare.rstrip(_DIGITS)
    return (stem, bare[len(stem) :]) if len(bare) - len(stem) <= _MOST_DIGITS else (bare, "")


def group_by_numbering(names: Iterable[str]) -> dict[str, list[str]]:
    """Group names that differ only in a final number, in the order of those numbers.

    `walk_2` and `walk_10` make `walk`. Adobe appends four digits with no separator, so `run20000`
    and `run20001` make `run2`. A name with no number is in no group.
    """
    numbered = {name: parts for name in names if (parts := final_number(name))[1]}

    # Adobe counts from 0000. Without that sign, five digits are just a well-padded number.
    adobe_stems = {
        stem for stem, digits in numbered.values() if digits.endswith("0000") and int(digits)
    }
    # So is 10000 in a series that has 9999, or a number too short to hold Adobe's counter.
    adobe_stems -= {
        stem
        for stem, digits in numbered.values()
        if len(digits) < _ADOBE_DIGITS or digits.endswith("9999")
    }
    groups: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
    for name, (stem, digits) in numbered.items():
        if stem in adobe_stems or stem.endswith(" instance "):
            stem, digits = stem + digits[:-_ADOBE_DIGITS], digits[-_ADOBE_DIGITS:]
        groups[stem].append((int(digits), name))

    animations: dict[str, list[str]] = {}
    for stem, members in groups.items():
        title = stem.rstrip(_SEPARATORS) or DEFAULT_ANIMATION
        if title in animations or (title != stem and title in groups):
            title = stem
        animations[title] = [name for _, name in sorted(members)]
    return animations
