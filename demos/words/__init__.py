"""A themed word search on gradient tiles, which are baked once and lettered live.

Drag or click across touching tiles, or type. 1 buys a hint, 2 deals a new board, and Tab switches
to drawing every tile's gradients again in every frame.
"""

import glengine as ge

from .game import Words


def build(seed: int | None = None) -> Words:
    return Words(seed)


def pose(stage: Words) -> None:
    """Show all four states, with a frame time that was really measured."""
    with ge.Renderer.offscreen(int(stage.width), int(stage.height)) as renderer:
        renderer.draw(stage)
        while not stage.meter.reading:
            stage.tick()
            renderer.draw(stage)
            renderer.finish()
    words = stage.puzzle.missing
    for letters in (words[0], words[3], words[-1][:3]):
        _type(stage, letters)
        stage.input.feed("key_down", key="enter")
        stage.input.feed("key_up", key="enter")
    _type(stage, words[1][:-1])
    stage.advance(0.3)


def _type(stage: Words, letters: str) -> None:
    for letter in letters:
        stage.input.feed("text", text=letter)
