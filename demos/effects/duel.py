"""The first page: the scene that spells are cast in, and its filters."""

from __future__ import annotations

from random import Random

import glengine as ge

from .. import ASSETS
from ..battle import BRAZIERS, FLOOR, golem_atlas, knight_atlas
from .pictures import GLOW, SEAL, SPOT, STAR, ripples
from .spells import SPELLS, Point, fire

KNIGHT_X, GOLEM_X = 118, 670
SWORD, HEART = (KNIGHT_X + 100, FLOOR - 95), (GOLEM_X - 20, FLOOR - 115)
MOON = 452, 147
NIGHT = "#6c6ca0"
PAUSE = 1.3  # Seconds from any spell to the next that casts itself.

SHOCK_WAVE = """
uniform vec2 center, size;
uniform float age;

// Past the arena's edge there is nothing to read.
vec4 inside(vec2 position) {
    return source(clamp(position, vec2(0.5), size - 0.5));
}

vec4 effect(vec2 position) {
    vec2 away = position - center;
    float across = (length(away) - 700.0 * age) / 26.0;
    float push = 22.0 * across * exp(-across * across) * max(1.0 - age / 0.5, 0.0);
    vec2 shift = push * away / max(length(away), 1.0);
    // Red bends more than blue, as in a lens.
    vec4 color = inside(position - shift);
    color.r = inside(position - 1.3 * shift).r;
    color.b = inside(position - 0.7 * shift).b;
    return color;
}
"""


def heat_haze(arena: ge.Texture, x: int, y: int) -> ge.Sprite:
    """A wavering copy of the backdrop, whose edges a soft mask hides."""
    waver = ge.Displacement(ripples(), strength=2.5)
    patch = ge.Sprite(arena.crop(x - 50, y - 80, 100, 160), x=x, y=y, tint=NIGHT, filters=[waver])
    patch.mask = ge.Sprite(SPOT, width=90, height=150)
    patch.tween(1.3, of=waver, scroll=(0, waver.texture.height), repeat=True)
    return patch


def magic_circle(x: float, color: str, size: float) -> ge.Container:
    """A seal that turns inside a squashed container, and so lies on the floor."""
    circle = ge.Container(x=x, y=FLOOR, scale=size, tint=color, blend="add")
    floor = circle.add(ge.Container(scale_y=0.24))
    floor.add(ge.Sprite(GLOW, scale=3.4, alpha=0.7))
    floor.add(ge.Sprite(SEAL)).tween(12, rotation=360, repeat=True)
    circle.add(
        ge.Emitter(
            STAR,
            box=(220, 30),
            rate=35,
            life=(1, 2),
            direction=-90,
            speed=(20, 110),
            size=(8, 26),
            size_over_life=[0, 1, 0.6, 0],
            alpha_over_life=[1],
            prewarm=2,
            seed=int(x),
        )
    )
    return circle


class Duel(ge.Container):
    BLOOM = 0.65

    def __init__(self) -> None:
        super().__init__()
        self.dice = Random(4)
        self.turn, self.rested = 0, PAUSE / 2

        # Added light needs a dark backdrop.
        arena = ge.Texture(ASSETS / "arena.png")
        self.add(ge.Sprite(arena, anchor=0, tint=NIGHT))
        self.add(ge.Sprite(GLOW, position=MOON, scale=3, tint="#302c40", blend="add"))
        for x, y in BRAZIERS.tolist():
            self.add(heat_haze(arena, x, y - 60))
            flames = self.add(fire(30, 70, seed=x))
            flames.position, flames.blend = (x, y), "add"
        self.add(magic_circle(KNIGHT_X, "#40b8ff", 0.85))
        self.add(magic_circle(GOLEM_X, "#ff6420", 1.25))

        self.flash = ge.ColorMatrix()
        self.golem = self.add(ge.MovieClip(golem_atlas(), "idle", x=GOLEM_X, y=FLOOR))
        self.golem.filters = [self.flash]
        self.golem.on("complete", lambda: self.golem.play("idle"))
        self.aura = ge.Glow("#40b8ff", radius=5, strength=1)
        self.knight = self.add(ge.MovieClip(knight_atlas(), "idle", x=KNIGHT_X, y=FLOOR, scale=1.4))
        self.knight.filters = [self.aura]
        self.knight.tint = self.golem.tint = "#ccc4dc"  # Or steel and stone would bloom.
        self.knight.on("complete", lambda: self.knight.play("idle"))
        self.spells = self.add(ge.Container(blend="add"))

        self.wave = ge.ShaderFilter(SHOCK_WAVE, padding=13, size=arena.size, center=HEART, age=1)
        self.bloom = ge.Bloom(threshold=0.65, radius=16, strength=self.BLOOM)
        self.on_update(self.update)

    def cast(self, index: int, target: Point = HEART) -> None:
        spell = self.spells.add(SPELLS[index](SWORD, target, self.dice))
        spell.on("hit", lambda x, y: self.hit(x, y, spell.color))
        self.knight.play("attack")
        self.knight.goto_and_play(4)  # The swing, without its wind-up.
        self.aura.color, self.aura.strength = spell.color, 2
        self.tween(0.35, of=self.aura, strength=1)
        self.turn, self.rested = (index + 1) % len(SPELLS), 0

    def cast_next(self, target: Point = HEART) -> None:
        self.cast(self.turn, target)

    def hit(self, x: float, y: float, color: str) -> None:
        if self.wave.age > 0.3:
            self.wave.center, self.wave.age = (x, y), 0
        if abs(x - HEART[0]) < 110 and abs(y - HEART[1]) < 120:
            self.golem.play("hurt", restart=True)
            self.flash.flash, self.flash.flash_color = 0.4, color
            self.tween(0.1, of=self.flash, flash=0)

    def update(self, dt: float) -> None:
        self.wave.age += dt
        # The engine cannot tell when a shader of ours does nothing, so leave it out then.
        self.filters = [self.wave, self.bloom] if self.wave.age < 0.5 else [self.bloom]
        self.rested += dt
        if self.rested > PAUSE:
            self.cast_next()
