"""The variants of the sprite shader, and which one a draw gets."""

import moderngl
import numpy as np

from glengine.display.draw_list import TEXELS_PER_GROUP
from glengine.display.table import COLUMN_NAMES, USE_PIVOT
from glengine.gpu.programs import Program
from glengine.render import frame_table
from glengine.timing import motion

# An instance of one quad would leave most lanes of a vertex unit idle.
QUADS_PER_INSTANCE = 256
# Fewer quads share one general program, so that a game's first tint does not stall on a compile.
# From here on, leaving out the unused columns is worth one.
CROWD = 5000

_COLUMNS = ("order", *(name for name in COLUMN_NAMES if name != "z"))
UNITS = {name: unit for unit, name in enumerate(("pages", "frames", "groups", *_COLUMNS))}
UNITS["palette"] = UNITS["order"]  # No draw has both.
HAS = {name: 1 << UNITS[name] for name in (*_COLUMNS, "palette")}
MOVING = {name: HAS[name] << 16 for name in ("position", "rotation", "scale")}

_SWITCHES = {f"HAS_{name.upper()}": bit for name, bit in HAS.items()}
_SWITCHES |= {f"MOVING_{name.upper()}": bit for name, bit in MOVING.items()}
_CONSTANTS: dict[str, object] = {
    "QUADS_PER_INSTANCE": QUADS_PER_INSTANCE,
    "TEXELS_PER_GROUP": TEXELS_PER_GROUP,
    "USE_PIVOT": USE_PIVOT,
    **{
        name: getattr(frame_table, name)
        for name in ("TEXELS_PER_FRAME", "TURNED", "SHARP", "SOFT_LEFT")
    },
    **{
        name: getattr(motion, name)
        for name in ("STEADY", "HEADROOM", "PIXEL_KICK", "DEGREE_KICK", "SCALE_KICK")
    },
}


class SpritePrograms:
    def __init__(self, ctx: moderngl.Context) -> None:
        self._ctx = ctx
        corners = np.arange(QUADS_PER_INSTANCE)[:, None] * 4 + [0, 1, 2, 2, 1, 3]
        self._indices = ctx.buffer(corners.astype(np.uint16))
        self._programs: dict[tuple[bool, int | None, bool], Program] = {}

    def choose(self, batch: bool, count: int, switches: int, soft_trim: bool) -> Program:
        variant = (batch, None, True) if count < CROWD else (batch, switches, soft_trim)
        program = self._programs.get(variant)
        if program is None:
            program = self._programs[variant] = self._compile(*variant)
        return program

    def _compile(self, batch: bool, switches: int | None, soft_trim: bool) -> Program:
        source = "switches" if switches is None else switches
        defines = _CONSTANTS | {key: f"(({source} & {bit}) != 0)" for key, bit in _SWITCHES.items()}
        defines |= {key: 1 for key, on in (("BATCH", batch), ("SOFT_TRIM", soft_trim)) if on}
        program = Program(self._ctx, "sprite", defines, self._indices)
        program.set(UNITS)
        return program
