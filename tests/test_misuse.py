"""The slips of a newcomer get an error that names the remedy, or simply work."""

import numpy as np
import pytest
from helpers import BLUE, RED, STEP, assert_pixels, shot, solid

import glengine as ge
from glengine.testing import Player


@pytest.mark.parametrize(
    ("slip", "meant"),
    [
        (lambda: ge.Text("a", colour="red"), "color"),
        (lambda: ge.Text("a", bold=True), "weight"),
        (lambda: ge.Text("a", size=9), "font_size"),
        (lambda: ge.Sprite(solid(), color="red"), "tint"),
        (lambda: ge.Sprite(solid(), angle=9), "rotation"),
        (lambda: ge.Stage().input.is_down("return"), "enter"),
        (lambda: ge.Sprite(solid()).tween(1, x=1, easing="linear"), "ease"),
        (lambda: ge.Sprite(solid()).tween(1, x=1, loop=True), "repeat"),
    ],
)
def test_another_engines_name_is_met_with_ours(slip, meant):
    with pytest.raises((TypeError, ValueError), match=f"Did you mean '{meant}'"):
        slip()


@pytest.mark.parametrize(
    ("make", "name", "words"),
    [
        (lambda: ge.Emitter(solid()), "burst", r"emitter\.burst\(20\)"),
        (lambda: ge.Sprite(solid()), "on_update", r"node\.on_update\(move\)"),
        (lambda: ge.Sound(np.zeros(9)), "volume", "volume"),
        (lambda: ge.mixer, "muted", "muted"),
    ],
)
def test_an_assignment_that_would_do_nothing_is_refused(make, name, words):
    with pytest.raises(AttributeError, match=words):
        setattr(make(), name, 1)


def test_an_update_that_would_never_be_called_is_refused_and_a_wrapper_is_not():
    with pytest.raises(TypeError, match=r"self\.on_update\(self\.update\)"):

        class Ported(ge.Scene):
            def on_update(self, delta_time): ...

    class Wrapping(ge.Container):
        def on_update(self, callback):
            return super().on_update(lambda dt: callback(2 * dt))

    stage, seen = ge.Stage(), []
    stage.add(Wrapping()).on_update(seen.append)
    stage.advance(STEP)
    assert seen == [2 * STEP]


def test_a_callback_with_no_parameter_is_refused_when_it_is_given():
    class Ship(ge.Container):
        def fire(self): ...

    ship = Ship()
    with pytest.raises(TypeError, match=r"Ship\.fire will be passed an Event"):
        ship.on("key_down", ship.fire)
    with pytest.raises(TypeError, match="seconds"):
        ship.on_update(lambda: None)
    assert ship.on("key_down", lambda *event: None).active


@pytest.mark.parametrize("make", [ge.Sprite, lambda texture: ge.NineSlice(texture, 1)])
def test_a_health_bar_may_be_overdrawn(make):
    bar = make(solid())
    bar.width = -3
    assert bar.width == 0
    bar.width = 8
    assert bar.bounds.width == 8


@pytest.mark.parametrize("change", ["push", "switch"])
def test_a_callback_keeps_its_stage_after_asking_for_another_scene(change):
    stage, seen = ge.Stage(), []
    stage.scenes.switch(game := ge.Scene())
    ship = game.add(ge.Sprite(solid()))

    @ship.on_update
    def update(dt):
        getattr(ship.stage.scenes, change)(ge.Scene)
        seen.append(ship.stage)

    stage.on_update(lambda dt: seen.append(ship.stage))
    stage.advance(STEP)
    assert (seen, ship.stage) == ([stage, stage], None)
    stage.advance(STEP)
    assert seen[2:] == [None]


def test_the_press_that_opens_a_scene_does_not_close_it():
    stage, pause = ge.Stage(), ge.Scene()
    stage.scenes.switch(game := ge.Scene())
    game.on("key_down", lambda event: stage.scenes.push(pause))
    pause.on_update(lambda dt: stage.input.was_pressed("p") and stage.scenes.pop())
    for expected in (pause, game):
        Player(stage).press("p")
        assert stage.scenes.current is expected


def test_a_scene_that_will_be_hidden_slides_away_and_back():
    stage, scenes = ge.Stage(40, 4), [ge.Scene(), ge.Scene()]
    scenes[0].add(ge.Sprite(solid(RED, 4, 4), x=30, anchor=0))
    scenes[1].add(ge.Sprite(solid(BLUE, 4, 4), x=0, anchor=0))
    stage.scenes.switch(scenes[0])
    still = shot(stage)
    stage.scenes.push(scenes[1], ge.Slide("left", 1), hide=True)
    stage.advance(0.5)
    assert_pixels(shot(stage)[0, [12, 22, 32]], [RED, BLUE, (0, 0, 0, 0)])
    stage.advance(1)
    stage.scenes.pop(ge.Slide("right", 1))
    stage.advance(0.5)
    assert_pixels(shot(stage)[0, [12, 22, 32]], [RED, BLUE, (0, 0, 0, 0)])
    stage.advance(1)
    assert_pixels(shot(stage), still)
    assert scenes[0].stage is stage


def test_an_exhaust_and_a_part_that_is_nowhere_are_no_part_of_a_ship():
    stage = ge.Stage()
    ship = stage.add(ge.Container())
    ship.add(ge.Sprite(solid()))
    ship.add(ge.Sprite(solid(), x=50, hit_area="nowhere"))
    ship.add(ge.Emitter(solid(), y=50, rate=100, speed=0, prewarm=1))
    stage.advance(0.1)
    assert [ge.overlaps(point, ship) for point in [(0, 0), (50, 0), (0, 50)]] == [True] + [
        False
    ] * 2


@pytest.mark.parametrize("radius", [3, 40])
def test_items_may_count_as_circles(radius):
    batch = ge.Stage().add(ge.SpriteBatch(solid(RED, 48, 48), 2, item_radius=radius, scale=2))
    batch.positions, batch.scales = [(0, 0), (500, 500)], [1, 3]
    for gap, meets in [(-0.5, True), (0.5, False)]:
        point = (1000 + 0.6 * (6 * radius + gap), 1000 + 0.8 * (6 * radius + gap))
        assert ge.overlapping(point, batch).tolist() == [1] * meets
        assert ge.overlaps(point, batch) == bool(ge.overlapping(batch, [point])) == meets
