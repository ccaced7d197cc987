"""The exceptions that the engine raises, and the wording that they share."""

import difflib
from collections.abc import Iterable

_MOST_CHOICES_LISTED = 12
# Other engines' names, and what is likeliest to be meant by each.
_KNOWN_HERE_AS = {
    "angle": ["rotation"],
    "bold": ["weight"],
    "center_x": ["x"],
    "center_y": ["y"],
    "color": ["tint"],
    "colour": ["color", "tint"],
    "ctrl": ["control"],
    "easing": ["ease"],
    "image": ["texture"],
    "loop": ["repeat", "mode"],
    "mouse_down": ["pointer_down"],
    "mouse_move": ["pointer_move"],
    "mouse_up": ["pointer_up"],
    "opacity": ["alpha"],
    "origin": ["anchor"],
    "pivot": ["anchor"],
    "return": ["enter"],
    "size": ["font_size", "scale"],
}


class Error(Exception):
    """The base of every error that is not simply a bad argument."""


class AssetError(Error):
    """A file is missing or cannot be read. The message names it, the cause and the remedy."""


class GraphicsError(Error):
    """The driver, the context or the display cannot do what was asked."""


class NoDisplayError(GraphicsError):
    """There is no screen to open a window on."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return (
            f"there is no display: {self.reason}. Use snapshot() or --out FILE, which need none, "
            "or run under Xvfb (`apt-get install xvfb`, then `xvfb-run COMMAND`)."
        )


class UnknownNameError(KeyError, ValueError):
    """A name is not among the choices: a missing key to a mapping, a bad argument to a call."""

    def __str__(self) -> str:
        return str(self.args[0])  # KeyError would put it in quotes.


def describe_unknown(kind: str, name: object, choices: Iterable[str]) -> str:
    """Say that `name` is no known `kind`, with the nearest of `choices` and a list of them."""
    names = list(choices)
    message = f"unknown {kind} {name!r}."
    if not names:
        return f"{message} There are none to choose from."
    wanted = str(name).lower()
    by_lower_case = {choice.lower(): choice for choice in names}
    nearest = (
        [choice for choice in _KNOWN_HERE_AS.get(wanted, ()) if choice in by_lower_case][:1]
        or [choice for choice in by_lower_case if wanted and choice.startswith(wanted)]
        or difflib.get_close_matches(wanted, by_lower_case, n=1, cutoff=0.65)
    )
    if nearest:
        message += f" Did you mean {by_lower_case[min(nearest, key=len)]!r}?"
    listed = ", ".join(map(repr, names[:_MOST_CHOICES_LISTED]))
    left_out = len(names) - _MOST_CHOICES_LISTED
    return f"{message} The choices are {listed}{f' and {left_out} more' if left_out > 0 else ''}."


def unknown_name(kind: str, name: object, choices: Iterable[str]) -> UnknownNameError:
    """The error to raise when `name` is not one of `choices`."""
    return UnknownNameError(describe_unknown(kind, name, choices))
