import gc
import weakref

import moderngl
import numpy as np
import pytest
from helpers import BLUE, GREEN, RED, STEP, assert_pixels, numbered_frames, shot, solid
from hypothesis import given
from hypothesis import strategies as st

import glengine as ge

NAMES = [None, "fade", "cross_fade", "slide", "wipe"]


class Logged(ge.Scene):
    def __init__(self, name, log):
        super().__init__()
        for event in ("enter", "exit", "pause", "resume"):
            self.on(event, lambda event=event: log.append(f"{name} {event}"))


def plain(color):
    """It is larger than the stage, as a world is."""
    scene = ge.Scene()
    scene.add(ge.Sprite(solid(color), scale=100))
    return scene


@pytest.fixture
def stage():
    stage = ge.Stage(16, 8, background=GREEN)
    stage.scenes.switch(plain(RED))
    return stage


def test_hooks_and_events_come_in_order():
    log, scenes = [], ge.Stage().scenes
    scenes.switch(Logged("a", log))
    scenes.push(lambda: Logged("b", log))
    scenes.pop()
    scenes.push(Logged("c", log))
    scenes.on("start", lambda: log.append("start"))
    scenes.on("end", lambda: log.append("end"))
    scenes.switch(Logged("d", log))
    assert ", ".join(log) == (
        "a enter, a pause, b enter, b exit, a resume, a pause, c enter, "
        "start, c exit, a exit, d enter, end"
    )


def test_a_paused_scene_is_drawn_and_frozen(stage):
    game, calls = stage.scenes.current, []
    clip = game.add(ge.MovieClip(numbered_frames(9), fps=10, visible=False))
    game.on_update(calls.append)
    timer = game.after(0.25, lambda: None)
    stage.advance(0.2)
    stage.scenes.push(ge.Scene)
    game.add(ge.Container()).on_update(calls.append)
    stage.advance(5)
    assert (len(calls), clip.frame, timer.active) == (12, 2, True)
    assert_pixels(shot(stage), RED)
    stage.scenes.push(ge.Scene, hide=True)
    assert_pixels(shot(stage), GREEN)
    stage.scenes.pop()
    stage.scenes.pop()
    stage.advance(0.1)
    assert (len(calls), clip.frame, timer.active) == (24, 3, False)
    assert_pixels(shot(stage), RED)


@pytest.mark.parametrize("change", ["switch", "push", "pop"])
def test_a_cross_fade_lets_no_background_through(stage, change):
    if change == "pop":
        stage.scenes.switch(plain(BLUE))
        stage.scenes.push(plain(RED))
        stage.scenes.pop(ge.CrossFade(1))
    else:
        getattr(stage.scenes, change)(plain(BLUE), ge.CrossFade(1))
    stage.advance(0.25)
    assert_pixels(shot(stage), (191, 0, 64, 255))
    stage.advance(0.75)
    assert not stage.scenes.busy
    assert_pixels(shot(stage), BLUE)


def test_a_fade_goes_through_its_colour(stage):
    stage.scenes.switch(plain(BLUE), ge.Fade(1, "white"))
    for color in [(255, 128, 128, 255), (255,) * 4, (128, 128, 255, 255), BLUE]:
        stage.advance(0.25)
        assert_pixels(shot(stage), color)


@pytest.mark.parametrize("kind", [ge.Slide, ge.Wipe])
@pytest.mark.parametrize(
    ("direction", "new"),
    [("left", np.s_[:, 8:]), ("right", np.s_[:, :8]), ("up", np.s_[4:]), ("down", np.s_[:4])],
)
def test_slides_and_wipes_are_half_way_at_half_time(stage, kind, direction, new):
    scene, expected = plain(BLUE), np.full((8, 16, 4), RED)
    stage.scenes.switch(scene, kind(direction, 1))
    stage.advance(0.5)
    expected[new] = BLUE
    assert_pixels(shot(stage), expected)
    assert (scene.to_global() == (0, 0)) == (kind is ge.Wipe)
    assert (scene.position, scene.mask) == ((0, 0), None)


@pytest.mark.parametrize("kind", [ge.Slide, ge.Wipe])
@pytest.mark.parametrize("scale", [1.075, 1.5, 1.939])
def test_there_is_no_seam_at_a_fractional_zoom(stage, kind, scale):
    stage.scenes.switch(plain(RED), kind("left", 0.2))
    for _ in range(12):
        stage.advance(STEP)
        assert_pixels(shot(stage, scale), RED)


def test_a_cover_clears_the_old_scene_waits_and_builds_the_new_one_late(stage):
    old, loaded, built, ticks = weakref.ref(stage.scenes.current), [], [], []
    panel = ge.Sprite(solid(GREEN), scale=100)
    panel.on_update(ticks.append)
    stage.scenes.switch(lambda: built.append(1) or plain(BLUE), ge.Cover(panel, lambda: loaded))
    stage.advance(1)
    assert (old(), built, stage.scenes.current, len(ticks)) == (None, [], None, 60)
    assert_pixels(shot(stage), GREEN)
    loaded.append(True)
    stage.advance(1)
    assert (built, panel.parent) == ([1], None)
    assert_pixels(shot(stage), BLUE)


def test_a_cover_picture_fills_the_stage(stage):
    stage.scenes.switch(ge.Scene, ge.Cover(solid(BLUE, 3, 5), lambda: False))
    stage.advance(1)
    assert_pixels(shot(stage), BLUE)


@pytest.mark.parametrize("fps", [24, 60, 144])
@pytest.mark.parametrize("name", NAMES[1:])
def test_a_switch_from_an_update_happens_once_and_ends_on_time(stage, name, fps):
    ends = []
    stage.scenes.current.on_update(lambda dt: stage.scenes.switch(ge.Scene, name))
    stage.scenes.on("end", lambda: ends.append(round(stage.time * 60)))
    for _ in range(fps):
        stage.advance(1 / fps)
    assert ends == [25]


def test_a_change_waits_its_turn_and_the_last_switch_wins(stage):
    log, scenes = [], stage.scenes
    first = Logged("a", log)
    first.on("enter", lambda: scenes.switch(Logged("b", log)))
    scenes.switch(first, "slide")
    scenes.switch(Logged("c", log), "fade")
    scenes.push(Logged("d", log))
    stage.advance(1)
    assert log == ["a enter", "a exit", "c enter", "c pause", "d enter"]


@given(st.lists(st.tuples(st.sampled_from("spo="), st.sampled_from(NAMES), st.integers(0, 30))))
def test_any_series_of_changes_ends_in_the_right_stack(changes):
    stage, wanted, log = ge.Stage(), [], []
    scenes = stage.scenes
    for number, (change, transition, steps) in enumerate(changes):
        scene = wanted[0] if change == "=" and wanted else Logged(number, log)
        if change in "s=":
            scenes.switch(scene, transition)
            wanted = [scene]
        elif change == "p":
            scenes.push(scene, transition)
            wanted.append(scene)
        elif wanted:
            scenes.pop(transition)
            wanted.pop()
        stage.advance(steps * STEP)
    stage.advance(100)
    assert scenes.stack == tuple(wanted)
    assert [scene for scene in wanted if scene.stage] == wanted[-1:]
    assert sum(("enter" in line) - ("exit" in line) for line in log) == len(wanted)
    assert len(list(scenes._walk_beneath())) == 1 + 2 * len(wanted)
    assert not stage._step_scheduler.updates.places


@pytest.mark.parametrize("transition", NAMES)
def test_a_scene_that_fails_to_build_leaves_the_stage_usable(stage, transition):
    def push():
        stage.scenes.push(lambda: 1 / 0, transition)
        stage.advance(1)

    with pytest.raises(ZeroDivisionError):
        push()
    assert (stage.scenes.busy, stage.scenes.current.stage) == (False, stage)
    assert_pixels(shot(stage), RED)
    stage.scenes.switch(plain(BLUE))
    assert_pixels(shot(stage), BLUE)


def test_mistakes_are_refused(stage):
    class Restless(ge.Scene):
        def on_enter(self):
            stage.scenes.switch(Restless)

    with pytest.raises(ValueError, match="already"):
        stage.scenes.push(stage.scenes.current)
    with pytest.raises(ValueError, match="'cross_fade'"):
        stage.scenes.switch(ge.Scene, "crossfade")
    with pytest.raises(TypeError, match="Scene"):
        stage.scenes.switch(ge.Container())
    with pytest.raises(ge.Error, match="without end"):
        stage.scenes.switch(Restless)
    with pytest.raises(ge.Error, match="no scene"):
        ge.Stage().scenes.pop()


@pytest.fixture
def idle_collector():
    """As in a program with many objects, where a full collection may be hours away."""
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def test_the_pictures_of_scenes_that_have_left_do_not_pile_up(idle_collector, stage):
    pictures = weakref.WeakSet()
    for _ in range(10):
        stage.scenes.switch(ge.Scene)
        pictures.add(stage.scenes.current.add(ge.Sprite(solid(BLUE, 2048, 2048))).texture)
        assert len(pictures) <= 4


def test_scenes_with_few_new_pixels_never_run_the_collector(stage, idle_collector, monkeypatch):
    monkeypatch.setattr(gc, "collect", pytest.fail)
    for _ in range(20):
        stage.scenes.switch(plain(BLUE))


def test_200_changes_of_scene_leave_the_gpu_level(renderer, idle_collector):

    def level(number):
        scene, canvas = ge.Scene(), ge.Canvas(20 + number % 7, 20)
        canvas.fill_rect(2, 2, 9, 9)
        for node in (ge.Sprite(canvas), ge.Sprite(solid(RED, 30, 30)), ge.Text(str(number))):
            scene.add(node)
        return scene

    def held():
        gc.collect()
        renderer.draw(stage)
        kinds = moderngl.Texture, moderngl.TextureArray, moderngl.Buffer, moderngl.Framebuffer
        live = [each for each in gc.get_objects() if type(each) in kinds]
        live = [each for each in live if each.ctx is renderer.ctx]
        return len(live), sum(np.prod(each.size) for each in live)

    stage, marks = ge.Stage(64, 64, step_rate=5), []
    for number in range(200):
        stage.scenes.switch(level(number), NAMES[number % 5])
        renderer.resize(*[64 << number % 2] * 2)
        for _ in range(2):
            stage.advance(0.2)
            renderer.draw(stage)
        if number in (49, 199):
            marks.append(held())
    assert marks[1][0] <= marks[0][0]
    assert marks[1][1] <= 1.1 * marks[0][1]


def test_freezing_changes_neither_particles_nor_animated_tiles():
    def picture(frozen):
        stage = ge.Stage(32, 32, x=8)
        stage.scenes.switch(scene := ge.Scene())
        scene.add(ge.TileMap([ge.Animation([solid(RED), solid(BLUE)], fps=1)], [[0]]))
        scene.add(ge.Emitter(solid(), x=12, y=16, speed=5, space="stage", seed=1))
        stage.advance(1.5)
        if frozen:
            stage.scenes.push(ge.Scene)
        return shot(stage)

    assert_pixels(picture(frozen=True), picture(frozen=False))


def test_a_scene_that_is_removed_leaves_the_stack():
    log, stage = [], ge.Stage()
    scenes = stage.scenes
    for name in "abcd":
        scenes.push(lambda name=name: Logged(name, log), hide=name == "b")
    a, b, c, d = scenes.stack
    log.clear()
    d.on("exit", d.remove)
    d.remove()
    b.remove()
    assert (scenes.stack, log) == ((a, c), ["d exit", "c resume", "b exit"])
    assert (a.parent.visible, b.parent, d.parent) == (True, None, None)
    scenes.push(d, "slide")
    c.remove()
    scenes.pop()
    stage.advance(1)
    assert (scenes.stack, a.stage) == ((a,), stage)


def test_a_slide_is_drawn_between_steps_with_no_seam():
    stage = ge.Stage(200, 4, background=GREEN)
    stage.scenes.switch(plain(RED))
    stage.scenes.switch(plain(BLUE), ge.Slide("right", 0.2))
    stage.advance(2 * STEP)
    edges = [round(200 * (step / 12) ** 2 * (3 - step / 6)) for step in range(12)]
    for frame in range(1, 20):
        stage.advance(1 / 144)
        row = shot(stage, 2)[0].tolist()
        blue = row.count(list(BLUE))
        assert row == [list(BLUE)] * blue + [list(RED)] * (400 - blue)
        assert abs(blue - 2 * np.interp(2 + frame * 60 / 144, range(12), edges)) < 0.6


def test_a_cover_is_freed_while_the_scene_that_it_brought_goes_on():
    stage, picture = ge.Stage(), solid(RED)
    stage.scenes.switch(ge.Scene, ge.Cover(picture, seconds=0.1))
    reference = weakref.ref(picture)
    del picture
    stage.advance(1)
    gc.collect()
    assert stage.scenes.current is not None
    assert reference() is None
