"""The scenes, in a package for each topic.

A topic's `__init__.py` has its `ROWS`, and the input that every engine is given. Its other files
have a function for each scene: `with_arcade.py` for Arcade, `immediate.py` for all the engines that
keep no sprites, and so on, as `engines.ENGINES` lists. An engine runs every row whose scene it has.

A scene takes the engine and the data, and returns the logic of a frame, if there is any.
"""

import ast
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from bench.engines import ENGINES

TOPICS = {
    "sprites": "Sprites",
    "setters": "Setters in a loop",
    "trees": "Trees",
    "textures": "Textures",
    "timing": "Clips, timers and scenes",
    "particles": "Particles",
    "world": "Cameras and maps",
    "picking": "Hit tests, overlaps and input",
    "text": "Text",
    "canvas": "Canvas",
    "effects": "Effects",
    "hosts": "Embedded and in a window",
    "files": "Files and sound",
    "output": "Pictures out, and the command",
}


@cache
def _names_in(file: Path) -> set[str]:
    # Read and not imported, as no one environment has all the engines.
    body = ast.parse(file.read_text()).body if file.exists() else []
    aliases = {ast.unparse(each.targets[0]) for each in body if isinstance(each, ast.Assign)}
    return aliases | {each.name for each in body if isinstance(each, ast.FunctionDef)}


def module_with(scene: str, engine: str) -> str | None:
    topic, function = scene.split(".")
    for file in ENGINES[engine].files:
        if function in _names_in(Path(__file__).parent / topic / f"{file}.py"):
            return f"{__name__}.{topic}.{file}"
    return None


def find(scene: str, engine: str) -> Callable[..., Any]:
    if not (module := module_with(scene, engine)):
        raise LookupError(f"{engine} has no scene {scene!r}")
    return getattr(import_module(module), scene.split(".")[1])
