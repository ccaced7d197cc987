"""The drawing state of a canvas: its styles and its transform, saved and restored."""

from __future__ import annotations

import dataclasses
import operator
import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from math import cos, hypot, sin
from typing import Any, TypeAlias, TypeVar, cast, overload

from glengine.canvas import recording as op
from glengine.canvas.matrix import (
    FARTHEST,
    IDENTITY,
    Matrix,
    MatrixLike,
    Six,
    bounded,
    product,
    to_six,
)
from glengine.canvas.paints import Gradient, Ink, Pattern, to_ink
from glengine.canvas.path import BAD_NUMBER, PathBuilder, Trace, refuse
from glengine.canvas.recording import FOUR, Mode, Pen
from glengine.core import checks
from glengine.core.attribute import Attribute
from glengine.core.color import ColorLike, parse_color
from glengine.core.compositing import OPERATIONS
from glengine.images.texture import Texture
from glengine.text.css_font import CssFont, parse_css_font

Style: TypeAlias = ColorLike | Gradient | Pattern
_Value = TypeVar("_Value")

MAX_SAVES = 16384
MAX_BLUR = 4096
TEXT_ALIGNS = ("start", "end", "left", "right", "center")
TEXT_BASELINES = ("top", "hanging", "middle", "alphabetic", "ideographic", "bottom")
CAPS = {"butt": op.BEVEL, "round": op.ROUND, "square": op.SQUARE}
JOINS = {"miter": op.MITER, "round": op.ROUND, "bevel": op.BEVEL}
_BLACK = to_ink((0, 0, 0))
_MODES = {name: Mode(name) for name in OPERATIONS} | {
    mode[0]: mode for mode in (op.PLAIN, op.ERASE)
}
_SPACING = re.compile(r"\s*([-+]?(?:\d+\.?\d*|\.\d+))(px|em)\s*")


@dataclasses.dataclass(slots=True)
class State:
    clip_box: tuple[float, ...]
    clip: bytes
    matrix: Six = IDENTITY
    fill_style: Style = "#000000"
    stroke_style: Style = "#000000"
    fill: Ink = _BLACK
    stroke: Ink = _BLACK
    alpha: float = 1.0
    opacity: bytes = op.OPAQUE  # The alpha, as the colour of an op.
    mode: Mode = op.PLAIN
    pen: Pen = Pen()  # noqa: RUF009 (immutable)
    line_dash: tuple[float, ...] = ()  # The pen's, unless they are all 0.
    shadow_color: ColorLike = "rgba(0, 0, 0, 0)"
    shadow: tuple[float, ...] = (0, 0, 0, 0)  # Premultiplied.
    shadow_blur: float = 0.0
    shadow_offset_x: float = 0.0
    shadow_offset_y: float = 0.0
    has_shadow: bool = False
    smoothing: bool = True
    font: str = "10px sans-serif"
    parsed_font: CssFont | None = None
    text_align: str = "start"
    text_baseline: str = "alphabetic"
    direction: str = "ltr"
    letter_spacing: str = "0px"
    spacing: tuple[float, float] = (0.0, 0.0)  # In units, and in ems.

    def clip_to(self, *edges: float) -> None:
        self.clip_box, self.clip = edges, FOUR.pack(*edges)

    def note_shadow(self) -> None:
        is_apart = self.shadow_blur or self.shadow_offset_x or self.shadow_offset_y
        self.has_shadow = bool(self.shadow[3] and is_apart)


_values_of = operator.attrgetter(*(field.name for field in dataclasses.fields(State)))


def _setting(field: str, check: Callable[[Any], _Value], doc: str) -> Attribute[_Value]:
    def write(canvas: CanvasState, value: Any) -> None:
        setattr(canvas._drawing_state, field, check(value))
        canvas._drawing_state.note_shadow()

    made = property(lambda canvas: getattr(canvas._drawing_state, field), write, doc=doc)
    return cast(Attribute[_Value], made)


def _pen_setting(
    field: str, check: Callable[[Any], Any], doc: str, show: Callable[[Any], _Value]
) -> Attribute[_Value]:
    place = Pen._fields.index(field)

    def write(canvas: CanvasState, value: Any) -> None:
        parts: list[Any] = [*canvas._drawing_state.pen]
        parts[place] = check(value)
        canvas._drawing_state.pen = tuple.__new__(Pen, parts)

    made = property(lambda canvas: show(canvas._drawing_state.pen[place]), write, doc=doc)
    return cast(Attribute[_Value], made)


def _pen_length(field: str, name: str, doc: str) -> Attribute[float]:
    def check(value: Any) -> float:
        if type(value) in (float, int) and 0 < value < FARTHEST:
            return float(value)
        return checks.number(name, checks.positive(name, value), 0, FARTHEST)

    return _pen_setting(field, check, doc, float)


def _pen_shape(field: str, shapes: Mapping[str, int], doc: str) -> Attribute[str]:
    names = {code: name for name, code in shapes.items()}
    check = _one_of(f"line_{field}", (*shapes,))
    return _pen_setting(field, lambda name: shapes[check(name)], doc, names.__getitem__)


def _one_of(name: str, choices: tuple[str, ...]) -> Callable[[str], str]:
    return partial(checks.choice, name, choices=choices)


def _between(name: str, least: float = -FARTHEST, most: float = FARTHEST) -> Callable[[Any], float]:
    return partial(checks.number, name, least=least, most=most)


class CanvasState(Texture, PathBuilder):
    __slots__ = ("_drawing_state", "_path_trace", "_saved_states")

    def _reset_drawing_state(self) -> None:
        whole = 0, 0, *self.size
        self._drawing_state, self._path_trace = State(whole, FOUR.pack(*whole)), Trace()
        self._saved_states: list[State] = []

    def begin_path(self) -> None:
        """Empty the path. `fill`, `stroke` and `clip` do not."""
        trace = self._path_trace
        trace.points, trace.box_length = bytearray(), -1
        if trace.spaces:
            trace.spaces, trace.spaces_length = [], 0

    def save(self) -> None:
        """Remember the styles, the transform and the clip. The path is not among them."""
        if len(self._saved_states) == MAX_SAVES:
            raise ValueError(f"save() was called {MAX_SAVES:,} times with no restore()")
        self._saved_states.append(State(*_values_of(self._drawing_state)))

    def restore(self) -> None:
        """Go back to the latest `save`, if there is one."""
        if self._saved_states:
            state = self._saved_states.pop()
            if state.matrix is not self._drawing_state.matrix:
                self._replace_matrix(state.matrix)
            self._drawing_state = state

    # Styles

    @property
    def fill_style(self) -> Style:
        """A colour, a gradient or a pattern."""
        return self._drawing_state.fill_style

    @fill_style.setter
    def fill_style(self, style: Style) -> None:
        state = self._drawing_state
        state.fill, state.fill_style = to_ink(style), style

    @property
    def stroke_style(self) -> Style:
        """The colour, gradient or pattern of outlines."""
        return self._drawing_state.stroke_style

    @stroke_style.setter
    def stroke_style(self, style: Style) -> None:
        state = self._drawing_state
        state.stroke, state.stroke_style = to_ink(style), style

    @property
    def global_composite_operation(self) -> str:
        """How new drawing mixes with the old, by the browser's names, such as "source-over"."""
        return self._drawing_state.mode.operation

    @global_composite_operation.setter
    def global_composite_operation(self, operation: str) -> None:
        operation = checks.choice("global_composite_operation", operation, OPERATIONS)
        mask = self._drawing_state.mode.mask
        self._drawing_state.mode = _MODES[operation] if mask is None else Mode(operation, mask)

    @property
    def global_alpha(self) -> float:
        """Opacity, from 0 to 1."""
        return self._drawing_state.alpha

    @global_alpha.setter
    def global_alpha(self, alpha: float) -> None:
        if not (type(alpha) is float and 0.0 <= alpha <= 1.0):
            alpha = checks.number("global_alpha", alpha, 0, 1)
        state = self._drawing_state
        state.alpha, state.opacity = alpha, FOUR.pack(alpha, alpha, alpha, alpha)

    @property
    def shadow_color(self) -> ColorLike:
        """A shadow shows when this is not clear, and it has a blur or an offset."""
        return self._drawing_state.shadow_color

    @shadow_color.setter
    def shadow_color(self, color: ColorLike) -> None:
        state = self._drawing_state
        state.shadow, state.shadow_color = parse_color(color).premultiplied(), color
        state.note_shadow()

    @property
    def font(self) -> str:
        """As in CSS: "bold 24px sans-serif"."""
        return self._drawing_state.font

    @font.setter
    def font(self, font: str) -> None:
        self._drawing_state.parsed_font, self._drawing_state.font = parse_css_font(font), font

    @property
    def letter_spacing(self) -> str:
        """A length such as "2px" or "0.1em"."""
        return self._drawing_state.letter_spacing

    @letter_spacing.setter
    def letter_spacing(self, spacing: str) -> None:
        if not (isinstance(spacing, str) and (length := _SPACING.fullmatch(spacing))):
            raise ValueError(f"letter_spacing must be like '2px' or '0.1em', not {spacing!r}")
        amount = checks.number("letter_spacing", float(length[1]), -1e6, 1e6)
        self._drawing_state.spacing = (amount, 0.0) if length[2] == "px" else (0.0, amount)
        self._drawing_state.letter_spacing = spacing

    image_smoothing_enabled = _setting("smoothing", bool, "False keeps pixel art sharp.")
    shadow_blur = _setting(
        "shadow_blur", _between("shadow_blur", 0, MAX_BLUR), "Twice the sigma, in canvas units."
    )
    shadow_offset_x = _setting(
        "shadow_offset_x",
        _between("shadow_offset_x"),
        "Canvas units to the right, whatever the transform.",
    )
    shadow_offset_y = _setting(
        "shadow_offset_y", _between("shadow_offset_y"), "Canvas units down, whatever the transform."
    )
    text_align = _setting(
        "text_align",
        _one_of("text_align", TEXT_ALIGNS),
        'What lies at x: "start", "end", "left", "right" or "center".',
    )
    text_baseline = _setting(
        "text_baseline",
        _one_of("text_baseline", TEXT_BASELINES),
        'What lies at y, such as "alphabetic", "top" or "middle".',
    )
    direction = _setting(
        "direction", _one_of("direction", ("ltr", "rtl")), 'That of a line of text: "ltr" or "rtl".'
    )
    line_width = _pen_length("width", "line_width", "In units.")
    line_cap = _pen_shape("cap", CAPS, "butt, round or square.")
    line_join = _pen_shape("join", JOINS, "miter, round or bevel.")
    miter_limit = _pen_length("miter_limit", "miter_limit", "In widths.")
    line_dash_offset = _pen_setting(
        "dash_offset",
        _between("line_dash_offset"),
        "How far into the dashes a line starts, in units.",
        float,
    )

    def set_line_dash(self, lengths: Iterable[float]) -> None:
        """The lengths of dashes and gaps in turn. An empty list gives a solid line."""
        if not isinstance(lengths, Iterable):
            raise TypeError(f"set_line_dash() takes a list of lengths, not {lengths!r}")
        dashes = tuple(checks.number("a dash", length, 0, FARTHEST) for length in lengths)
        state = self._drawing_state
        state.line_dash = dashes = dashes * (1 + len(dashes) % 2)
        state.pen = state.pen._replace(dashes=dashes if any(dashes) else ())

    def get_line_dash(self) -> list[float]:
        """The lengths of the dashes and gaps, in canvas units."""
        return list(self._drawing_state.line_dash)

    # The transform

    def translate(self, x: float, y: float) -> None:
        """Move the origin of what is drawn next by (x, y)."""
        a, b, c, d, e, f = self._drawing_state.matrix
        try:
            if hypot(e := a * x + c * y + e, f := b * x + d * y + f) < FARTHEST:
                return self._replace_matrix((a, b, c, d, float(e), float(f)))
        except BAD_NUMBER:
            pass
        refuse(x=x, y=y)

    def scale(self, x: float, y: float) -> None:
        """Stretch what is drawn next about the origin. A negative factor mirrors."""
        a, b, c, d, e, f = self._drawing_state.matrix
        x, y = checks.number("x", x), checks.number("y", y)
        self._replace_matrix(bounded((a * x, b * x, c * y, d * y, e, f)))

    def rotate(self, angle: float) -> None:
        """Turn clockwise, in radians."""
        a, b, c, d, e, f = self._drawing_state.matrix
        x, y = cos(angle := checks.number("angle", angle)), sin(angle)
        self._replace_matrix((a * x + c * y, b * x + d * y, c * x - a * y, d * x - b * y, e, f))

    def transform(self, a: float, b: float, c: float, d: float, e: float, f: float) -> None:
        """Multiply the transform by a matrix, which takes x to `a * x + c * y + e`."""
        inner = to_six((a, b, c, d, e, f))
        self._replace_matrix(bounded(product(self._drawing_state.matrix, inner)))

    @overload
    def set_transform(self, matrix: MatrixLike = ..., /) -> None: ...
    @overload
    def set_transform(
        self, a: float, b: float, c: float, d: float, e: float, f: float, /
    ) -> None: ...
    def set_transform(self, *parts: Any) -> None:
        """Replace the transform by the six numbers a to f, or by what `get_transform` gave."""
        matrix = to_six(parts[0] if len(parts) == 1 else parts or IDENTITY)
        self._replace_matrix(IDENTITY if matrix == IDENTITY else matrix)

    def reset_transform(self) -> None:
        """Undo all moving, turning and scaling."""
        self._replace_matrix(IDENTITY)

    def get_transform(self) -> Matrix:
        """The present transform, which `set_transform` takes back."""
        return Matrix(*self._drawing_state.matrix)

    def _present_matrix(self) -> Six:
        return self._drawing_state.matrix

    def _replace_matrix(self, matrix: Six) -> None:
        state, trace = self._drawing_state, self._path_trace
        if len(trace.points) > trace.spaces_length:
            trace.spaces_length = len(trace.points)
            trace.spaces.append((trace.spaces_length, state.matrix))
        state.matrix = matrix
