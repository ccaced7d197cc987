"""The centre lines of strokes as linked chords, whole or cut into dashes."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from glengine.canvas.curves import Indices, Pieces, Points, cut_into_chords
from glengine.core.outline import CLOSE, MOVE
from glengine.core.ragged import count_off, firsts_before

END = -1  # In place of a following chord.
NO_LENGTH = 1e-7  # Pixels.
_SAME_WAY = 0.85  # The cosine between a chord and a tangent that it can take as its own.
_DASH_DETAIL = 4  # A dash can end anywhere on a curve, so it is cut as for a pen this much wider.


class Chords(NamedTuple):
    starts: Points
    ends: Points
    heads: Points
    tails: Points
    """The directions at each end, of length 1. They are a curve's own where that ends."""
    following: Indices
    """Always the next, but at the last of a subpath: there it is the first, or END."""
    is_corner: NDArray[np.bool_]
    """Whether its end is not inside a curve."""
    owners: Indices

    def lasts(self) -> Indices:
        """Of the subpaths."""
        return np.flatnonzero(self.following != np.arange(1, len(self.starts) + 1))


def link_chords(
    pieces: Pieces, reaches: NDArray[np.float64], is_blunt: NDArray[np.bool_], dashed: bool
) -> Chords | None:
    """Pieces of no length are left out, as the HTML standard asks.

    For each owner, `reaches` has half its pen's width, and `is_blunt` whether its caps are flat.
    """
    first, one, two, last, tags, owners = pieces
    is_move, closes = tags == MOVE, tags == CLOSE
    subpaths = is_move.cumsum() + closes.cumsum() - closes
    is_closed = np.zeros(subpaths[-1] + 1, np.bool_)
    is_closed[subpaths[closes]] = True
    has_length = abs(last - first) + abs(one - first) + abs(two - last) > NO_LENGTH
    if not len(kept := (has_length & ~is_move).nonzero()[0]):
        return None
    pieces, subpaths, owners = pieces.take(kept), subpaths[kept], owners[kept]
    reaches = reaches[owners]
    starts, ends, counts = cut_into_chords(pieces, reaches * _DASH_DETAIL if dashed else reaches)
    heads = tails = directions(ends - starts)
    if len(starts) > len(counts):
        # Turning the end of a short chord folds its inner side, which only a flat cap is worth.
        has_flat_caps = is_blunt[owners] & (dashed | ~is_closed[subpaths])
        starts, ends, heads, tails, counts = _true_ends(
            pieces, starts, ends, heads, counts, reaches * ~has_flat_caps
        )
    lasts = counts.cumsum() - 1
    is_corner = np.zeros(len(starts), np.bool_)
    is_corner[lasts] = True
    is_final = np.ones(len(kept), np.bool_)
    is_final[:-1] = subpaths[1:] != subpaths[:-1]
    finals = is_final.nonzero()[0]
    following = np.arange(1, len(starts) + 1)
    finals, closed = lasts[finals], is_closed[subpaths[finals]]
    following[finals] = np.where(closed, firsts_before(finals), END)
    return Chords(starts, ends, heads, tails, following, is_corner, owners.repeat(counts))


def _true_ends(
    pieces: Pieces,
    starts: Points,
    ends: Points,
    along: Points,
    counts: Indices,
    reaches: NDArray[np.float64],
) -> tuple[Points, Points, Points, Points, Indices]:
    """Make each piece start and end the way that its curve does, for its caps and miters.

    Where a chord cannot turn that far, it gets a neighbour of no length. The result is the starts,
    ends, heads, tails and counts.
    """
    afters, tangents = counts.cumsum(), np.array(pieces.tangents())
    at, ways = np.array([afters - counts, afters - 1]), directions(tangents)
    turns, is_known = ways * along[at].conjugate(), abs(tangents) > NO_LENGTH
    is_near = (turns.real > _SAME_WAY) & is_known
    is_near &= 2 * reaches * abs(turns.imag) <= abs(ends[at] - starts[at])
    heads, tails = along.copy(), along.copy()
    heads[at[0]], tails[at[1]] = np.where(is_near, ways, along[at])
    piece, end = (is_known & ~is_near).T.nonzero()
    if len(piece):
        places, points = at[end, piece] + end, np.array([pieces.first, pieces.last])[end, piece]
        starts, ends = (np.insert(each, places, points) for each in (starts, ends))
        heads, tails = (np.insert(each, places, ways[end, piece]) for each in (heads, tails))
        counts = counts + np.bincount(piece, minlength=len(counts))
    return starts, ends, heads, tails, counts


def directions(vectors: Points) -> Points:
    vectors = vectors + 1e-150  # So that one of no length has a direction too.
    return np.asarray(vectors * (1 / abs(vectors)))


def cut_into_dashes(
    chords: Chords,
    patterns: Sequence[tuple[float, ...]],
    offsets: NDArray[np.float64],
    scales: NDArray[np.float64],
) -> Chords:
    """Each owner has the lengths of its dashes and gaps, an offset, and the pixels to each."""
    starts, ends, heads, tails, following, is_corner, owners = chords
    lasts, along = chords.lasts(), ends - starts
    firsts, lengths = firsts_before(lasts), abs(along)
    afters = lengths.cumsum()
    befores = afters - lengths
    totals = afters[lasts] - befores[firsts]
    path, opens, shuts = _spans(patterns, offsets, scales, owners[lasts], totals)
    wraps_in, wraps_out = opens <= 0, shuts >= totals[path]
    opens, shuts = (each.clip(0, totals[path]) + befores[firsts[path]] for each in (opens, shuts))

    lowest = afters.searchsorted(opens + NO_LENGTH).clip(firsts[path], lasts[path])
    counts = afters.searchsorted(shuts - NO_LENGTH).clip(lowest, lasts[path]) - lowest + 1
    dash, nth = count_off(counts)
    chord = lowest[dash] + nth
    dash_lasts = counts.cumsum() - 1
    dash_firsts = dash_lasts + 1 - counts
    links = np.arange(1, len(chord) + 1)
    links[dash_lasts] = END
    # A dash that runs through the start of a closed subpath is joined there.
    opener = path.searchsorted(path)
    is_final = path.searchsorted(path, "right") == np.arange(1, len(path) + 1)
    joined = is_final & wraps_out & wraps_in[opener] & (following[lasts[path]] != END)
    links[dash_lasts[joined]] = dash_firsts[opener[joined]]
    dashes = Chords(
        *(starts[chord], ends[chord], heads[chord], tails[chord]),
        *(links, is_corner[chord], owners[chord]),
    )

    # Inside a curve, a cut lies square to the curve and not to its chord.
    inner = (~is_corner).nonzero()[0]
    heads, tails = heads.copy(), tails.copy()
    between = tails[inner] * lengths[inner + 1] + heads[inner + 1] * lengths[inner]
    tails[inner] = heads[inner + 1] = directions(between)
    for at, distances, points, ways in (
        (dash_firsts, opens, dashes.starts, dashes.heads),
        (dash_lasts, shuts, dashes.ends, dashes.tails),
    ):
        cut = chord[at]
        share = ((distances - befores[cut]) / np.maximum(lengths[cut], NO_LENGTH)).clip(0, 1)
        points[at] = starts[cut] + along[cut] * share
        ways[at] = directions(heads[cut] + (tails[cut] - heads[cut]) * share)
    return dashes


def _spans(
    patterns: Sequence[tuple[float, ...]],
    offsets: NDArray[np.float64],
    scales: NDArray[np.float64],
    owners: Indices,
    totals: NDArray[np.float64],
) -> tuple[Indices, NDArray[np.float64], NDArray[np.float64]]:
    """Each dash that meets a subpath: which one, and how far along it opens and shuts."""
    marks: list[float] = []
    places: dict[tuple[float, ...], tuple[int, int, float]] = {}
    for pattern in set(patterns) - {()}:
        places[pattern] = len(marks), len(pattern) // 2, sum(pattern)
        marks += accumulate(pattern[:-1], initial=0)
    table = np.array([places.get(pattern, (0, 0, 1)) for pattern in patterns])[owners]
    (bases, pairs), periods = table[:, :2].T.astype(np.intp), table[:, 2]
    offsets, scales = offsets[owners] % periods, scales[owners]
    path, nth = count_off(((totals / scales + offsets) // periods + 1).astype(np.intp) * pairs)
    rounds, pair = np.divmod(nth, pairs[path])
    mark, shift = bases[path] + 2 * pair, rounds * periods[path] - offsets[path]
    opens, shuts = ((np.array(marks)[mark + end] + shift) * scales[path] for end in (0, 1))
    kept = ((opens < totals[path] - NO_LENGTH) & ((shuts > 0) | (opens == 0))).nonzero()[0]
    return path[kept], opens[kept], shuts[kept]
