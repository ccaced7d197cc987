"""The variants of the sprite shader, and which one a draw gets."""

from itertools import compress

import moderngl

from glengine.display.draw_list import TEXELS_PER_GROUP
from glengine.display.segments import MODE_SHIFT
from glengine.display.table import DRAWN_COLUMNS, USE_PIVOT
from glengine.gpu.programs import Program
from glengine.render import frame_table
from glengine.timing import motion

# Fewer quads share one general program, so that a game's first tint does not stall on a compile.
# From here on, leaving out the unused columns is worth one.
CROWD = 5000

# With the frames and groups, these fill the 16 samplers that a vertex shader is sure to have.
_COLUMNS = ("order", *DRAWN_COLUMNS)
UNITS = {name: unit for unit, name in enumerate(("pages", "frames", "groups", *_COLUMNS))}
UNITS["palette"] = UNITS["order"]  # No draw has both.
HAS = {name: 1 << bit for bit, name in enumerate((*_COLUMNS, "drawn", "no_fade", "no_parent"))}
HAS["palette"] = HAS["order"]
MOVING = {name: HAS[name] << 16 for name in ("position", "rotation", "scale", "scroll")}

_SWITCHES = {f"HAS_{name.upper()}": bit for name, bit in HAS.items()}
_SWITCHES |= {f"MOVING_{name.upper()}": bit for name, bit in MOVING.items()}
FRAME_CONSTANTS: dict[str, object] = {
    name: getattr(frame_table, name)
    for name in ("TEXELS_PER_FRAME", "TURNED", "SHARP", "ON_BASELINE", "MIPMAPPED", "SOFT_LEFT")
}
_CONSTANTS: dict[str, object] = {
    "TEXELS_PER_GROUP": TEXELS_PER_GROUP,
    "USE_PIVOT": USE_PIVOT,
    "MODE_SHIFT": MODE_SHIFT,
    **FRAME_CONSTANTS,
    **{
        name: getattr(motion, name)
        for name in ("STEADY", "HEADROOM", "PIXEL_KICK", "DEGREE_KICK", "SCALE_KICK")
    },
}


class SpritePrograms:
    def __init__(self, ctx: moderngl.Context, quad_indices: moderngl.Buffer) -> None:
        self._ctx = ctx
        self._indices = quad_indices
        self._programs: dict[tuple[object, ...], Program] = {}

    def choose(
        self, batch: bool, count: int, switches: int, soft_trim: bool, route: frozenset[str]
    ) -> Program:
        general, repeats = count < CROWD, bool(switches & HAS["tiling"])
        variant = None if general else switches, route, batch, soft_trim or general, repeats
        program = self._programs.get(variant)
        if program is None:
            program = self._programs[variant] = self._compile(*variant)
        return program

    def _compile(self, switches: int | None, route: frozenset[str], *features: bool) -> Program:
        source = "switches" if switches is None else switches
        defines = _CONSTANTS | {key: f"(({source} & {bit}) != 0)" for key, bit in _SWITCHES.items()}
        defines |= dict.fromkeys(compress(("BATCH", "SOFT_TRIM", "REPEATS"), features), 1)
        defines |= dict.fromkeys(sorted(route), 1)
        program = Program(self._ctx, "sprite", defines, self._indices)
        program.set(UNITS)
        return program
