"""The three spells. Each is a container that sends "hit" as it lands, and then removes itself.

They sit in a layer with `blend="add"`, so where their parts overlap they burn to white.
"""

from __future__ import annotations

import functools
import math
from random import Random

import glengine as ge

from .pictures import BOLTS, CRESCENT, FLAMES, GLOW, RING, STAR, STREAK

Point = tuple[float, float]
FIRE = {0: "#ff9838", 0.2: "#e85814", 0.55: "#a82008", 1: "#380828"}


def fire(size: float, rate: float, seed: int) -> ge.Emitter:
    return ge.Emitter(
        FLAMES,
        animate="random",
        rate=rate,
        life=(0.3, 0.75),
        circle=size / 5,
        speed=(5, 40),
        gravity=(0, -160),
        angle=(0, 360),
        spin=(-160, 160),
        size=(0.7 * size, 1.3 * size),
        size_over_life=[1, 0.8, 0.2],
        color_over_life=FIRE,
        seed=seed,
    )


class Spell(ge.Container):
    events = ("hit",)
    color = "white"

    def __init__(self, dice: Random) -> None:
        super().__init__()
        self.dice = dice
        self.after(3, self.remove)

    def seed(self) -> int:
        return self.dice.getrandbits(32)

    def launch(
        self, head: ge.Node, trail: ge.Emitter, start: Point, end: Point, speed: float
    ) -> None:
        """Fly both in a line. The trail's particles stay where they were born."""
        dx, dy = end[0] - start[0], end[1] - start[1]
        seconds = math.hypot(dx, dy) / speed
        head.position = trail.position = start
        head.rotation += math.degrees(math.atan2(dy, dx))
        trail.rotation = head.rotation
        self.add(trail)
        self.add(head)
        trail.tween(seconds, position=end).call(trail.stop)
        head.tween(seconds, position=end).call(lambda: self.land(*end)).call(head.remove)

    def flare(self, picture: ge.Canvas, x: float, y: float, size: float, life: float) -> ge.Emitter:
        """A picture that swells and fades is an emitter of one particle."""
        flare = ge.Emitter(picture, x=x, y=y, burst=1, speed=0, size=size, life=life)
        flare.size_over_life = {0: 0.25, 0.25: 0.75, 1: 1}
        flare.tint = self.color
        return self.add(flare)

    def land(self, x: float, y: float) -> None:
        self.flare(GLOW, x, y, 300, 0.3).alpha = 0.45
        self.add(
            ge.Emitter(
                STREAK,
                x=x,
                y=y,
                burst=90,
                life=(0.4, 1.2),
                speed=(250, 1200),
                radius=20,
                drag=2.6,
                gravity=(0, 420),
                face_motion=True,
                size=(12, 40),
                size_over_life=[1, 0.3],
                color_over_life={0: "white", 0.1: self.color},
                alpha_over_life=[1, 1, 0],
                seed=self.seed(),
            )
        )
        self.emit("hit", x, y)


class Slashes(Spell):
    color = "#38b0ff"

    def __init__(self, start: Point, target: Point, dice: Random) -> None:
        super().__init__(dice)
        for turn, tilt in enumerate((-14, 12, -4)):
            self.after(0.13 * turn, functools.partial(self.slash, start, target, tilt, turn))

    def slash(self, start: Point, target: Point, tilt: float, turn: int) -> None:
        blade = ge.Sprite(CRESCENT, rotation=tilt, scale=1.1 - 0.2 * turn)
        glitter = ge.Emitter(
            STAR,
            rate=220,
            line=(0, 150),
            life=(0.2, 0.7),
            speed=(0, 50),
            size=(6, 26),
            size_over_life=[1, 0],
            color=["white", self.color, "#4860ff"],
            seed=self.seed(),
        )
        self.launch(blade, glitter, start, target, speed=760)

    def land(self, x: float, y: float) -> None:
        super().land(x, y)
        cut = self.flare(STAR, x, y, 520, 0.3)
        cut.rotation, cut.scale_y = self.dice.uniform(-60, 60), 0.35


class Meteors(Spell):
    color = "#ff8a20"

    def __init__(self, start: Point, target: Point, dice: Random) -> None:
        super().__init__(dice)
        for turn, miss in enumerate(((120, 90), (-70, 95), (30, 20), (-20, -30))):
            end = target[0] + miss[0], target[1] + miss[1]
            self.after(0.17 * turn, functools.partial(self.drop, end, 260 + 90 * turn))

    def drop(self, end: Point, run: float) -> None:
        core = ge.Sprite(GLOW, scale=(0.6, 0.42), tint="#ffd890")
        self.launch(core, fire(54, 330, self.seed()), (end[0] - run, -40), end, speed=880)

    def land(self, x: float, y: float) -> None:
        super().land(x, y)
        self.flare(RING, x, y, 380, 0.45)
        blast = self.add(fire(85, 0, self.seed()))
        blast.position, blast.speed, blast.drag = (x, y), (120, 620), 4.5
        blast.radius, blast.alpha = 16, 0.7
        blast.burst(60)


class Lightning(Spell):
    color = "#a868ff"

    def __init__(self, start: Point, target: Point, dice: Random) -> None:
        super().__init__(dice)
        x, y = target
        self.add(ge.MovieClip(BOLTS, x=x, y=y, filters=[ge.Glow(self.color, 6, strength=5)]))
        self.after(0, lambda: self.land(x, y))


SPELLS = (Slashes, Meteors, Lightning)
