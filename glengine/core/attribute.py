"""The type of a property that a function makes."""

from typing import Protocol, Self, TypeVar, overload

_Value = TypeVar("_Value")


class Attribute(Protocol[_Value]):
    @overload
    def __get__(self, holder: None, owner: type, /) -> Self: ...
    @overload
    def __get__(self, holder: object, owner: type | None = None, /) -> _Value: ...
    def __set__(self, holder: object, value: _Value, /) -> None: ...
