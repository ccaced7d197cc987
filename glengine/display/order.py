"""A flattened tree as what a renderer does: runs of quads, and layers around some of them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np

from glengine.core.columns import Column, lines_between
from glengine.core.compositing import MODES, NEEDS_BACKDROP
from glengine.display.bundles import FEWEST, MOST_NODES, Bundle, Choice
from glengine.display.children import NO_KEYS, Keys
from glengine.display.effects import is_within, key_of, lineage
from glengine.display.segments import NORMAL, Run, Segment
from glengine.display.spans import Spans
from glengine.filters.base import EDITS

if TYPE_CHECKING:
    from glengine.display.node import Node
    from glengine.display.store import Store

MAX_NESTING = 128


class Layer(NamedTuple):
    """A node with effects that is in no bundle, and what is in it."""

    key: int
    version: int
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
        self.filtered_keys = NO_KEYS
        self.needs_boxes = False  # Whether there is an effect, or a mode that reads the backdrop.
        self.is_plain = True  # Whether it would look the same drawn on a clear layer first.
        self.is_closed = True  # Whether every mask in it is beneath its top.
        self._flat = NO_KEYS
        self._styles: tuple[Any, ...] | None = None
        self._masks: list[tuple[Any, Keys]] = []
        self._filter_frames = -1, NO_KEYS

    def update(
        self, top: Node, flat: Keys, was_written: bool = False, most_nodes: int = MOST_NODES
    ) -> bool:
        """Return whether anything changed. One that is baked is told if a node in it has."""
        store, before, self._flat = top._store_table.store, self._flat, flat
        styles: tuple[Any, ...] | None = None
        if store.has_styles and self.is_baked:
            versions = {store.effects[key].version for key in store.effects.beneath(top)}
            styles = versions, store.styles.own_modes.take(top._store_row, mode="clip")
        elif store.has_styles:
            blends = store.sprites.blend.changes.version
            styles = blends, store.styles.version, key_of(top), most_nodes
        if styles == self._styles and not (styles and was_written):
            if flat is before and all(each.flatten(store) is keys for each, keys in self._masks):
                return False
            # A row that was a batch's may now be an emitter's, or the reverse.
            has_emitters = store.emitters or self.emitter_rows
            if styles is None and not has_emitters and np.array_equal(flat, before):
                return False
        self._styles, compiler = styles, _Compiler(store, top, self.is_baked, most_nodes)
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
        self.needs_boxes = bool(compiler.layer_keys or compiler.bundles) or compiler.reads_backdrop
        self.filtered_keys, self._filter_frames = _joined(compiler.filtered_keys), (-1, NO_KEYS)
        self.is_plain, self.is_closed = compiler.are_plain(items), compiler.is_closed
        self.baked_key = key_of(top) if self.is_baked else None
        return not same

    def filter_frames(self, store: Store) -> Keys:
        """The ids of the textures that its filters read."""
        if self._filter_frames[0] != (edits := EDITS.count):
            chains, frame_ids = store.effects.chains, NO_KEYS
            if chains.read_textures:
                frame_ids = chains.frame_ids(chains.rows_of(self.filtered_keys))
            self._filter_frames = edits, frame_ids
        return self._filter_frames[1]


class _Span(NamedTuple):
    start: int
    end: int
    key: int
    is_mask: bool  # If so, it is left out.
    bundle: Bundle | None  # That of the nodes in it.


class _Compiler:
    def __init__(self, store: Store, top: Node, is_baked: bool, most_nodes: int) -> None:
        self.keys: list[Keys] = []
        self.entries: list[Keys] = []
        self.batch_rows: list[int] = []
        self.layer_keys: list[int] = []
        self.bundles: list[Bundle] = []
        self.filtered_keys = [NO_KEYS]
        self.emitter_places: list[int] = []
        self.mask_flats: list[tuple[Any, Keys]] = []
        self.has_batches = self.reads_backdrop = False
        self.is_closed = True
        self._store, self._top, self._is_baked = store, top, is_baked
        self._most_nodes = most_nodes
        self._length = self._nesting = 0
        self._masks: dict[int, list[Item] | None] = {}

    def compile(self, top: Node, flat: Keys, inherits: bool) -> list[Item]:
        """Add `flat` to the order."""
        register = self._store.effects
        segment = Segment(self._store, flat, self._length, inherits or top._is_group)
        self._append(segment)
        spans, bundle = self._spans(top, segment)
        if (key := key_of(top)) in register.by_key and register[key].is_used:
            return [self._layer(segment, _Span(0, len(flat), key, False, bundle), spans)]
        return self._items(segment, 0, len(flat), spans, bundle)

    def are_plain(self, items: list[Item]) -> bool:
        return all(
            item.mode == NORMAL
            and (isinstance(item, Run) or item.is_plain or self._store.effects[item.key].isolates)
            for item in items
        )

    def _append(self, segment: Segment) -> None:
        self._length += len(segment.flat)
        self.keys.append(segment.flat)
        self.entries.append(segment.entries)
        self.has_batches |= bool(len(segment.batches))
        self.emitter_places += [segment.offset + place for place in segment.emitter_places]

    def _spans(self, top: Node, segment: Segment) -> tuple[list[_Span], Bundle | None]:
        """Those beneath `top` that are in no bundle, with the first last, and the outer bundle."""
        store, records = self._store, self._records_beneath(top)
        if not (len(records) and len(segment.flat)):
            segment.cut()
            return [], None
        found, bundles, cuts = Spans(store, segment.flat, records), {}, NO_KEYS
        left = np.arange(len(found.starts))
        if len(left) >= FEWEST and top is self._top:
            choice = Choice(store, top, segment, found, self._most_nodes)
            bundles, cuts, left = choice.bundles, choice.cuts, left[~choice.is_bundled]
            self._take_in(choice)
        segment.cut(cuts)
        columns = found.starts, found.ends, found.records["key"], found.records["is_mask"]
        values = zip(
            *(at[left].tolist() for at in columns), map(bundles.get, left.tolist()), strict=True
        )
        return [*map(_Span._make, values)][::-1], bundles.get(-1)

    def _records_beneath(self, top: Node) -> Any:
        register = self._store.effects
        if not register.by_key or top is not self._top or self._is_baked:
            return register.records_of({*register.beneath(top)} - {key_of(top)})
        # Most are in the root, and it is quicker to sift them than to walk it.
        records = register.records
        for key in register.by_key.keys() & map(key_of, lineage(top)):
            records = records[records["key"] != key]
        return records

    def _take_in(self, choice: Choice) -> None:
        self.bundles += choice.bundles.values()
        self.mask_flats += choice.mask_flats
        if choice.masks is not None:
            self._append(choice.masks)
        for bundle in choice.bundles.values():
            self.filtered_keys.append(bundle.records["key"][bundle.records["has_filters"]])
            self.is_closed &= not bundle.mask_is_loose.any()

    def _items(
        self, segment: Segment, start: int, end: int, spans: list[_Span], bundle: Bundle | None
    ) -> list[Item]:
        """`spans` has the next last, and loses those that lie in this range."""
        items: list[Item] = []
        while spans and spans[-1].start < end:
            span = spans.pop()
            items += self._runs(segment, start, span.start, bundle)
            start = span.end
            if not span.is_mask:
                items.append(self._layer(segment, span, spans))
        return items + self._runs(segment, start, end, bundle)

    def _layer(self, segment: Segment, span: _Span, spans: list[_Span]) -> Layer:
        effects = self._store.effects[span.key]
        node, mode = effects.node(), NORMAL
        self._nesting += 1
        if self._nesting > MAX_NESTING:
            raise ValueError(f"masks, filters and flattened groups may nest {MAX_NESTING} deep")
        items = self._items(segment, span.start, span.end, spans, span.bundle)
        if effects.isolates and not node._is_group:
            (run,) = items
            items, mode = [run._replace(mode=NORMAL)], run.mode
        elif effects.isolates and not (self._is_baked and node is self._top):
            mode = MODES[self._store.styles.own_modes[node._store_row]]
        mask = None if effects.mask_node is None else self._mask(effects.mask_node)
        self._nesting -= 1
        self.layer_keys.append(span.key)
        if effects.filters:
            self.filtered_keys.append(np.array([span.key]))
        plain = self.are_plain(items)
        return Layer(span.key, effects.version, items, mask, mode, plain, segment.inherits)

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

    def _runs(self, segment: Segment, start: int, end: int, bundle: Bundle | None) -> list[Item]:
        runs = segment.runs(start, end)
        self.batch_rows += [run.batch_row for run in runs if run.batch_row]
        self.reads_backdrop |= any(run.mode in NEEDS_BACKDROP for run in runs)
        return [*runs] if bundle is None else [*map(bundle.claim, runs)]


def _joined(parts: list[Keys]) -> Keys:
    return parts[0] if len(parts) == 1 else np.concatenate(parts)
