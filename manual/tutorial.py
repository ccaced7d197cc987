"""Puts the tutorial's blocks together, as its reader is told to."""

from typing import Any

from . import DOCS
from .markdown import blocks

PAGE, FINISHED = DOCS / "tutorial.md", DOCS / "orchard.py"
NOTICE = '"""The game of tutorial.md. `python3 start.py docs` makes it from that page."""\n\n'


def steps() -> list[str]:
    """The whole program as it is after each step."""
    first, *later = (
        block.text for block in blocks(PAGE) if block.language == "python" and not block.file_name
    )
    ending = first[first.index("\n\nif __name__") :]
    programs = [first]
    for block in later:
        programs.append(programs[-1].partition("def build(")[0] + block + ending)
    return programs


def finished() -> str:
    return NOTICE + steps()[-1]


def build() -> Any:
    """A new stage with the finished game on it."""
    names: dict[str, Any] = {"__name__": "orchard"}
    exec(finished(), names)
    return names["build"]()


def steer(stage: Any) -> None:
    """Hold the key that takes the basket towards the lowest apple."""
    game = stage.scenes.stack[0]
    way = next((apple.x - game.basket.x for apple in game.apples.children), 0)
    for key, is_wanted in (("left", way < -8), ("right", way > 8)):
        if is_wanted != stage.input.is_down(key):
            stage.input.feed("key_down" if is_wanted else "key_up", key=key)


def write() -> None:
    FINISHED.write_text(finished(), "utf-8", newline="\n")
