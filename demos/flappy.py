"""A whole game in one file: flap through the pipes, with Space or a click.

Read it from the top: the pieces, then a `Round`, whose `play` goes through the states in order,
and last the stage, which keeps what outlives a round.
"""

from __future__ import annotations

import random
from typing import Any

import glengine as ge

from . import ASSETS

# Lengths are in pixels, and times in seconds.
WIDTH, HEIGHT, STEP_RATE = 384, 512, 30
GROUND = HEIGHT - 64
PIPE_WIDTH, GAP, SPACING, SPEED = 69, 126, 189, 138.75
SHORTEST, TALLEST = 56, 272  # The lower pipe.
GRAVITY, FLAP = 900, 330
TILTS = ((480, 90), (360, 60), (240, 30))  # Past each speed of fall, the bird's angle.
MEDALS = ((20, "medal_gold"), (10, "medal_silver"), (5, "medal_bronze"))
FLAP_KEYS = ("space", "up", "enter")
SOUNDS = ("swoosh", "wing", "point", "hit", "fall")
INK = "#3a1433"


def label(text: object, size: float, **options: Any) -> ge.Text:
    style: dict[str, Any] = {"weight": 800, "outline": size / 12, "outline_color": INK}
    return ge.Text(str(text), font_size=size, anchor=0.5, **style | options)


class Strip(ge.TilingSprite):
    """A band of scenery. Those further away have a smaller `share` of the ground's speed."""

    def __init__(self, texture: ge.Texture, y: float, share: float) -> None:
        super().__init__(texture, WIDTH, texture.size[1], y=y, anchor=0)
        self.share = share


class Pipes(ge.Container):
    """Two pipes, cropped from one picture. The origin is on their left edge."""

    def __init__(self, picture: ge.Texture, x: float, lower: int) -> None:
        super().__init__(x=x)
        self.passed = False
        self.gap_bottom = GROUND - lower
        upper = self.gap_bottom - GAP
        self.add(ge.Sprite(picture.crop(0, 0, PIPE_WIDTH, lower), y=self.gap_bottom, anchor=0))
        self.add(ge.Sprite(picture.crop(0, 0, PIPE_WIDTH, upper), y=upper, anchor=0, scale_y=-1))


class Bird(ge.MovieClip):
    RADIUS = 14  # A circle, as it turns. It leaves out the beak and the tail, to be forgiving.

    def __init__(self, art: ge.Atlas) -> None:
        super().__init__(art, "bird", fps=10, x=110, y=220, hit_area=ge.Circle(0, 0, self.RADIUS))
        self.fall_speed = 0.0

    @property
    def landed(self) -> bool:
        return self.y >= GROUND - self.RADIUS

    def fly(self, dt: float) -> None:
        # It moves before it accelerates, so a flap rises 11 + 10 + ... + 1 = 66 pixels.
        self.y = min(max(self.y + self.fall_speed * dt, 0), GROUND - self.RADIUS)
        self.fall_speed += GRAVITY * dt
        self.rotation = next((tilt for speed, tilt in TILTS if self.fall_speed > speed), -30)


class Board(ge.Container):
    """The result of a round, with a button. That or a key sends "restart"."""

    events = ("restart",)

    def __init__(self, art: ge.Atlas, score: int, best: int, is_record: bool) -> None:
        super().__init__(x=WIDTH / 2, y=HEIGHT + 80)
        self.add(ge.NineSlice(art.frames["board"], 24, width=280, height=140))
        medal = next((name for needed, name in MEDALS if score >= needed), None)
        place = self.add(ge.Sprite(art.frames[medal or "medal_bronze"], x=-80, y=14))
        if medal is None:
            place.tint, place.alpha = INK, 0.2
        titles = ("MEDAL", "SCORE", "NEW BEST" if is_record else "BEST")
        for x, title in zip((-80, 0, 80), titles, strict=True):
            self.add(label(title, 14, x=x, y=-32, color="#b0542c", outline=0))
        self.add(label(score, 36, y=12))
        self.add(label(best, 36, x=80, y=12, color="gold" if is_record else "white"))

        button = self.button = self.add(ge.Container(y=112, hover_cursor="hand"))
        button.add(ge.NineSlice(art.frames["button"], 16, width=150, height=52))
        button.add(label("Restart", 22, y=-3))
        button.on("pointer_enter", lambda event: button.tween(0.1, scale=1.06))
        button.on("pointer_leave", lambda event: button.tween(0.1, scale=1))
        button.on("click", lambda event: self.emit("restart"))
        self.on("key_down", self.press)

    def press(self, event: ge.Event) -> None:
        if event.key in FLAP_KEYS:
            self.emit("restart")


class Round(ge.Scene):
    """One life. Its updates, tweens and listeners all stop when the next round replaces it."""

    events = ("flap", "crash")

    def __init__(self, game: Flappy) -> None:
        super().__init__()
        self.game, self.state, self.score = game, "ready", 0
        frames = game.art.frames
        self.add(ge.Sprite(frames["sky"], anchor=0))
        self.strips = [
            self.add(Strip(frames["clouds"], y=30, share=0.05)),
            self.add(Strip(frames["mountains"], y=268, share=0.1)),
            self.add(Strip(frames["woods"], y=352, share=0.3)),
        ]
        self.course = self.add(ge.Container())
        self.pipes: list[Pipes] = []
        self.bird = self.add(Bird(game.art))
        self.strips.append(self.add(Strip(frames["ground"], y=GROUND, share=1)))
        self.counter = self.add(label(0, 48, x=WIDTH / 2, y=56))
        self.on("key_down", self.press)
        self.on("pointer_down", lambda event: self.emit("flap"))

    def press(self, event: ge.Event) -> None:
        if event.key in FLAP_KEYS:
            self.emit("flap")

    def on_enter(self) -> None:
        self.start_coroutine(self.play())

    async def play(self) -> None:
        scrolling = self.on_update(self.scroll)
        await self.get_ready()

        self.state = "playing"
        self.flap()
        self.add_pipes(WIDTH + SPACING / 2)
        flapping = self.on("flap", self.flap)
        flying = self.on_update(self.bird.fly)
        judging = self.on_update(self.judge)
        await self.wait_for("crash")

        self.state = "game_over"
        for handle in (scrolling, flapping, judging):
            handle.cancel()
        await self.tumble()
        flying.cancel()
        await self.show_result()
        self.game.new_round(transition="fade")

    async def get_ready(self) -> None:
        frames = self.game.art.frames
        signs = self.add(ge.Container(x=WIDTH / 2))
        signs.add(ge.Sprite(frames["get_ready"], y=140))
        signs.add(ge.Sprite(frames["hint"], y=320))
        bobbing = self.bird.tween(0.4, "in_out_sine", y=self.bird.y + 10, yoyo=True, repeat=True)
        await self.wait_for("flap")
        bobbing.cancel()
        signs.tween(0.25, alpha=0).call(signs.remove)

    def flap(self) -> None:
        self.bird.fall_speed = -FLAP
        self.game.sounds["wing"].play()

    def add_pipes(self, x: float) -> None:
        lower = self.game.random.randint(SHORTEST, TALLEST)
        self.pipes.append(self.course.add(Pipes(self.game.art.frames["pipe"], x, lower)))

    def scroll(self, dt: float) -> None:
        for strip in self.strips:
            strip.scroll_x += SPEED * strip.share * dt
        for pipes in self.pipes:
            pipes.x -= SPEED * dt
        if self.pipes and self.pipes[-1].x < WIDTH:
            self.add_pipes(self.pipes[-1].x + SPACING)
        if self.pipes and self.pipes[0].x < -2 * PIPE_WIDTH:
            self.pipes.pop(0).remove()

    def judge(self, dt: float) -> None:
        if self.bird.landed or ge.overlaps(self.bird, self.course):
            self.emit("crash")
            return
        for pipes in self.pipes:
            if not pipes.passed and pipes.x + PIPE_WIDTH / 2 < self.bird.x:
                pipes.passed = True
                self.score += 1
                self.counter.text = str(self.score)
                self.counter.tween(0.1, "out_quad", scale=1.25, yoyo=True)
                self.game.sounds["point"].play()

    async def tumble(self) -> None:
        self.game.sounds["hit"].play()
        self.bird.stop()
        self.bird.fall_speed = max(self.bird.fall_speed, 0)
        flash = self.add(ge.Sprite(self.game.art.frames["sky"], anchor=0, blend="add"))
        flash.tween(0.3, alpha=0).call(flash.remove)
        if not self.bird.landed:
            self.game.sounds["fall"].play()
        while not self.bird.landed:
            await self.wait(0)

    async def show_result(self) -> None:
        game = self.game
        is_record, game.best = self.score > game.best, max(self.score, game.best)
        self.counter.remove()
        game.sounds["swoosh"].play()
        title = self.add(ge.Sprite(game.art.frames["game_over"], x=WIDTH / 2, y=-40))
        title.tween(0.5, "out_bounce", y=110)
        self.board = self.add(Board(game.art, self.score, game.best, is_record))
        # Waiting for the board keeps a last, late flap from starting the next round.
        await self.board.tween(0.6, "out_cubic", y=236)
        await self.board.wait_for("restart")
        game.sounds["swoosh"].play()


class Flappy(ge.Stage):
    def __init__(self, seed: int | None) -> None:
        super().__init__(WIDTH, HEIGHT, background="black", step_rate=STEP_RATE)
        self.art = ge.load_atlas(ASSETS / "flappy.xml")
        self.sounds = {name: ge.Sound(ASSETS / f"flappy_{name}.wav") for name in SOUNDS}
        self.random = random.Random(seed)
        self.best = 0
        self.on("key_down", self.press)
        self.new_round()

    def press(self, event: ge.Event) -> None:
        if event.key == "escape":
            self.quit()

    def new_round(self, transition: str | None = None) -> None:
        self.round = Round(self)
        self.scenes.switch(self.round, transition)


def build(seed: int | None = None) -> Flappy:
    """The same `seed` gives the same pipes."""
    return Flappy(seed)


def should_flap(round: Round) -> bool:
    """A simple pilot, which keeps just above the next lower pipe."""
    bird = round.bird
    ahead = (pipes for pipes in round.pipes if pipes.x + PIPE_WIDTH > bird.x - bird.RADIUS)
    floor = next((pipes.gap_bottom for pipes in ahead), 0)
    return bird.y + bird.fall_speed / STEP_RATE > floor - bird.RADIUS - 6


def pose(stage: Flappy) -> None:
    """Let the pilot fly past a few pipes, in silence."""
    volume, ge.mixer.volume = ge.mixer.volume, 0
    stage.random.seed(4)
    for _ in range(209):  # The score is then between two pipes.
        if should_flap(stage.round):
            stage.input.feed("key_down", key="space")
            stage.input.feed("key_up", key="space")
        stage.advance(1 / STEP_RATE)
    ge.mixer.stop()
    ge.mixer.volume = volume
