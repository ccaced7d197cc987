"""What the hosts share: taking a stage, and carrying a toolkit's input to it."""

from collections.abc import Mapping
from typing import Any

from glengine.display.event import KEYS
from glengine.display.input import Input
from glengine.display.stage import Stage

_UNSHIFTED = """
    1 2 3 4 5 6 7 8 9 0 minus equal left_bracket right_bracket backslash semicolon apostrophe
    comma period slash grave_accent
"""
# Qt and pyglet report the symbol that a key types. These lead back to the keys of a US layout.
SHIFTED_SYMBOLS = dict(zip(b'!@#$%^&*()_+{}|:"<>?~', _UNSHIFTED.split(), strict=True))


def checked_stage(host: str, stage: Stage) -> Stage:
    if not isinstance(stage, Stage):
        raise TypeError(f"{host} shows a Stage, not {stage!r}")
    return stage


def feed_pointer(target: Input, event: str, place: tuple[float, float], **fields: Any) -> None:
    """`place` is in stage coordinates. A button that we have no name for is given as None."""
    if "button" in fields and fields["button"] is None:
        return
    if event == "pointer_up" and fields["button"] not in target.buttons:
        return  # It was let go with the focus.
    target.feed(event, x=place[0], y=place[1], **fields)


def key_names(constants: Mapping[str, Any], prefix: str, renamed: str) -> dict[int, str]:
    """Our name for each of a toolkit's key codes, matched whatever the case and underscores.

    `renamed` lists those that differ by more, as "theirs=ours theirs=ours".
    """
    ours = {_bare(name): name for name in KEYS}
    ours |= dict(pair.split("=") for pair in renamed.split())
    return {
        int(code): ours[theirs]
        for name, code in constants.items()
        if name.startswith(prefix) and (theirs := _bare(name.removeprefix(prefix))) in ours
    }


def _bare(name: str) -> str:
    return name.replace("_", "").lower()


def feed_repeat(target: Input, key: str) -> None:
    """A key that was let go for the user, as on a change of stage, is not pressed by this."""
    if target.is_down(key):
        target.feed("key_down", key=key)
