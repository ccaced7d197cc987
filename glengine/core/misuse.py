"""Errors for the habits that people bring from other engines, which would otherwise do nothing."""

import inspect
from collections.abc import Callable
from types import FunctionType, MethodType
from typing import Any, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])
# An `async def` is refused later, with a better reason.
_EXEMPT = inspect.CO_VARARGS | inspect.CO_COROUTINE


class _GuardedMethod:
    def __init__(self, function: Any, remedy: str) -> None:
        self._function, self._remedy, self.__doc__ = function, remedy, function.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        return self._function if instance is None else MethodType(self._function, instance)

    def __set__(self, instance: object, value: object) -> None:
        raise AttributeError(f"{self._function.__name__} is a method; {self._remedy}")


def not_assignable(remedy: str) -> Callable[[_Function], _Function]:
    """For a method whose name reads like a setting."""

    def guard(function: _Function) -> _Function:
        return cast(_Function, _GuardedMethod(function, remedy))

    return guard


def check_takes_one(callback: object, what: str) -> None:
    """Refuse now a plain function with no parameter, which would fail only when it is called."""
    function = callback.__func__ if type(callback) is MethodType else callback
    if type(function) is FunctionType:
        code = function.__code__
        if code.co_argcount <= (function is not callback) and not code.co_flags & _EXEMPT:
            raise TypeError(f"{function.__qualname__} will be passed {what}; give it a parameter")


def check_not_an_update(cls: type) -> None:
    """In Arcade one overrides `on_update`. Here that method would never be called."""
    method = vars(cls).get("on_update")
    if isinstance(method, FunctionType):
        names = method.__code__.co_varnames[1 : method.__code__.co_argcount]
        if names and names[0] in ("dt", "delta", "delta_time", "seconds"):
            raise TypeError(
                f"{cls.__name__}.on_update would never be called, as on_update is how a callback "
                "is registered; name it `update`, and call self.on_update(self.update) in __init__"
            )
