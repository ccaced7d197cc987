"""The label that appears when the pointer rests on a node with a `tooltip`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from glengine.core import checks
from glengine.display.container import Container
from glengine.display.node import Node

if TYPE_CHECKING:
    from glengine.display.stage import Stage

_PADDING_X, _PADDING_Y, _RADIUS = 9, 5, 6
_WIDEST = 280
_BESIDE, _BELOW, _ABOVE, _EDGE = 12, 20, 8, 4  # Gaps to the pointer, and to the stage's edge.
_LOWEST = 1e6  # A y that sorts in front.


class Tooltips:
    """How a stage shows tooltips.

        stage.input.tooltips.delay = 0
        stage.input.tooltips.build = lambda text: Text(text, color="gold", outline=2)

    While one shows, it is in front of the stage's children, and not listed among them.
    """

    def __init__(self, stage: Stage) -> None:
        self.build: Callable[[str], Node] = self._plain_label
        """Makes the node that shows a text."""
        self._stage = stage
        self._delay = 0.4
        self._owner: Node | None = None
        self._since = 0.0
        self._dismissed = False
        self._text: str | None = None
        self._holder: Container | None = None

    @property
    def delay(self) -> float:
        """The seconds of game time before one appears. On a paused stage it does so at once."""
        return self._delay

    @delay.setter
    def delay(self, seconds: float) -> None:
        self._delay = checks.number("delay", seconds, 0)

    @property
    def text(self) -> str | None:
        """What is showing now."""
        return self._text

    @property
    def is_active(self) -> bool:
        """Whether the pointer is on a node with a tooltip."""
        return self._owner is not None

    def dismiss(self) -> None:
        """Hide it until the pointer has left its node."""
        self._dismissed = True
        self._show(None)

    def update(self, owner: Node | None, point: complex) -> None:
        stage = self._stage
        if owner is not self._owner:
            self._owner, self._dismissed = owner, False
            if self._text is None:  # From one tooltip straight to the next there is no wait.
                self._since = stage.time
        due = stage.time - self._since >= self._delay - 1e-9 or stage.paused or not stage.time_scale
        text = None if owner is None else owner._input_settings.tooltip
        self._show(text if due and not self._dismissed else None)
        if self._holder is not None:
            self._place(self._holder, point)

    def _show(self, text: str | None) -> None:
        if text != self._text:
            if self._holder is not None:
                self._holder.remove()
            self._text, self._holder = text, None
            if text is not None:
                holder = Container(z=1e300, hit_area="nowhere", input_enabled=False)
                label = holder.add(self.build(text))
                self._box, self._holder = holder.bounds, holder
                self._shift = complex(label.x - self._box.x, label.y - self._box.y)

    def _place(self, holder: Container, point: complex) -> None:
        stage, box = self._stage, self._box
        if next(reversed(stage._tree_children.nodes.values()), None) is not holder:
            stage.add(holder)
        x, y = min(point.real + _BESIDE, stage.width - _EDGE - box.width), point.imag + _BELOW
        if y + box.height > stage.height - _EDGE:
            y = point.imag - _ABOVE - box.height
        world = stage._tree_world()
        if world.determinant:
            corner = world.unapply(complex(round(max(x, _EDGE)), round(max(y, _EDGE))))
            lift = _LOWEST if stage.sort == "y" else 0
            holder.teleport(corner.real, corner.imag + lift)
            holder.children[0].teleport(self._shift.real, self._shift.imag - lift)

    def _plain_label(self, text: str) -> Node:
        # Here, or every program with a stage would load them.
        from glengine.canvas.canvas import Canvas
        from glengine.display.nine_slice import NineSlice
        from glengine.display.text import Text

        words = Text(text, font_size=14, color="#f4f6fa", x=_PADDING_X, y=_PADDING_Y)
        widest = max(min(_WIDEST, self._stage.width - 2 * (_EDGE + _PADDING_X)), 1)
        if words.width > widest:
            words.wrap = widest
        side = 2 * _RADIUS + 4
        plate = Canvas(side, side)
        plate.round_rect(0.5, 0.5, side - 1, side - 1, _RADIUS)
        plate.fill_style, plate.stroke_style = "rgba(22, 26, 36, 0.94)", "#687088"
        plate.fill()
        plate.stroke()
        width, height = round(words.width) + 2 * _PADDING_X, round(words.height) + 2 * _PADDING_Y
        label = Container()
        label.add(NineSlice(plate, _RADIUS + 1, width, height, anchor=0))
        label.add(words)
        return label
