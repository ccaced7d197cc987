"""Where a line may end, by the Unicode line breaking algorithm."""

import functools
import unicodedata

_CONTEXT = 2  # Characters on each side. Only a few rules, about runs of spaces, look further.
_examples: dict[tuple[object, ...], str] = {}


def may_break(text: str, index: int) -> bool:
    """Whether a line may end just before `text[index]`."""
    pair = text[index - 1 : index + 1]
    if pair.isascii() and pair.isalnum():
        return False
    # The library takes 0.1 ms a character, so it is asked once for each pattern of classes.
    start = max(index - _CONTEXT, 0)
    return _breaks("".join(map(_example, text[start : index + _CONTEXT])))[index - start]


@functools.lru_cache(maxsize=16384)
def _example(character: str) -> str:
    """One character to stand for all those that the rules treat as they do this one."""
    from uniseg.linebreak import line_break

    kind = line_break(character)
    category = "" if kind.name == "AL" else unicodedata.category(character)
    return _examples.setdefault(
        (kind, category, unicodedata.east_asian_width(character)), character
    )


@functools.lru_cache(maxsize=4096)
def _breaks(text: str) -> tuple[bool, ...]:
    from uniseg.linebreak import line_break_breakables

    return tuple(map(bool, line_break_breakables(text)))
