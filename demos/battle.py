"""Two fighters trade blows: one cut from a strip, one from a trimmed XML atlas.

They fight by themselves. A or a click on the left makes the knight attack; L or the right, the
golem.
"""

from __future__ import annotations

import functools
import itertools

import numpy as np

import glengine as ge

from . import ASSETS

WIDTH, HEIGHT, FLOOR = 900, 450, 385
HIT_STOP = 0.14
SHAKE = [(4, -2), (-3, 2), (2, 1), (-1, -1), (0, 0)]
BRAZIERS = np.array([(208, 280), (692, 280)])


class HealthBar(ge.Container):
    def __init__(self, art: ge.Atlas, color: str, x: float, facing: int) -> None:
        super().__init__(x=x, y=22, scale_x=facing)
        self.health = 1.0
        self.add(ge.Sprite(art.frames["bar_frame"], anchor=0))
        self.trail = self.add(ge.Sprite(art.frames["bar_fill"], anchor=0, x=10, y=8))
        self.fill = self.add(ge.Sprite(art.frames["bar_fill"], anchor=0, x=10, y=8, tint=color))
        self.on_update(self.follow_health)

    def follow_health(self, dt: float) -> None:
        self.fill.scale_x = self.health
        self.trail.scale_x = max(self.health, self.trail.scale_x - 0.25 * dt)


class Fighter(ge.MovieClip):
    """Idles until told to attack, and sends "hit" on the frame where its blow lands."""

    events = ("hit",)

    def __init__(self, atlas: ge.Atlas, bar: HealthBar, x: float, scale: float = 1) -> None:
        super().__init__(atlas, "idle", x=x, y=FLOOR, scale=scale)
        self.bar = bar
        self.on("frame", self.check_for_hit)
        self.on("complete", lambda: self.play("idle"))

    def attack(self) -> None:
        if self.animation_name == "idle":
            self.play("attack")

    def check_for_hit(self, frame: int) -> None:
        if frame == self.animation.labels.get("hit"):
            self.emit("hit")

    def take_hit(self, damage: float) -> None:
        self.play("hurt", restart=True)
        self.tint = "#ffb0a0"
        self.after(HIT_STOP, lambda: setattr(self, "tint", "white"))
        self.bar.health = max(self.bar.health - damage, 0)
        if not self.bar.health:
            self.after(1, lambda: setattr(self.bar, "health", 1.0))


def knight_atlas() -> ge.Atlas:
    atlas = ge.Atlas.grid(ASSETS / "knight.png", 150, 150, pivot=(60 / 150, 140 / 150))
    atlas.add_animation("idle", range(8), fps=9)
    atlas.add_animation("attack", range(8, 18), fps=16, mode="hold", labels={"hit": 5})
    atlas.add_animation("hurt", range(18, 22), fps=12, mode="hold")
    return atlas


def golem_atlas() -> ge.Atlas:
    atlas = ge.load_atlas(ASSETS / "golem.xml")
    found = atlas.animations  # The file numbers its frames, but has no timing.
    found["idle"] = found["idle"].replace(fps=9)
    found["attack"] = found["attack"].replace(fps=13, mode="hold", labels={"hit": 7})
    found["hurt"] = found["hurt"].replace(fps=12, mode="hold")
    return atlas


def embers(texture: ge.Texture, count: int = 70) -> ge.SpriteBatch:
    batch = ge.SpriteBatch(texture, count)
    random = np.random.default_rng(3)
    sources = BRAZIERS[np.arange(count) % 2] + random.normal(0, (7, 3), (count, 2))
    drifts = random.normal((8, -150), (22, 40), (count, 2))
    ages, lifetimes = random.random(count), random.uniform(1.8, 3.4, count)
    batch.scales = random.uniform(0.35, 0.9, count)

    @batch.on_update
    def rise(dt: float) -> None:
        ages[:] = (ages + dt / lifetimes) % 1
        batch.positions = sources + drifts * ages[:, None]
        batch.positions[:, 0] += 9 * ages * np.sin(ages * 9 + lifetimes * 40)
        batch.tints[:, 3] = 255 * np.minimum(1 - ages, ages * 12)

    return batch


def sparks(texture: ge.Texture) -> ge.Emitter:
    """It gives off nothing until it is told to burst."""
    return ge.Emitter(
        texture,
        rate=0,
        life=(0.3, 0.8),
        radius=24,
        speed=(250, 1300),
        spread=170,
        drag=3,
        gravity=(0, 700),
        size=(5, 13),
        color_over_life=["white", "gold", "orangered"],
        alpha_over_life=[1, 1, 0],
        blend="add",
        seed=1,
    )


def shake(world: ge.Node) -> None:
    def jolt(x: float, y: float) -> None:
        # Zoom about the centre by as much as it moves, or the arena's edge would come into view.
        growth = 2 * max(abs(x) / WIDTH, abs(y) / HEIGHT)
        world.scale = 1 + growth
        world.teleport(x - growth * WIDTH / 2, y - growth * HEIGHT / 2)

    for step, offset in enumerate(SHAKE):
        world.after(step / 30, functools.partial(jolt, *offset))


def build() -> ge.Stage:
    stage = ge.Stage(WIDTH, HEIGHT, background="#120e22")
    art = golem_atlas()
    world = stage.add(ge.Container())
    world.add(ge.Sprite(ge.Texture(ASSETS / "arena.png"), anchor=0))
    world.add(embers(art.frames["ember"]))
    world.add(ge.Sprite(art.frames["shadow"], x=362, y=FLOOR))
    world.add(ge.Sprite(art.frames["shadow"], x=527, y=FLOOR, scale=(1.5, 1.25)))
    ring = world.add(ge.Container(sort="z"))
    spray = world.add(sparks(art.frames["ember"]))
    left_bar = stage.add(HealthBar(art, "#58c8ff", x=30, facing=1))
    right_bar = stage.add(HealthBar(art, "#ff8030", x=WIDTH - 30, facing=-1))
    knight = ring.add(Fighter(knight_atlas(), left_bar, x=362, scale=1.4))
    golem = ring.add(Fighter(art, right_bar, x=527))
    hint = "A: knight attacks    L: golem attacks    Esc: leave"
    stage.add(
        ge.Text(hint, x=WIDTH / 2, y=HEIGHT - 18, anchor=0.5, font_size=13, outline=1.5, alpha=0.75)
    )

    def land(attacker: Fighter, target: Fighter, x: float, damage: float) -> None:
        attacker.z, target.z = 1, 0
        target.take_hit(damage)
        attacker.freeze(HIT_STOP)
        target.freeze(HIT_STOP)
        world.add(ge.MovieClip(art, "impact", mode="remove", fps=20, x=x, y=305))
        spray.teleport(x, 305)
        spray.direction = -35 if attacker is knight else -145
        spray.burst(70)
        shake(world)

    knight.on("hit", lambda: land(knight, golem, knight.x + 125, 0.17))
    golem.on("hit", lambda: land(golem, knight, knight.x + 30, 0.26))
    turns = itertools.cycle([knight, golem, knight, knight, golem])
    stage.every(1.5, lambda: next(turns).attack())

    @stage.on("key_down")
    def press(event: ge.Event) -> None:
        actions = {"a": knight.attack, "l": golem.attack, "escape": stage.quit}
        if event.key in actions:
            actions[event.key]()

    stage.on("pointer_down", lambda event: (knight if event.x < WIDTH / 2 else golem).attack())
    return stage


def pose(stage: ge.Stage) -> None:
    stage.advance(4.9)
