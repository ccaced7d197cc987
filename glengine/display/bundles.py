"""Nodes whose effects are simple enough to be drawn together, as arrays.

Such a node holds only sprites, in modes that share a draw call, and needs nothing from the picture
behind it. All those that are directly in one layer, or in none, form a bundle.
"""

from __future__ import annotations

from bisect import bisect_left
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from glengine.core.compositing import MODES, NEEDS_BACKDROP
from glengine.core.fit import View
from glengine.core.ragged import ranges
from glengine.display.children import NO_KEYS, Keys
from glengine.display.effects import is_within
from glengine.display.segments import FAMILIES, MIX_PLACES, Run, Segment
from glengine.display.spans import Spans

if TYPE_CHECKING:
    from glengine.display.node import Node
    from glengine.display.store import Store

FEWEST = 4  # Fewer nodes are as quick one by one.
_MOST_QUADS = 2000  # In a node, or between two. More are worth a draw call of their own.
MOST_NODES = 8  # Nested in one, itself included.
_LARGEST_SHEET = 8192  # Pixels a side.
_DEEPEST = 32
_READS_BACKDROP = np.array([mode in NEEDS_BACKDROP for mode in MODES])


def most_nodes_in(view: View) -> int:
    """How many may be nested in one. Each may fill the view, and they must all fit on a sheet."""
    side = max(view.pixels.width, view.pixels.height, 1)
    return min(int((_LARGEST_SHEET / side) ** 2), MOST_NODES)


class Bundle:
    """Each array has a row for a node, in the order of drawing, with the outer of two first."""

    def __init__(self, choice: Choice, chosen: Keys) -> None:
        spans, shown = choice.spans, ~choice.spans.records["is_mask"][chosen]
        self._hidden = ranges(spans.starts[chosen[~shown]], spans.ends[chosen[~shown]])
        self._all_starts: list[int] = spans.starts[chosen].tolist()
        self._runs: list[Run] = []
        chosen = chosen[shown]
        self.records = spans.records.take(chosen)
        """The register's."""
        self.has_node_masks = bool(np.count_nonzero(self.records["has_node_mask"]))
        self.has_rect_masks = bool(np.count_nonzero(self.records["has_rect_mask"]))
        self.starts, self.ends = spans.starts[chosen], spans.ends[chosen]
        self.mixes, self.is_plain = MIX_PLACES.take(choice.modes[chosen]), choice.is_plain[chosen]
        self.mask_starts, self.mask_ends = choice.mask_starts[chosen], choice.mask_ends[chosen]
        self.mask_is_loose, self.mask_is_sprite = choice.mask_kinds[:, chosen]
        local = np.full(len(spans.starts) + 1, -1)
        local[chosen] = np.arange(len(chosen))
        self.parents = local.take(spans.parents[chosen])
        """The nearest of these around each, or -1."""
        levels = spans.levels[chosen] - spans.levels[chosen[0]]
        self.nested = [(levels == level).nonzero()[0] for level in range(1, levels.max() + 1)]
        """Those that are inside one other, those inside two, and so on."""
        self.quads: Any = None  # For a renderer, to keep what it has worked out from these.

    def claim(self, run: Run) -> Run:
        """The run, marked if any of these nodes is in it."""
        starts = self._all_starts
        if bisect_left(starts, run.first) == bisect_left(starts, run.first + run.length):
            return run
        self._runs.append(run)
        return run._replace(bundle=self)

    @cached_property
    def members(self) -> tuple[Keys, Keys]:
        """The places that its runs draw, and the innermost node around each, or -1."""
        firsts, lengths = np.array([run[:2] for run in self._runs]).T
        places = ranges(firsts, firsts + lengths)
        if len(self._hidden):
            places = np.delete(places, places.searchsorted(self._hidden))
        owners = np.full(len(places), -1)
        for level in ((self.parents < 0).nonzero()[0], *self.nested):
            starts, ends = (places.searchsorted(at[level]) for at in (self.starts, self.ends))
            owners[ranges(starts, ends)] = level.repeat(ends - starts)
        return places, owners


class Choice:
    """Sorts the spans of an order's first segment into bundles, and those left to be layers."""

    def __init__(
        self, store: Store, top: Node, segment: Segment, spans: Spans, most_nodes: int
    ) -> None:
        self.spans, self._store, self._segment = spans, store, segment
        count, records = len(spans.starts), spans.records
        self.modes = np.zeros(count, np.uint8)  # That of each whole, if it is isolated.
        self.is_plain = np.ones(count, np.bool_)  # Whether it, and all in it, blends normally.
        self.mask_starts = self.mask_ends = np.zeros(count, np.intp)
        self.mask_kinds = np.zeros((2, count), np.bool_)
        self.masks: Segment | None = None  # The bundles' masks, to follow `segment` in the order.
        self.mask_flats: list[tuple[Any, Keys]] = []
        self.bundles: dict[int, Bundle] = {}  # By the span that they are in, or -1.
        self.cuts = NO_KEYS

        fits = self._fit_alone(most_nodes)
        if len(masked := (fits & records["has_node_mask"] & ~records["is_mask"]).nonzero()[0]):
            fits[masked] = self._gather_masks(top, masked)
        fits &= ~spans.surround(~fits | (FAMILIES.take(self.modes) > 0))
        is_root = fits & ~np.append(fits, False).take(spans.parents)
        roots = np.maximum.accumulate(is_root * np.arange(count))
        hosts = spans.parents.take(roots) + 1
        counts = np.bincount(hosts, fits & ~records["is_mask"])
        self.is_bundled: NDArray[np.bool_] = fits & (counts.take(hosts) >= FEWEST)
        if not len(bundled := self.is_bundled.nonzero()[0]):
            self.masks, self.mask_flats = None, []
            return
        by_host = bundled[hosts[bundled].argsort(kind="stable")]
        for chosen in np.split(by_host, np.diff(hosts[by_host]).nonzero()[0] + 1):
            self.bundles[hosts.item(chosen[0]) - 1] = Bundle(self, chosen)
        self._show_outer_modes()
        self._cut_long_gaps((is_root & self.is_bundled).nonzero()[0])

    def _fit_alone(self, most_nodes: int) -> NDArray[np.bool_]:
        """Whether each could be bundled, leaving aside its mask and the nodes in it."""
        spans, segment, records = self.spans, self._segment, self.spans.records
        keys, isolates = records["key"], records["isolates"] & ~records["is_mask"]
        fits = (spans.ends - spans.starts <= _MOST_QUADS) & (spans.levels < _DEEPEST)
        fits &= spans.nexts - np.arange(len(keys)) <= most_nodes
        is_odd = spans.hold(segment.unmixable_places())
        if segment.modes is None:
            return np.asarray(fits & ~is_odd)
        own = self._store.styles.own_modes.take(~keys, mode="clip")
        self.modes = np.where(keys < 0, own, segment.modes[spans.starts]) * isolates
        is_normal = self.modes == 0
        self.is_plain = is_normal & ~spans.hold(segment.modes.nonzero()[0])
        self.is_plain &= ~spans.surround(~is_normal)
        fits &= (~is_odd | (isolates & (keys >= 0))) & ~_READS_BACKDROP.take(self.modes)
        # What is masked and does not blend normally is mixed with a copy of the backdrop.
        is_masked = (records["has_node_mask"] | records["has_rect_mask"]) & ~records["is_mask"]
        return np.asarray(fits & (~is_masked | self.is_plain | (isolates & is_normal)))

    def _gather_masks(self, top: Node, masked: Keys) -> NDArray[np.bool_]:
        """List the quads of these spans' masks. Return whether each mask is only plain quads."""
        store, keys, lengths = self._store, list[int](), list[int]()
        masks = [
            node._node_effects.mask
            for node in store.effects.nodes(self.spans.records["key"][masked])
        ]
        for mask in masks:
            length = -1
            is_placed = mask._tree_parent is None or is_within(mask, top)
            if not is_placed or mask._node_effects.is_used:
                pass
            elif not mask._is_group:
                keys.append(mask._store_row)
                length = 1
            elif len(store.effects.beneath(mask)) == 1:
                flat = mask._tree_children.flatten(store)
                if len(flat) <= _MOST_QUADS:
                    self.mask_flats.append((mask._tree_children, flat))
                    keys += flat.tolist()
                    length = len(flat)
            lengths.append(length)
        is_group = np.array([mask._is_group for mask in masks])
        self.mask_kinds[:, masked] = [mask._tree_parent is None for mask in masks], ~is_group
        counts, offset = np.maximum(lengths, 0), len(self._segment.flat)
        self.masks = Segment(store, np.array(keys, np.intp), offset, is_group.repeat(counts))
        ends, odd = counts.cumsum(), self.masks.unmixable_places()
        self.mask_starts, self.mask_ends = np.zeros((2, len(self.modes)), np.intp)
        self.mask_starts[masked], self.mask_ends[masked] = offset + ends - counts, offset + ends
        is_odd = odd.searchsorted(ends) > odd.searchsorted(ends - counts)
        return np.asarray((counts == lengths) & ~is_odd)

    def _show_outer_modes(self) -> None:
        """Give each place the mode in which it reaches the target, as that decides the runs."""
        if (modes := self._segment.modes) is None:
            return
        spans, records = self.spans, self.spans.records
        wholes = (self.is_bundled & (records["isolates"] | records["is_mask"])).nonzero()[0]
        ends = spans.ends[wholes]
        is_outermost = np.append(0, np.maximum.accumulate(ends))[:-1] <= spans.starts[wholes]
        starts, ends = spans.starts[wholes[is_outermost]], ends[is_outermost]
        modes[ranges(starts, ends)] = self.modes[wholes[is_outermost]].repeat(ends - starts)

    def _cut_long_gaps(self, roots: Keys) -> None:
        if (length := len(self._segment.flat)) > _MOST_QUADS:
            starts = np.append(0, self.spans.ends[roots])
            ends = np.append(self.spans.starts[roots], length)
            is_long = ends - starts > _MOST_QUADS
            self.cuts = np.append(starts[is_long], ends[is_long])
