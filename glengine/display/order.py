"""A flattened tree as what a renderer does: runs of quads, and layers around some of them."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from glengine.core.columns import Column, lines_between
from glengine.core.compositing import MIXABLE, MIXED, MODE_OF_BLEND, MODES, NEEDS_BACKDROP
from glengine.display.children import NO_KEYS, Keys
from glengine.display.effects import Effects, is_within, key_of

if TYPE_CHECKING:
    from glengine.display.node import Node
    from glengine.display.store import Store

NORMAL = "source-over"
MODE_SHIFT = 24  # An entry of the order is a sprite's row, with its place in MIXABLE above that.
MAX_NESTING = 128
_FEW = 256
_MODE_OF_BLEND = np.array(MODE_OF_BLEND, np.uint8)
_MIX_PLACES = np.array([MIXABLE.index(mode) if mode in MIXABLE else 0 for mode in MODES])
_FAMILIES = np.array([0 if mode in MIXABLE else index for index, mode in enumerate(MODES)])


class Run(NamedTuple):
    """One draw call: `length` places of the order from `first`, or the batch in a group row."""

    first: int
    length: int
    batch_row: int = 0
    mode: str = NORMAL
    inherits: bool = True  # A sprite that is a mask takes nothing from its parent but its place.
    of_emitters: bool = False  # Whether its places hold emitters, and not sprites.


class Layer(NamedTuple):
    """A node with effects, and what is in it."""

    key: int
    version: int
    places: range
    items: list[Item]
    mask: list[Item] | None
    mode: str  # That of the whole, if it is isolated.
    is_plain: bool  # Whether all of `items` blend normally.
    inherits: bool


Item: TypeAlias = Run | Layer


class Order:
    """`is_baked` says that the top node's own opacity and blend are applied elsewhere."""

    def __init__(self, is_baked: bool = False) -> None:
        self.is_baked = is_baked
        self.baked_key: int | None = None
        self.column = Column((0,), np.int32, 1)  # Back to front.
        self.column.allocate()
        self.items: list[Item] = []
        self.keys = NO_KEYS  # What is at each place. Masks come after the rest.
        self.sprite_rows = NO_KEYS
        self.batch_rows: list[int] = []
        self.emitter_places: list[int] = []
        self.emitter_rows: list[int] = []
        self.layer_keys: list[int] = []
        self.needs_boxes = False  # Whether there is a layer, or a mode that reads the backdrop.
        self.is_plain = True  # Whether it would look the same drawn on a clear layer first.
        self.is_closed = True  # Whether every mask in it is beneath its top.
        self._flat = NO_KEYS
        self._styles: tuple[Any, ...] | None = None
        self._masks: list[tuple[Any, Keys]] = []

    def update(self, top: Node, flat: Keys, was_written: bool = False) -> bool:
        """Return whether anything changed. One that is baked is told if a node in it has."""
        store, before, self._flat = top._store_table.store, self._flat, flat
        styles: tuple[Any, ...] | None = None
        if store.has_styles and self.is_baked:
            versions = [effects.version for effects, _ in store.effects.beneath(top)]
            styles = versions, store.styles.own_modes.item(top._store_row)
        elif store.has_styles:
            styles = store.sprites.blend.changes.version, store.styles.version, key_of(top)
        if styles == self._styles and not (styles and was_written):
            if flat is before and all(each.flatten(store) is keys for each, keys in self._masks):
                return False
            # A row that was a batch's may now be an emitter's, or the reverse.
            has_emitters = store.emitters or self.emitter_rows
            if styles is None and not has_emitters and np.array_equal(flat, before):
                return False
        self._styles, compiler = styles, _Compiler(store, top, self.is_baked)
        items = compiler.compile(top, flat, True)
        keys, entries = map(_joined, (compiler.keys, compiler.entries))
        count = len(keys)
        same = (
            styles and items == self.items and np.array_equal(self.column.array[:count, 0], entries)
        )
        if count and not same:
            self.column.make_room(count)
            self.column.array[:count, 0] = entries
            self.column.record(lines_between(0, count - 1))
        self.items, self.keys, self._masks = items, keys, compiler.mask_flats
        self.batch_rows, self.layer_keys = compiler.batch_rows, compiler.layer_keys
        self.emitter_places = compiler.emitter_places
        self.emitter_rows = (~keys[self.emitter_places]).tolist() if self.emitter_places else []
        self.sprite_rows = keys[keys >= 0] if compiler.has_batches else keys
        self.needs_boxes = bool(compiler.layer_keys) or compiler.reads_backdrop
        self.is_plain, self.is_closed = compiler.are_plain(items), compiler.is_closed
        self.baked_key = key_of(top) if self.is_baked else None
        return not same

    def filter_frames(self, store: Store) -> Keys:
        """The ids of the textures that its filters read."""
        filters = (each for key in self.layer_keys for each in store.effects[key].filters)
        return np.array(
            [texture._frame_id for each in filters for texture in each._textures], np.intp
        )


class _Span(NamedTuple):
    start: int
    minus_end: int  # So that the outer of two sorts first.
    depth: int
    effects: Effects | None  # None for a mask, which is left out.


class _Compiler:
    def __init__(self, store: Store, top: Node, is_baked: bool) -> None:
        self.keys: list[Keys] = []
        self.entries: list[Keys] = []
        self.batch_rows: list[int] = []
        self.layer_keys: list[int] = []
        self.emitter_places: list[int] = []
        self.mask_flats: list[tuple[Any, Keys]] = []
        self.has_batches = self.reads_backdrop = False
        self.is_closed = True
        self._store, self._top, self._is_baked = store, top, is_baked
        self._length = self._nesting = 0
        self._masks: dict[int, list[Item] | None] = {}

    def compile(self, top: Node, flat: Keys, inherits: bool) -> list[Item]:
        """Add `flat` to the order."""
        segment = _Segment(self._store, flat, self._length, inherits or top._is_group)
        self._length += len(flat)
        self.keys.append(flat)
        self.entries.append(segment.entries)
        self.has_batches |= segment.has_batches
        self.emitter_places += [segment.offset + place for place in segment.emitter_places]
        spans = sorted(self._spans(top, flat), key=lambda span: span[:3], reverse=True)
        return self._items(segment, 0, len(flat), spans, True)

    def are_plain(self, items: list[Item]) -> bool:
        return all(
            item.mode == NORMAL
            and (isinstance(item, Run) or item.is_plain or self._store.effects[item.key].isolates)
            for item in items
        )

    def _spans(self, top: Node, flat: Keys) -> list[_Span]:
        spans, store, places = [], self._store, None
        for effects, depth in store.effects.beneath(top):
            if not depth:
                spans += [_Span(0, -len(flat), -1, effects)] * effects.is_used
                continue
            children = getattr(node := effects.node(), "_tree_children", None)
            keys = [node._store_row] if children is None else children.drawn
            if not len(keys):
                continue
            if places is None:
                places = _places_in(flat, store)
            if (start := places(keys[0])) < 0:
                continue
            if effects.users:
                spans.append(_Span(start, -start - len(keys), 2 * depth, None))
            elif children is None or children.stand_in is None:
                spans.append(_Span(start, -start - len(keys), 2 * depth + 1, effects))
        return spans

    def _items(
        self, segment: _Segment, start: int, end: int, spans: list[_Span], outermost: bool = False
    ) -> list[Item]:
        """`spans` has the next last, and loses those that lie in this range."""
        items: list[Item] = []
        while spans and (spans[-1].start < end or outermost):
            first, minus_end, depth, effects = spans.pop()
            items += self._runs(segment, start, first)
            start = -minus_end
            if effects is None:
                while spans and spans[-1].start < start:
                    spans.pop()
            else:
                items.append(self._layer(segment, first, start, spans, effects, depth < 0))
        return items + self._runs(segment, start, end)

    def _layer(
        self,
        segment: _Segment,
        start: int,
        end: int,
        spans: list[_Span],
        effects: Effects,
        is_top: bool,
    ) -> Layer:
        node, mode = effects.node(), NORMAL
        self._nesting += 1
        if self._nesting > MAX_NESTING:
            raise ValueError(f"masks, filters and flattened groups may nest {MAX_NESTING} deep")
        items = self._items(segment, start, end, spans)
        if effects.isolates and not node._is_group:
            (run,) = items
            items, mode = [run._replace(mode=NORMAL)], run.mode
        elif effects.isolates and not (is_top and self._is_baked and node is self._top):
            mode = MODES[self._store.styles.own_modes[node._store_row]]
        mask = None if effects.mask_node is None else self._mask(effects.mask_node)
        self._nesting -= 1
        self.layer_keys.append(key := key_of(node))
        places, plain = range(segment.offset + start, segment.offset + end), self.are_plain(items)
        return Layer(key, effects.version, places, items, mask, mode, plain, segment.inherits)

    def _mask(self, mask: Node) -> list[Item]:
        if id(mask) not in self._masks:
            self._masks[id(mask)] = None
            self.is_closed &= is_within(mask, self._top)
            children = getattr(mask, "_tree_children", None)
            flat = (
                np.array([mask._store_row]) if children is None else children.flatten(self._store)
            )
            if children is not None:
                self.mask_flats.append((children, flat))
            self._masks[id(mask)] = self.compile(mask, flat, False)
        if (items := self._masks[id(mask)]) is None:
            raise ValueError(f"{mask!r} is a mask, and something in it is masked by it")
        return items

    def _runs(self, segment: _Segment, start: int, end: int) -> list[Item]:
        runs = segment.runs(start, end)
        self.batch_rows += [run.batch_row for run in runs if run.batch_row]
        self.reads_backdrop |= any(run.mode in NEEDS_BACKDROP for run in runs)
        return [*runs]


class _Segment:
    """One flat order, and the places where a new draw call must begin."""

    def __init__(self, store: Store, flat: Keys, offset: int, inherits: bool) -> None:
        self.offset, self.inherits, self._flat = offset, inherits, flat
        self.entries = flat
        self._modes: NDArray[np.uint8] | None = None
        batches = (flat < 0).nonzero()[0] if store.batches or store.emitters else NO_KEYS
        self.has_batches = bool(len(batches))
        cuts = [batches, batches + 1]
        self._emitters, self.emitter_places = store.emitters, list[int]()
        if store.emitters:  # Neighbours stay in one run.
            emits = np.array([~key in store.emitters for key in flat[batches].tolist()], np.bool_)
            emitters, others = batches[emits], batches[~emits]
            self.emitter_places = emitters.tolist()
            cuts = [others, others + 1, np.setxor1d(emitters, emitters + 1, assume_unique=True)]
        if self.has_batches:
            self.entries = flat.clip(min=0)
        if store.sprites.blend.allocated or store.groups.blend.allocated:
            parents = store.sprites.parent.array[:, 0].take(self.entries)
            parents[batches] = ~flat[batches]
            own = store.sprites.blend.array[:, 0].take(self.entries)
            passed = store.styles.passed_modes.take(parents, mode="clip") * inherits
            self._modes = modes = np.where(own, _MODE_OF_BLEND.take(own), passed)
            self._changes: list[int] = (np.flatnonzero(modes[1:] != modes[:-1]) + 1).tolist()
            if self._changes:
                families = _FAMILIES.take(modes)
                cuts.append(np.flatnonzero(families[1:] != families[:-1]) + 1)
                self.entries = self.entries | _MIX_PLACES.take(modes) << MODE_SHIFT
        self._cuts: list[int] = sorted(np.concatenate(cuts).tolist())

    def runs(self, start: int, end: int) -> list[Run]:
        runs = []
        while start < end:
            later = bisect_right(self._cuts, start)
            stop = min(self._cuts[later], end) if later < len(self._cuts) else end
            mode, key = NORMAL, self._flat.item(start)
            if self._modes is not None:
                mixed = bisect_right(self._changes, start) != bisect_right(self._changes, stop - 1)
                mode = MIXED if mixed else MODES[self._modes.item(start)]
            emits = ~key in self._emitters
            row = 0 if emits else max(~key, 0)
            runs.append(Run(self.offset + start, stop - start, row, mode, self.inherits, emits))
            start = stop
        return runs


def _places_in(flat: Keys, store: Store) -> Callable[[int], int]:
    """Finds a key, or gives -1."""
    if len(flat) < _FEW:
        by_key = {key: place for place, key in enumerate(flat.tolist())}
        return lambda key: by_key.get(key, -1)
    places = np.full(store.sprites.used + store.groups.used, -1)
    places[flat] = np.arange(len(flat))
    return places.item


def _joined(parts: list[Keys]) -> Keys:
    return parts[0] if len(parts) == 1 else np.concatenate(parts)
