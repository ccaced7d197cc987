"""Every piece of scenery, by name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from . import buildings, nature
from .camera import Picture, haloed, photograph, shadow
from .model import Model

CYAN = ("#2a55c8", "#2fb4f0", "#8ff3ff", "#f2ffff")
ROSE = ("#6a2fb8", "#d24fe0", "#ffa3ee", "#fff0fb")
EMBER = ("#d2454f", "#ff8f45", "#ffd479", "#fffbe0")
MINT = ("#167f96", "#22c4b0", "#7df5c4", "#f0fff0")


@dataclass(frozen=True)
class Prop:
    build: Callable[[], Model]
    reach: int = 0  # It blocks this many cells on each side of its own.
    light: str | None = None
    ink: float = 0.55


PROPS = {
    "oak": Prop(lambda: nature.tree(nature.GREEN, 1), ink=0.2),
    "cherry": Prop(lambda: nature.tree(nature.PINK, 2), ink=0.15),
    "maple": Prop(lambda: nature.tree(nature.AMBER, 3), ink=0.18),
    "pine": Prop(nature.pine, ink=0.35),
    "berry_bush": Prop(lambda: nature.bush("#ff5470"), ink=0.2),
    "flower_bush": Prop(lambda: nature.bush("#fff6e8"), ink=0.2),
    "rock": Prop(lambda: nature.rock("#bdb8c6", 1)),
    "pumpkins": Prop(nature.pumpkins),
    "red_cottage": Prop(lambda: buildings.cottage(("#94303c", "#d9534a", "#ff9068")), 1),
    "blue_cottage": Prop(lambda: buildings.cottage(("#2c4a94", "#4a86d6", "#8cc8f5"), -90), 1),
    "straw_cottage": Prop(lambda: buildings.cottage(("#a8692f", "#e8ad48", "#ffe08a"), -90), 1),
    "windmill": Prop(buildings.windmill, 1),
    "fountain": Prop(buildings.fountain, 1),
    "lamp": Prop(buildings.lamp),
    "barrels": Prop(buildings.barrels),
    "runestone": Prop(buildings.runestone),
    "pillar": Prop(buildings.pillar),
    "broken_pillar": Prop(lambda: buildings.pillar(broken=True)),
    "stalagmite": Prop(nature.stalagmite),
    "dark_rock": Prop(lambda: nature.rock("#7670ad", 2)),
    "blue_crystal": Prop(lambda: nature.crystal(CYAN, 1), light=CYAN[1]),
    "rose_crystal": Prop(lambda: nature.crystal(ROSE, 2), light=ROSE[1]),
    "amber_crystal": Prop(lambda: nature.crystal(EMBER, 5, 0.8), light=EMBER[1]),
    "great_crystal": Prop(lambda: nature.crystal(CYAN, 3, 2.5), 1, CYAN[1]),
    "mint_toadstool": Prop(lambda: nature.toadstool(MINT), light=MINT[1]),
    "rose_toadstool": Prop(lambda: Model().add(nature.toadstool(ROSE), size=0.72), light=ROSE[1]),
}


@cache
def picture_of(name: str) -> Picture:
    prop = PROPS[name]
    picture = photograph(prop.build(), prop.ink)
    return haloed(picture, prop.light) if prop.light else picture


@cache
def shadow_of(name: str) -> Picture:
    return shadow(PROPS[name].build())
