"""Finds the public names, their members and their docstrings.

It reads the source, so a signature is the text that was written, on any Python and machine.
"""

import importlib
import inspect
from collections.abc import Iterator
from functools import cache

import griffe

from . import ROOT

EXPORTERS = ("glengine", "glengine.testing")
OTHER_IMPORTS = (
    "glengine.hosts.qt.StageWidget",
    "glengine.hosts.pygame_input.forward_event",
    "glengine.hosts.pyglet_input.InputForwarder",
)
# These names are plain only because the engine's own modules share them.
PLUMBING = {
    "Attribute",
    "Named",
    "Task",
    "Task.run_on",
    "Tooltips.update",
    "Filters.checked",
    "Feed.checked",
}
# The engine makes these, so their constructors are not for users.
MADE_BY = {
    "Filter": "a subclass, such as `Blur`",
    "Font": "`load_font`",
    "Gamepad": "`stage.input.gamepad`",
    "Gradient": "a canvas's `create_linear_gradient` and its like",
    "Handle": "a node's `on`, `on_update`, `on_tick`, `after` and `every`",
    "Input": "a stage, as its `input`",
    "MapObject": "`load_map`",
    "Node": "a subclass, such as `Sprite`",
    "Pattern": "a canvas's `create_pattern`",
    "References": "pytest, as the `assert_image` fixture",
    "Renderer": "`Renderer.offscreen` and `Renderer.attach`",
    "Routine": "a node's `start_coroutine`",
    "TileLayer": "a `TileMap`",
    "Tween": "a node's `tween` and `wait`",
    "Voice": "`Sound.play`",
}
# The rest of their methods are callbacks, which the toolkit's own manual describes.
TOOLKIT_CLASSES = {"StageWidget", "InputForwarder"}
WRAPPERS = ("Attribute", "ClassVar", "Setting")


@cache
def _package() -> griffe.Object | griffe.Alias:
    return griffe.load("glengine", search_paths=[ROOT], allow_inspection=False)


def _find(path: str) -> griffe.Object | None:
    """What a dotted path leads to, unless that is outside the package."""
    if not path.startswith("glengine."):
        return None
    try:
        found = _package().modules_collection[path]
        return found.final_target if found.is_alias else found  # type: ignore[no-any-return]
    except (KeyError, griffe.AliasResolutionError):
        return None


@cache
def public() -> dict[griffe.Object, str]:
    """Each public thing, with the path to import it by, or its bare name if it is only given."""
    paths = [
        f"{module}.{name}"
        for module in EXPORTERS
        for name in importlib.import_module(module).__all__
    ]
    names = {thing: path for path in (*paths, *OTHER_IMPORTS) if (thing := _find(path))}
    pending = list(names)
    for thing in pending:
        for member in members(thing, names):
            for kind in _named_in(_given_by(member)):
                if kind.is_class and kind not in names and kind.name not in PLUMBING:
                    names[kind] = kind.name
                    pending.append(kind)
    return names


def _given_by(member: griffe.Object) -> list[str | griffe.Expr | None]:
    """The types that a member takes and gives."""
    if isinstance(member, griffe.Function):
        return [member.returns, *(parameter.annotation for parameter in member.parameters)]
    return [type_of(member)] if isinstance(member, griffe.Attribute) else []


def type_of(attribute: griffe.Attribute) -> str | griffe.Expr | None:
    """As annotated, or else as the call that makes it tells."""
    kind = attribute.annotation
    if kind is None and isinstance(attribute.value, griffe.ExprCall):
        maker = attribute.value.function
        made = _find(maker.canonical_path)
        if made and made.is_class and "class-attribute" not in attribute.labels:
            return maker
        kind = made.returns if isinstance(made, griffe.Function) else maker
        if not isinstance(kind, griffe.ExprSubscript) or "_" in str(kind.slice):
            return None
    if isinstance(kind, griffe.ExprSubscript) and str(kind.left) in WRAPPERS:
        return kind.slice
    return kind


def _named_in(annotations: list[str | griffe.Expr | None]) -> Iterator[griffe.Object]:
    for annotation in annotations:
        if isinstance(annotation, griffe.Expr):
            for part in annotation.iterate(flat=True):
                if isinstance(part, griffe.ExprName) and (thing := _find(part.canonical_path)):
                    yield thing


def type_aliases() -> list[griffe.Attribute]:
    """The names for unions that the public signatures use."""
    signed = [
        signed
        for thing in public()
        for signed in (thing, constructor(thing), *members(thing, public()))
        if signed
    ]
    for thing in signed:
        given = _given_by(thing)
        if isinstance(thing, griffe.Attribute) and thing.parent and thing.parent.is_module:
            given = [thing.value]
        signed += [
            alias
            for alias in dict.fromkeys(_named_in(given))
            if alias.is_attribute and alias not in signed and not alias.name.startswith("_")
        ]
    return [
        alias
        for alias in signed
        if isinstance(alias, griffe.Attribute) and alias.parent and alias.parent.is_module
        if alias not in public() and not alias.name.isupper()
    ]


def constructor(thing: griffe.Object) -> griffe.Function | None:
    if thing.name in MADE_BY or "." not in public()[thing]:
        return None
    for kind in _lineage(thing):
        if isinstance(made := kind.members.get("__init__"), griffe.Function):
            return made
    return None


def _lineage(thing: griffe.Object) -> list[griffe.Class]:
    return [thing, *thing.mro()] if isinstance(thing, griffe.Class) else []


def public_base(thing: griffe.Object, names: dict[griffe.Object, str]) -> griffe.Class | None:
    return next((base for base in _lineage(thing)[1:] if base in names), None)


def members(thing: griffe.Object, names: dict[griffe.Object, str]) -> list[griffe.Object]:
    """Its own and those of its private bases. An override with nothing to add is left out."""
    base = public_base(thing, names)
    inherited = _lineage(base) if base else []
    found: dict[str, griffe.Object] = {}
    for kind in (kind for kind in _lineage(thing) if kind not in inherited):
        for name, member in kind.members.items():
            is_hidden = name.startswith("_") or f"{kind.name}.{name}" in PLUMBING
            if is_hidden or not isinstance(member, griffe.Object):
                continue
            is_override = any(name in above.members for above in _lineage(kind)[1:])
            is_callback = kind.name in TOOLKIT_CLASSES and member.is_function
            if docstring(member) or not (is_override or is_callback):
                found.setdefault(name, member)
    return list(found.values())


def live(thing: griffe.Object) -> object:
    """The object itself, where the source does not say enough. None for an instance attribute."""
    owner = thing.parent
    assert owner is not None
    holder = importlib.import_module(owner.path) if owner.is_module else live(owner)
    return inspect.getattr_static(holder, thing.name, None)


def docstring(thing: griffe.Object) -> str:
    if thing.docstring:
        return thing.docstring.value
    if isinstance(thing, griffe.Attribute) and isinstance(thing.value, griffe.ExprCall):
        made = live(thing)  # A call may have made the descriptor, and given it its text.
        if made.__doc__ != type(made).__doc__:
            return inspect.cleandoc(made.__doc__ or "")
    return ""


def undocumented() -> list[str]:
    things = [part for thing in public() for part in (thing, *members(thing, public()))]
    return sorted({thing.path for thing in things if not docstring(thing)})
