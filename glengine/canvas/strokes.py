"""The outlines of strokes, to be filled by the nonzero rule. All are made together."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from glengine.canvas.chords import END, NO_LENGTH, Chords, cut_into_dashes, link_chords
from glengine.canvas.curves import SAG, Edges, Pieces, Points, step_counts
from glengine.canvas.recording import MITER, ROUND, SQUARE, Pen
from glengine.core.affine import Affine
from glengine.core.ragged import count_off, firsts_before

_GENTLE = 0.9  # The cosine of a turn between two chords of one curve.
_MOST_FAN_STEPS = 512  # To a radian.


class _Nibs(NamedTuple):
    """The pen of each owner."""

    reaches: NDArray[np.float64]  # Half the width, in pixels.
    caps: NDArray[np.float64]
    joins: NDArray[np.float64]
    miter_limits: NDArray[np.float64]


def stroke(pieces: Pieces, pens: Sequence[Pen], spaces: Affine) -> Iterator[Edges]:
    """`pens` and `spaces` go by owner. A space takes the pen's units to pixels."""
    widths, caps, joins, limits, offsets, patterns = zip(*pens, strict=True)
    numbers = np.fromiter(chain(widths, caps, joins, limits, offsets), float).reshape(5, -1)
    # Any transform is a turn and a scale, which keep a pen round, and then z + squash * conj(z).
    turning, mirroring = spaces.x_axis - 1j * spaces.y_axis, spaces.x_axis + 1j * spaces.y_axis
    scales = np.maximum(abs(turning), abs(mirroring)).clip(min=1e-100) / 2
    squashes = turning * mirroring / (4 * scales * scales)
    if is_squashed := abs(squashes).max() > 1e-9:
        squash = squashes[pieces.owners]
        gain = 1 / np.maximum(1 - abs(squash) ** 2, 1e-15)
        first, one, two, last = ((at - squash * at.conjugate()) * gain for at in pieces[:4])
        pieces = Pieces(first, one, two, last, pieces.tags, pieces.owners)
    nibs = _Nibs(numbers[0] * scales / 2, numbers[1], numbers[2], numbers[3])

    groups, is_blunt = [(pieces, False)], nibs.caps != ROUND
    if any(patterns):
        is_dashed = np.fromiter(map(bool, patterns), np.bool_)[pieces.owners]
        groups = [(pieces.take((is_dashed == each).nonzero()[0]), each) for each in (False, True)]
    for group, dashed in groups:
        if (
            len(group.tags)
            and (chords := link_chords(group, nibs.reaches, is_blunt, dashed)) is not None
        ):
            if dashed:
                chords = cut_into_dashes(chords, patterns, numbers[4], scales)
            for starts, ends, owners in _outline(chords, nibs) if len(chords.starts) else ():
                if is_squashed:
                    starts, ends = (at + squashes[owners] * at.conjugate() for at in (starts, ends))
                yield Edges(starts, ends, owners)


def _outline(chords: Chords, nibs: _Nibs) -> Iterator[Edges]:
    """Go down one side of each chord and up the other. A cap is then a join that turns back."""
    starts, ends, heads, tails, following, is_corner, owners = chords
    count, both = len(starts), np.concatenate
    forth = np.arange(count)
    is_linked = following != END
    back = both([forth, [0]])  # An END writes to the spare place.
    back[following] = forth + count
    onward = both([np.where(is_linked, following, forth + count), back[:-1]])
    is_cap = both([~is_linked, onward[count:] < count])
    is_corner = both([is_corner, is_corner[onward[count:] - count]]) | is_cap
    lengths = abs(ends - starts)
    joints, arriving = both([ends, starts]), both([tails, -heads])
    leaving = both([heads, -tails])[onward]
    owners, lengths = both([owners, owners]), both([lengths, lengths])
    reaches = nibs.reaches[owners]

    # Most joints are one point, where the two sides meet.
    turns = leaving * arriving.conjugate()
    cos, sin = turns.real, turns.imag
    stretch = 1 / np.maximum(1 + cos, 1e-12)  # Half the square of a miter's length in widths.
    trims = reaches * sin * stretch
    is_inner = (sin > 1e-9) & ~is_cap
    fits = 2 * trims <= np.minimum(lengths, lengths[onward])
    meets = np.where(is_inner, fits, reaches * (stretch - 0.5) < SAG) & (cos > -0.999999) & ~is_cap
    tos = joints + (1j * reaches - trims) * arriving
    if len(rest := (~meets).nonzero()[0]):
        owner, cap, inner, corner = owners[rest], is_cap[rest], is_inner[rest], is_corner[rest]
        styles = np.where(cap, nibs.caps[owner], np.where(corner, nibs.joins[owner], ROUND))
        limits = np.minimum(nibs.miter_limits[owner], 1e6)
        meets = (styles == MITER) & ~inner & (2 * stretch[rest] <= limits * limits)
        folds = inner & ~corner & (cos[rest] > _GENTLE) & (nibs.caps[owner] != ROUND)
        if folds.any():
            meets |= folds & ~_is_loop(chords)[rest % count]
        rest, styles, inner = rest[~meets], styles[~meets], inner[~meets]
    froms = tos.copy()
    if len(rest):
        reach, centres = reaches[rest], joints[rest]
        centres += (styles == SQUARE) * reach * arriving[rest]
        radii = 1j * reach * arriving[rest]
        tos[rest], froms[rest] = centres + radii, centres + 1j * reach * leaving[rest]
        angles = np.where(is_cap[rest], math.pi, abs(np.arctan2(sin[rest], cos[rest])))
        sweeps = angles * (styles == ROUND)
        joint, *sides = _fans(centres, tos[rest], froms[rest], sweeps, inner)
        yield Edges(sides[0], sides[1], owners[rest][joint])
    yield Edges(froms, tos[onward], owners)


def _is_loop(chords: Chords) -> NDArray[np.bool_]:
    """For each chord, whether its subpath ends where it began.

    The inner side of a curve that is tighter than the pen folds over, as in a browser. That keeps
    its ends square, but would leave a hole in a loop.
    """
    lasts = chords.lasts()
    firsts = firsts_before(lasts)
    loops = abs(chords.ends[lasts] - chords.starts[firsts]) < NO_LENGTH
    return np.asarray(loops.repeat(lasts + 1 - firsts))


def _fans(
    centres: Points,
    firsts: Points,
    lasts: Points,
    sweeps: NDArray[np.float64],
    is_inner: NDArray[np.bool_],
) -> tuple[NDArray[np.intp], Points, Points]:
    """Edges from each first to its last: around the centre or, on an inner side, through it."""
    radii = firsts - centres
    wanted = sweeps * np.sqrt(abs(radii) / (8 * SAG)).clip(1.5, _MOST_FAN_STEPS)
    counts = np.where(is_inner, 2, step_counts(wanted))
    joint, nth = count_off(counts)
    turn = sweeps / counts
    radii *= (1 + turn * turn / 12) * ~is_inner
    starts, afters = centres[joint], counts.cumsum()
    if sweeps.any():
        starts += radii[joint] * np.exp(-1j * (nth * turn[joint]))
    starts[afters - counts] = firsts
    ends = np.empty_like(starts)
    ends[:-1] = starts[1:]
    ends[afters - 1] = lasts
    return joint, starts, ends
