"""The drawing state of a canvas: its styles and its transform, saved and restored."""

from __future__ import annotations

import cmath
import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Protocol, Self, TypeAlias, TypeVar, cast, overload

from glengine.canvas.paints import Gradient, Matrix, MatrixLike, Pattern, to_affine
from glengine.canvas.recording import CLIP, Mode
from glengine.core import checks
from glengine.core.affine import Affine
from glengine.core.color import Color, ColorLike, parse_color
from glengine.core.compositing import OPERATIONS
from glengine.core.outline import CAPS, JOINS, Pen
from glengine.images.texture import Texture
from glengine.text.css_font import CssFont, parse_css_font

Style: TypeAlias = ColorLike | Gradient | Pattern
_Value = TypeVar("_Value")

MAX_SAVES = 16384
MAX_BLUR = 4096
FARTHEST = 1e15  # Past this a float cannot tell one pixel from the next.
TEXT_ALIGNS = ("start", "end", "left", "right", "center")
TEXT_BASELINES = ("top", "hanging", "middle", "alphabetic", "ideographic", "bottom")
_NOT_COLORS = Gradient, Pattern, Texture
_SPACING = re.compile(r"\s*([-+]?(?:\d+\.?\d*|\.\d+))(px|em)\s*")


class State:
    """The class has the defaults, so a copy is only of what was changed."""

    matrix = Affine()
    fill_style: Style = "#000000"
    stroke_style: Style = "#000000"
    fill: Color | Gradient | Pattern = Color(0, 0, 0)
    stroke: Color | Gradient | Pattern = Color(0, 0, 0)
    alpha = 1.0
    mode = Mode()
    pen = Pen()
    clip_box: tuple[float, ...]
    clip: bytes
    shadow_color: ColorLike = "rgba(0, 0, 0, 0)"
    shadow = Color(0, 0, 0, 0)
    shadow_blur = shadow_offset_x = shadow_offset_y = 0.0
    smoothing = True
    font = "10px sans-serif"
    parsed_font: CssFont | None = None
    text_align, text_baseline, direction = "start", "alphabetic", "ltr"
    letter_spacing = "0px"
    spacing = 0.0, 0.0  # In units, and in ems.
    numbers: tuple[Any, ...] = (None,) * 8  # A matrix, its a to f, and the most that it enlarges.

    def note_numbers(self) -> tuple[Any, ...]:
        across, down, origin = matrix = self.matrix
        parts = across.real, across.imag, down.real, down.imag, origin.real, origin.imag
        self.numbers = matrix, *parts, max(abs(across), abs(down))
        return self.numbers

    def clip_to(self, *edges: float) -> None:
        self.clip_box, self.clip = edges, CLIP.pack(*edges)


class Setting(Protocol[_Value]):
    @overload
    def __get__(self, canvas: None, owner: type, /) -> Self: ...
    @overload
    def __get__(self, canvas: CanvasState, owner: type | None = None, /) -> _Value: ...
    def __set__(self, canvas: CanvasState, value: _Value, /) -> None: ...


def _setting(field: str, check: Callable[[Any], _Value], doc: str) -> Setting[_Value]:
    def write(canvas: CanvasState, value: Any) -> None:
        setattr(canvas._drawing_state, field, check(value))

    made = property(lambda canvas: getattr(canvas._drawing_state, field), write, doc=doc)
    return cast(Setting[_Value], made)


def _pen_setting(field: str, check: Callable[[Any], _Value], doc: str) -> Setting[_Value]:
    place = Pen._fields.index(field)

    def write(canvas: CanvasState, value: Any) -> None:
        parts: list[Any] = list(canvas._drawing_state.pen)
        parts[place] = check(value)
        canvas._drawing_state.pen = Pen._make(parts)

    made = property(lambda canvas: canvas._drawing_state.pen[place], write, doc=doc)
    return cast(Setting[_Value], made)


def _one_of(name: str, choices: tuple[str, ...]) -> Callable[[str], str]:
    return partial(checks.choice, name, choices=choices)


def _between(name: str, least: float = -FARTHEST, most: float = FARTHEST) -> Callable[[Any], float]:
    return partial(checks.number, name, least=least, most=most)


def _parse_style(style: Style) -> Color | Gradient | Pattern:
    if not isinstance(style, _NOT_COLORS):
        return parse_color(style)
    if isinstance(style, Texture):
        raise TypeError(f"to paint with {style!r}, pass it to create_pattern()")
    return style


class CanvasState(Texture):
    __slots__ = ("_drawing_state", "_saved_states")

    def _reset_drawing_state(self) -> None:
        self._drawing_state = State()
        self._drawing_state.clip_to(0, 0, *self.size)
        self._saved_states: list[State] = []

    def save(self) -> None:
        """Remember the styles, the transform and the clip. The path is not among them."""
        if len(self._saved_states) == MAX_SAVES:
            raise ValueError(f"save() was called {MAX_SAVES:,} times with no restore()")
        self._saved_states.append(self._drawing_state)
        self._drawing_state, values = State(), self._drawing_state.__dict__
        self._drawing_state.__dict__ = values.copy()

    def restore(self) -> None:
        """Go back to the latest `save`, if there is one."""
        if self._saved_states:
            self._drawing_state = self._saved_states.pop()

    # Styles

    @property
    def fill_style(self) -> Style:
        """A colour, a gradient or a pattern."""
        return self._drawing_state.fill_style

    @fill_style.setter
    def fill_style(self, style: Style) -> None:
        state = self._drawing_state
        state.fill, state.fill_style = _parse_style(style), style

    @property
    def stroke_style(self) -> Style:
        """The colour, gradient or pattern of outlines."""
        return self._drawing_state.stroke_style

    @stroke_style.setter
    def stroke_style(self, style: Style) -> None:
        state = self._drawing_state
        state.stroke, state.stroke_style = _parse_style(style), style

    @property
    def global_composite_operation(self) -> str:
        """How new drawing mixes with the old, by the browser's names, such as "source-over"."""
        return self._drawing_state.mode.operation

    @global_composite_operation.setter
    def global_composite_operation(self, operation: str) -> None:
        operation = checks.choice("global_composite_operation", operation, OPERATIONS)
        self._drawing_state.mode = Mode(operation, self._drawing_state.mode.mask)

    @property
    def shadow_color(self) -> ColorLike:
        """A shadow shows when this is not clear, and it has a blur or an offset."""
        return self._drawing_state.shadow_color

    @shadow_color.setter
    def shadow_color(self, color: ColorLike) -> None:
        self._drawing_state.shadow, self._drawing_state.shadow_color = parse_color(color), color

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

    global_alpha = _setting("alpha", _between("global_alpha", 0, 1), "Opacity, from 0 to 1.")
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
    line_width = _pen_setting("width", partial(checks.positive, "line_width"), "In units.")
    line_cap = _pen_setting("cap", _one_of("line_cap", CAPS), "butt, round or square.")
    line_join = _pen_setting("join", _one_of("line_join", JOINS), "miter, round or bevel.")
    miter_limit = _pen_setting("miter_limit", partial(checks.positive, "miter_limit"), "In widths.")
    line_dash_offset = _pen_setting(
        "dash_offset",
        _between("line_dash_offset"),
        "How far into the dashes a line starts, in units.",
    )

    def set_line_dash(self, lengths: Iterable[float]) -> None:
        """The lengths of dashes and gaps in turn. An empty list gives a solid line."""
        if not isinstance(lengths, Iterable):
            raise TypeError(f"set_line_dash() takes a list of lengths, not {lengths!r}")
        dashes = tuple(checks.number("a dash", length, 0, FARTHEST) for length in lengths)
        self._drawing_state.pen = self._drawing_state.pen._replace(
            dashes=dashes * (1 + len(dashes) % 2)
        )

    def get_line_dash(self) -> list[float]:
        """The lengths of the dashes and gaps, in canvas units."""
        return list(self._drawing_state.pen.dashes)

    # The transform

    def translate(self, x: float, y: float) -> None:
        """Move the origin of what is drawn next by (x, y)."""
        across, down, _ = self._drawing_state.matrix
        self._drawing_state.matrix = Affine(across, down, self._canvas_point(x, y))

    def scale(self, x: float, y: float) -> None:
        """Stretch what is drawn next about the origin. A negative factor mirrors."""
        across, down, origin = self._drawing_state.matrix
        x, y = checks.number("x", x), checks.number("y", y)
        self._replace_matrix(Affine(across * x, down * y, origin))

    def rotate(self, angle: float) -> None:
        """Turn clockwise, in radians."""
        across, down, origin = self._drawing_state.matrix
        turn = cmath.rect(1, checks.number("angle", angle))
        cos, sin = turn.real, turn.imag
        self._drawing_state.matrix = Affine(
            across * cos + down * sin, down * cos - across * sin, origin
        )

    def transform(self, a: float, b: float, c: float, d: float, e: float, f: float) -> None:
        """Multiply the transform by a matrix, which takes x to `a * x + c * y + e`."""
        self._replace_matrix(self._drawing_state.matrix.after(to_affine((a, b, c, d, e, f))))

    @overload
    def set_transform(self, matrix: MatrixLike = ..., /) -> None: ...
    @overload
    def set_transform(
        self, a: float, b: float, c: float, d: float, e: float, f: float, /
    ) -> None: ...
    def set_transform(self, *parts: Any) -> None:
        """Replace the transform by the six numbers a to f, or by what `get_transform` gave."""
        self._replace_matrix(to_affine(parts[0] if len(parts) == 1 else parts or Matrix()))

    def reset_transform(self) -> None:
        """Undo all moving, turning and scaling."""
        self._drawing_state.matrix = State.matrix

    def get_transform(self) -> Matrix:
        """The present transform, which `set_transform` takes back."""
        return Matrix(
            *(part for point in self._drawing_state.matrix for part in (point.real, point.imag))
        )

    def _replace_matrix(self, matrix: Affine) -> None:
        if not sum(map(abs, matrix)) < FARTHEST:
            raise ValueError(f"the transform would scale or move by more than {FARTHEST:g}")
        self._drawing_state.matrix = matrix

    def _canvas_point(self, x: float, y: float) -> complex:
        """A point in canvas units."""
        across, down, origin = self._drawing_state.matrix
        try:
            point = complex(origin + across * x + down * y)
            if abs(point) < FARTHEST:
                return point
        except (TypeError, ValueError, OverflowError):
            pass
        x, y = checks.number("x", x), checks.number("y", y)
        point = origin + across * x + down * y
        if not abs(point) < FARTHEST:
            raise ValueError(f"({x!r}, {y!r}) lies more than {FARTHEST:g} from the canvas")
        return complex(point)
