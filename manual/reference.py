"""Writes the API reference, as Markdown, from the signatures and docstrings."""

import ast
import re
import textwrap
from typing import Any, cast

import griffe

from . import DOCS, api

FOLDER = DOCS / "api"
NOTICE = "<!-- Made from the docstrings by `python3 start.py docs`. Edit those, not this. -->"
# A name goes on the page with the longest prefix of its module, so a new one finds its own way.
PAGES = {
    "node": ("Node", "display.node display.effects"),
    "display": ("The stage and its nodes", "display"),
    "pictures": ("Textures, atlases and loading", "images formats"),
    "canvas": ("Canvas", "canvas"),
    "text": ("Text and fonts", "text display.text formats.fonts"),
    "filters": ("Filters", "filters"),
    "particles": ("Particles", "particles display.emitter formats.emitters"),
    "world": (
        "Cameras, maps and overlaps",
        "maps formats.maps display.camera display.parallax display.overlap",
    ),
    "time": ("Handles, tweens and coroutines", "timing core.events"),
    "scenes": ("Scenes and transitions", "display.scene display.scenes display.transitions"),
    "input": (
        "Input",
        "display.input display.event display.gamepad display.feeds display.tooltips "
        "formats.input_file",
    ),
    "sound": ("Sound", "audio"),
    "output": ("Windows, renderers and recording", "hosts render gpu export"),
    "testing": ("Render tests", "testing"),
    "values": ("Colours, shapes and errors", "core"),
}
INTRODUCTION = """\
A name that starts with `ge.` comes with `import glengine as ge`. One with no prefix is an object
that the engine hands you. The examples leave the prefix out.

Time is in seconds, and y points down. Angles are degrees clockwise, but radians on a Canvas. A
node's `**options` are the [attributes of every node](node.md#node)."""


def pages() -> dict[str, str]:
    """The text of each file, by its name."""
    contents: dict[str, list[griffe.Object]] = {page: [] for page in PAGES}
    for thing in sorted(api.public(), key=lambda thing: (_is_given(thing), _name(thing).lower())):
        contents[_page_of(thing)].append(thing)
    texts = {"README.md": _index(contents)}
    for page, things in contents.items():
        links = " · ".join(["[Index](README.md)", *map(_link, things)])
        parts = [f"# {PAGES[page][0]}", links, *map(_entry, things)]
        texts[f"{page}.md"] = "\n\n".join([NOTICE, *parts]) + "\n"
    return texts


def write() -> None:
    texts = pages()
    FOLDER.mkdir(exist_ok=True)
    for old in FOLDER.glob("*.md"):
        old.unlink()
    for name, text in texts.items():
        (FOLDER / name).write_text(text, "utf-8", newline="\n")


def _index(contents: dict[str, list[griffe.Object]]) -> str:
    rows = [
        (f"[{PAGES[page][0]}]({page}.md)", ", ".join(map(_link, things)))
        for page, things in contents.items()
    ]
    aliases = sorted({(_code(alias.name), _code(alias.value)) for alias in api.type_aliases()})
    parts = [NOTICE, "# API reference", INTRODUCTION, _table(("Page", "Names"), rows)]
    parts += ["## Types in the signatures", _table(("Name", "Stands for"), aliases)]
    return "\n\n".join(parts) + "\n"


def _page_of(thing: griffe.Object) -> str:
    module = thing.module.path.removeprefix("glengine.") + "."
    return max(
        (len(prefix), page)
        for page, (_, prefixes) in PAGES.items()
        for prefix in prefixes.split()
        if module.startswith(f"{prefix}.")
    )[1]


def _name(thing: griffe.Object) -> str:
    return api.public()[thing].rpartition(".")[2]


def _is_given(thing: griffe.Object) -> bool:
    return "." not in api.public()[thing]


def _link(thing: griffe.Object) -> str:
    return f"[{_name(thing)}]({_page_of(thing)}.md#{_name(thing).lower()})"


def _entry(thing: griffe.Object) -> str:
    path = re.sub(r"^glengine\.(?=\w+$)", "ge.", api.public()[thing])
    parts = [f"## {_name(thing)}"]
    if isinstance(thing, griffe.Function):
        parts.append(_signature(path, thing))
    elif thing.name in api.MADE_BY:
        parts.append(f"{_code(path)}, made by {api.MADE_BY[thing.name]}.")
    elif not _is_given(thing):
        made = api.constructor(thing)
        parts.append(_signature(path, made) if made else _code(path + _fields(thing)))
    parts.append(_markdown(api.docstring(thing)))
    if base := api.public_base(thing, api.public()):
        parts.append(f"It has all that {_link(base)} has.")
    if events := _own_events(thing, base):
        parts.append("Events: " + ", ".join(_code(f'"{event}"') for event in events) + ".")
    members = api.members(thing, api.public())
    attributes = [_row(member) for member in members if isinstance(member, griffe.Attribute)]
    if attributes:
        parts.append(_table(("Attribute", "Type", "Meaning"), attributes))
    for method in members:
        if isinstance(method, griffe.Function):
            owner = f"{path}." if method.labels & {"classmethod", "staticmethod"} else ""
            parts.append(f"### {_name(thing)}.{method.name}")
            parts += [_signature(owner + method.name, method), _markdown(api.docstring(method))]
    return "\n\n".join(parts)


def _fields(thing: griffe.Object) -> str:
    """The arguments of a named tuple."""
    if not isinstance(thing, griffe.Class) or "NamedTuple" not in map(str, thing.bases):
        return ""
    fields = [field for field in thing.attributes.values() if "property" not in field.labels]
    return f"({', '.join(_argument(at.name, at.annotation, at.value) for at in fields)})"


def _own_events(thing: griffe.Object, base: griffe.Object | None) -> list[str]:
    if not (thing.is_class and "emit" in thing.all_members):
        return []
    inherited = _events(base) if base else []
    return [event for event in _events(thing) if event not in inherited]


def _events(node: griffe.Object) -> list[str]:
    lineage = cast(type, api.live(node)).__mro__
    return list(dict.fromkeys(event for kind in lineage for event in vars(kind).get("events", ())))


def _row(attribute: griffe.Attribute) -> tuple[str, str, str]:
    kind = api.type_of(attribute)
    meaning = " ".join(api.docstring(attribute).split())
    if "property" in attribute.labels and "writable" not in attribute.labels:
        meaning += " *Read only.*"
    return _code(attribute.name), _code(kind) if kind and str(kind) != "Any" else "", meaning


def _signature(name: str, function: griffe.Function) -> str:
    arguments: list[str] = []
    kinds = griffe.ParameterKind
    stars = {kinds.var_positional: "*", kinds.var_keyword: "**"}
    for parameter in function.parameters:
        if parameter.name in ("self", "cls") or parameter.name.startswith("_"):
            continue
        if parameter.kind is kinds.keyword_only and not any(at[0] == "*" for at in arguments):
            arguments.append("*")
        if parameter.kind in stars:
            arguments.append(stars[parameter.kind] + parameter.name)
        else:
            arguments.append(_argument(parameter.name, parameter.annotation, parameter.default))
    result = f" -> {function.returns}" if str(function.returns) != "None" else ""
    return _code(f"{name}({', '.join(arguments)}){result}")


def _argument(name: str, kind: object, default: object) -> str:
    return name + (f": {kind}" if kind else "") + ("" if default is None else f" = {default}")


def _markdown(docstring: str) -> str:
    """An example is indented, unless it is all that follows the summary: ruff dedents that."""
    summary, _, rest = docstring.partition("\n\n")
    if rest and _is_python(rest):
        return summary + _fenced(rest)
    return re.sub(r"\n\n( {4}.*(?:\n+ {4}.*)*)", lambda example: _fenced(example[1]), docstring)


def _is_python(text: str) -> bool:
    try:
        ast.parse(text)
    except SyntaxError:
        return False
    return True


def _fenced(example: str) -> str:
    return f"\n\n```python\n{textwrap.dedent(example)}\n```"


def _code(text: object) -> str:
    return f"`{text}`"


def _table(header: tuple[str, ...], rows: list[Any]) -> str:
    lines = [header, ("---",) * len(header), *rows]
    return "\n".join(
        "| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines
    )
