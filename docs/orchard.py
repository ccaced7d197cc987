"""The game of tutorial.md. `python3 start.py docs` makes it from that page."""

import math
import random

import numpy as np

import glengine as ge

WIDTH, HEIGHT, GROUND = 480, 360, 330


def disc(canvas, x, y, radius, color):
    canvas.fill_style = color
    canvas.begin_path()
    canvas.arc(x, y, radius, 0, math.tau)
    canvas.fill()


def scenery():
    canvas = ge.Canvas(WIDTH, HEIGHT)
    canvas.fill_style = "#8a5a3c"
    canvas.fill_rect(215, 0, 50, GROUND)
    canvas.fill_style = "#6ab04c"
    canvas.fill_rect(0, GROUND, WIDTH, HEIGHT - GROUND)
    for x in range(0, WIDTH + 1, 60):
        disc(canvas, x, 20 + 10 * math.sin(x), 52, "#2f7d42")
    return ge.Sprite(canvas, anchor=0)


class Basket(ge.Sprite):
    SPEED = 420  # Stage units a second.

    def __init__(self):
        canvas = ge.Canvas(72, 32)
        canvas.fill_style = "#d9a441"
        canvas.round_rect(4, 0, 64, 32, [0, 0, 16, 16])
        canvas.fill()
        canvas.fill_style = "#a8742a"
        canvas.fill_rect(0, 0, 72, 7)
        super().__init__(canvas, x=WIDTH / 2, y=GROUND + 4, anchor=(0.5, 1))
        self.on_update(self.steer)

    def steer(self, dt):
        keys = self.stage.input
        self.x += self.SPEED * dt * (keys.is_down("right") - keys.is_down("left"))
        self.x = min(max(self.x, 36), WIDTH - 36)


APPLE = ge.Canvas(24, 28)
disc(APPLE, 12, 16, 11, "#e8392f")
disc(APPLE, 8, 12, 3, "#ff9d8a")
disc(APPLE, 15, 4, 4, "#9be06a")


class Apples(ge.Container):
    events = ("missed",)

    def __init__(self):
        super().__init__()
        self.speed = 120
        self.every(0.9, self.drop)
        self.on_update(self.fall)

    def drop(self):
        apple = self.add(ge.Sprite(APPLE, x=random.uniform(30, WIDTH - 30), y=40, scale=0))
        apple.tween(0.3, "out_back", scale=1)
        self.speed += 4

    def fall(self, dt):
        for apple in self.children:
            apple.y += self.speed * dt
            apple.rotation += 90 * dt
            if apple.y > GROUND:
                apple.remove()
                self.emit("missed")


SECONDS = np.arange(6000) / 44100
BLIP = ge.Sound(0.3 * np.sin(math.tau * 880 * SECONDS) * np.exp(-40 * SECONDS))


def catch(basket, apples):
    """Take the apples that touch the basket, and say how many."""
    caught = ge.overlapping(basket, apples)
    for apple in caught:
        bits = ge.Emitter(APPLE, burst=12, size=(6, 12), life=0.6, remove_when_complete=True)
        bits.direction, bits.speed, bits.gravity = (-140, -40), (120, 240), (0, 600)
        bits.position = apple.position
        basket.parent.add(bits)
        basket.scale_y = 0.7
        basket.tween(0.3, "out_back", scale_y=1)
        BLIP.play()
        apple.remove()
    return len(caught)


def label(text, size, **options):
    return ge.Text(text, font_size=size, weight="bold", outline=2, **options)


class Round(ge.Scene):
    def __init__(self):
        super().__init__()
        self.score, self.lives = 0, 3
        self.add(scenery())
        self.apples = self.add(Apples())
        self.basket = self.add(Basket())
        self.readout = self.add(label("", 20, x=12, y=8))
        self.apples.on("missed", self.miss)
        self.on_update(self.judge)

    def miss(self):
        self.lives -= 1

    def judge(self, dt):
        self.score += catch(self.basket, self.apples)
        self.readout.text = f"Apples: {self.score}    Lives: {self.lives}"
        if self.lives <= 0:
            self.stage.scenes.push(GameOver(self.score), transition="cross_fade")


class GameOver(ge.Scene):
    def __init__(self, score):
        super().__init__()
        self.add(label(f"You caught {score}", 44, x=WIDTH / 2, y=160, anchor=0.5, color="gold"))
        self.add(label("Press Space to play again", 18, x=WIDTH / 2, y=210, anchor=0.5))
        self.on("key_down", self.press)

    def press(self, event):
        if event.key == "space":
            self.stage.scenes.switch(Round(), transition="fade")


def build():
    stage = ge.Stage(WIDTH, HEIGHT, background="#bfe6ff")
    stage.scenes.switch(Round())
    return stage


if __name__ == "__main__":
    ge.run(build(), title="Orchard")
