"""Dicts by name: one that is filled beforehand, and one that fills as it is used."""

from __future__ import annotations

from collections.abc import (
    Callable,
    ItemsView,
    Iterator,
    KeysView,
    Mapping,
    MutableMapping,
    ValuesView,
)
from functools import cached_property
from typing import Any, Self, TypeVar

from glengine.core.errors import unknown_name

_Value = TypeVar("_Value")


class Named(dict[str, _Value]):
    """A dict that answers a missing name with the nearest one."""

    kind = "name"

    @classmethod
    def of(cls, kind: str, values: Mapping[str, _Value]) -> Named[_Value]:
        named = cls(values)
        named.kind = kind
        return named

    def __missing__(self, name: str) -> _Value:
        raise unknown_name(self.kind, name, self)


class _Values(ValuesView[_Value]):
    _mapping: Deferred[_Value]

    def __reversed__(self) -> Iterator[_Value]:
        return (self._mapping[name] for name in reversed(self._mapping))


class _Items(ItemsView[str, _Value]):
    _mapping: Deferred[_Value]

    def __reversed__(self) -> Iterator[tuple[str, _Value]]:
        return ((name, self._mapping[name]) for name in reversed(self._mapping))


class Deferred(MutableMapping[str, _Value]):
    """Acts as a `Named`. `plan()` gives a recipe for each name, and `make(recipe)` its value."""

    def __init__(
        self, kind: str, plan: Callable[[], dict[str, Any]], make: Callable[[Any], _Value]
    ) -> None:
        self.kind, self._plan, self._make = kind, plan, make
        self._made: dict[str, _Value] = {}

    @cached_property
    def _recipes(self) -> dict[str, Any]:
        return self._plan()

    def __getitem__(self, name: str) -> _Value:
        if name in self._made:
            return self._made[name]
        if name not in self._recipes:
            raise unknown_name(self.kind, name, self)
        # If two threads make it at once, both get the first.
        return self._made.setdefault(name, self._make(self._recipes[name]))

    def __setitem__(self, name: str, value: _Value) -> None:
        self._made[name], self._recipes[name] = value, None

    def __delitem__(self, name: str) -> None:
        del self._recipes[name]
        self._made.pop(name, None)

    def __contains__(self, name: object) -> bool:
        return name in self._recipes

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self._recipes else default  # No search for a near name.

    def __iter__(self) -> Iterator[str]:
        return iter(self._recipes)

    def __reversed__(self) -> Iterator[str]:
        return reversed(self._recipes)

    def __len__(self) -> int:
        return len(self._recipes)

    def keys(self) -> KeysView[str]:
        return self._recipes.keys()

    def values(self) -> ValuesView[_Value]:
        return _Values(self)

    def items(self) -> ItemsView[str, _Value]:
        return _Items(self)

    def popitem(self) -> tuple[str, _Value]:
        """The last, as from a dict."""
        for name in reversed(self):
            return name, self.pop(name)
        raise KeyError(f"there is no {self.kind} left")

    def clear(self) -> None:
        self._recipes.clear()
        self._made.clear()

    def __ior__(self, other: Mapping[str, _Value]) -> Self:
        self.update(other)
        return self

    def __or__(self, other: Mapping[str, _Value]) -> dict[str, _Value]:
        return {**self, **other}

    def __ror__(self, other: Mapping[str, _Value]) -> dict[str, _Value]:
        return {**other, **self}

    def __repr__(self) -> str:
        return repr(self.copy())

    def __reduce__(self) -> tuple[Any, ...]:
        return Named.of, (self.kind, self.copy())

    def copy(self) -> dict[str, _Value]:
        return dict(self)
