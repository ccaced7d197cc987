"""Cuts a line into the pieces that are shaped alone: by cluster, by script and by direction."""

import functools
import itertools
import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from glengine.text.font import Face

_MAYBE_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc"
    "\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_PLAIN_KINDS = frozenset(("Lu", "Ll", "Lo", "Nd", "Zs", "Po", "Ps", "Pi", "Pd"))
# The library predates isolates, and embeddings are the nearest thing that it knows.
_ISOLATES = str.maketrans("\u2066\u2067\u2068\u2069", "\u202a\u202b\u200b\u202c")


class Run(NamedTuple):
    start: int
    text: str
    face: Face
    level: int
    """The depth of nested directions. Odd is right to left."""


def cluster_starts(text: str) -> list[int]:
    """Where each character as a reader sees it begins: a letter with its marks, or one emoji."""
    if text.isascii() or _PLAIN_KINDS.issuperset(map(unicodedata.category, text)):
        return list(range(len(text)))
    import uharfbuzz as hb

    # With no font to make ligatures, HarfBuzz's clusters are just those.
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.direction, buffer.invisible_glyph = "ltr", 1
    hb.shape(hb.Font(hb.Face(b"")), buffer)
    return sorted({0, *(info.cluster for info in buffer.glyph_infos)})


def starts_cluster(text: str, index: int, known: int) -> bool:
    """Whether one begins at `index`, given that one begins at `known`."""
    kind = unicodedata.category(text[index])
    if kind in _PLAIN_KINDS and text[index - 1] != "\N{ZERO WIDTH JOINER}":
        return True
    return kind[0] != "M" and index - known in cluster_starts(text[known : index + 1])


def has_right_to_left(text: str) -> bool:
    """Whether it may have."""
    return not text.isascii() and _MAYBE_RIGHT_TO_LEFT.search(text) is not None


def clusters(text: str) -> list[tuple[int, str]]:
    bounds = itertools.pairwise([*cluster_starts(text), len(text)])
    return [(start, text[start:end]) for start, end in bounds]


def starts_right_to_left(text: str) -> bool:
    if not has_right_to_left(text):
        return False
    kinds = map(unicodedata.bidirectional, text)
    return next((kind != "L" for kind in kinds if kind in ("L", "R", "AL")), False)


def split_runs(text: str, rtl: bool, face_for: Callable[[str], Face]) -> list[Run]:
    """The runs of a line from left to right. `rtl` is the direction of its paragraph."""
    levels = _levels(text, rtl)
    heads: list[tuple[int, Face, int]] = []
    run_script = None
    for start, cluster in clusters(text):
        face, level, script = face_for(cluster), levels[start], _script(cluster[0])
        same_script = script == run_script or not (script and run_script)
        if heads and same_script and heads[-1][1] is face and heads[-1][2] == level:
            run_script = run_script or script
        else:
            heads.append((start, face, level))
            run_script = script
    ends = [head[0] for head in heads[1:]] + [len(text)]
    runs = [
        Run(start, text[start:end], face, level)
        for (start, face, level), end in zip(heads, ends, strict=False)
    ]
    for depth in range(max(levels, default=0), 0, -1):
        runs = _reversed_from(depth, runs)
    return runs


def _reversed_from(depth: int, runs: list[Run]) -> list[Run]:
    groups = itertools.groupby(runs, lambda run: run.level >= depth)
    return [run for deep, group in groups for run in list(group)[:: -1 if deep else 1]]


@functools.lru_cache(maxsize=16384)
def _script(character: str) -> str | None:
    """None for digits, punctuation and all else that scripts share."""
    import uharfbuzz as hb

    buffer = hb.Buffer()
    buffer.add_str(character)
    buffer.guess_segment_properties()
    return buffer.script or None


def _levels(text: str, rtl: bool) -> list[int]:
    if not (rtl or has_right_to_left(text)):
        return [0] * len(text)
    kinds = [unicodedata.bidirectional(each) or "L" for each in text.translate(_ISOLATES)]
    from bidi import algorithm

    entries = [{"level": int(rtl), "type": kind, "orig": kind} for kind in kinds]
    storage = algorithm.get_empty_storage()
    storage.update(base_level=int(rtl), base_dir="R" if rtl else "L", chars=list(entries))
    algorithm.explicit_embed_and_overrides(storage, False)
    algorithm.resolve_weak_types(storage, False)
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    # Joiners and controls were taken out. They go with what precedes them.
    resolved = {id(entry): entry["level"] for entry in storage["chars"]}
    levels = [int(rtl)]
    for entry in entries:
        levels.append(resolved.get(id(entry), levels[-1]))
    return levels[1:]
