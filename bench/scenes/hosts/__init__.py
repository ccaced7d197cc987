"""A few rows again, through the other ways of drawing.

Attached, glengine pays for guarding the host's state, and the peers stay offscreen. In a window,
every engine pays for a buffer swap.
"""

from dataclasses import replace

from bench.scenes import sprites, timing
from bench.workload import Workload, under

_ROWS = {row.name: row for row in (*sprites.ROWS, *timing.ROWS)}
# On the crowds, only the best peer runs again.
_CHOSEN = {"batch": ("sdl",), "clips": ("sdl",), "flappy": None, "still-10": None}

ROWS = (
    *(
        replace(
            _ROWS[name],
            name=f"{name}-{via}",
            description=f"{where}: {_ROWS[name].description}",
            target=None,
            only=only,
            via=via,
            work=None,
        )
        for via, where in (("attach", "Attached"), ("window", "Window"))
        for name, only in _CHOSEN.items()
    ),
    Workload(
        "state-guard",
        "hosts.state_guard",
        1,
        "The guard on a host's state, alone",
        under(0.1),
        "calls",
        via="attach",
        work=None,
    ),
)
