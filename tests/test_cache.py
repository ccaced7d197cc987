"""A cached node looks as it would uncached, and costs one quad."""

import gc

import numpy as np
import pytest
from helpers import BLUE, RED, STEP, assert_pixels, drawn, filled, noise, shot, solid

import glengine as ge


class Scene:
    def __init__(self, cache):
        self.stage = ge.Stage(64, 64)
        self.parent = self.stage.add(ge.Container())
        self.group = group = self.parent.add(ge.Container("z", x=24, y=24, cache=cache))
        self.texture = ge.Texture(noise(12, 12, opaque=False))
        self.sprite = group.add(ge.Sprite(self.texture, x=-14, y=-10))
        self.inner = group.add(ge.Container(x=-6, y=-6, cache=cache))
        self.leaf = self.inner.add(ge.Sprite(solid(RED, 8, 8), alpha=0.6))
        self.canvas = ge.Canvas(10, 10)
        self.canvas.arc(5, 5, 4, 0, 5)
        self.canvas.fill()
        self.inner.add(ge.Sprite(self.canvas, x=20, y=2, anchor=0))
        self.text = group.add(ge.Text("g1", font_size=14, x=-8, y=4, shadow_color="red"))
        self.batch = group.add(ge.SpriteBatch(solid(BLUE), 2, x=10, y=-12))
        self.tiles = group.add(ge.TilingSprite(self.texture, 30, 4, y=30))
        self.clip = group.add(ge.MovieClip(ge.Atlas.grid(noise(16, 4), 4, 4), x=20, y=20))


def swap_textures_twice(scene):
    scene.leaf.texture = solid(RED, 2, 2)
    scene.leaf.texture = solid(BLUE, 8, 8)


CHANGES = {
    "nothing": lambda s: None,
    "move": lambda s: setattr(s.sprite, "x", 21),
    "move far out": lambda s: setattr(s.leaf, "x", 40),
    "tint": lambda s: setattr(s.leaf, "tint", "navy"),
    "hide": lambda s: setattr(s.sprite, "visible", False),
    "hide a group": lambda s: setattr(s.inner, "visible", False),
    "move a group": lambda s: setattr(s.inner, "y", 9),
    "fade a group": lambda s: setattr(s.inner, "alpha", 0.5),
    "reorder": lambda s: setattr(s.sprite, "z", 9),
    "add": lambda s: s.inner.add(ge.Sprite(solid(BLUE), x=-9)),
    "remove": lambda s: s.leaf.remove(),
    "empty": lambda s: s.group.clear(),
    "texture": swap_textures_twice,
    "pixels": lambda s: s.texture.update(filled(BLUE, 12, 12)),
    "canvas": lambda s: s.canvas.fill_rect(0, 0, 9, 3),
    "text": lambda s: setattr(s.text, "text", "Wy 22"),
    "batch": lambda s: setattr(s.batch, "positions", [(0, 0), (9, 3)]),
    "batch anchor": lambda s: setattr(s.batch, "anchor", 0),
    "scroll": lambda s: setattr(s.tiles, "scroll_x", 5),
    "play": lambda s: s.stage.advance(3 * STEP),
    "move the whole": lambda s: setattr(s.group, "x", 30),
    "enlarge": lambda s: setattr(s.parent, "scale", 2),
    "fade the parent": lambda s: setattr(s.parent, "alpha", 0.5),
    "tint the whole": lambda s: setattr(s.group, "tint", "gold"),
    "switch off": lambda s: setattr(s.group, "cache", False),
}


@pytest.mark.parametrize("ratio", [1, 2])
@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.usefixtures("each_batch_route")
def test_cached_equals_uncached(renderer, change, ratio):
    renderer.resize(64 * ratio, 64 * ratio)
    pictures = []
    for cache in (False, True):
        scene = Scene(cache)
        first = drawn(renderer, scene.stage)
        CHANGES[change](scene)
        pictures.append(np.hstack([first, drawn(renderer, scene.stage)]))
    assert_pixels(*pictures, within=2)
    renderer.draw(scene.stage)
    assert renderer.stats.bakes == 0


def test_caching_under_a_clear_parent_loses_nothing(renderer):
    scene = Scene(cache=True)
    scene.parent.alpha = 0
    assert not drawn(renderer, scene.stage).any()
    scene.parent.alpha = 1
    assert_pixels(drawn(renderer, scene.stage), shot(Scene(cache=False).stage), within=2)


@pytest.mark.usefixtures("each_batch_route")
def test_it_is_one_quad_and_bakes_only_when_its_content_changes(renderer):
    scene = Scene(cache=True)
    outsider = scene.stage.add(ge.Sprite(solid()))
    renderer.draw(scene.stage)
    outsider.x, scene.group.rotation, scene.sprite.x = 5, 20, scene.sprite.x
    outsider.texture = solid(RED)
    renderer.draw(scene.stage)
    stats = renderer.stats
    assert (stats.draw_calls, stats.quads, stats.bakes) == (1, 2, 0)
    scene.sprite.x += 1
    renderer.draw(scene.stage)
    assert renderer.stats.bakes == 1
    scene.leaf.x += 1
    renderer.draw(scene.stage)
    assert renderer.stats.bakes == 2


@pytest.mark.usefixtures("each_batch_route")
def test_motion_inside_is_still_interpolated(renderer):
    pictures = []
    for cache in (False, True):
        scene, frames = Scene(cache), []
        scene.clip.stop()
        mover = scene.stage.on_update(lambda dt, leaf=scene.leaf: setattr(leaf, "x", leaf.x + 4))
        for frame in range(28):
            if frame == 20:
                mover.cancel()
            scene.stage.advance(STEP / 4)
            frames.append(drawn(renderer, scene.stage))
        pictures.append(np.hstack(frames))
    assert_pixels(*pictures, within=2)
    assert renderer.stats.quads == 1


@pytest.mark.usefixtures("each_batch_route")
@pytest.mark.parametrize(
    "make",
    [
        lambda cache: ge.Text("Hey", outline=2, cache=cache),
        lambda cache: ge.SpriteBatch(solid(RED), 3, x=9, y=9, cache=cache),
        lambda cache: ge.NineSlice(ge.Texture(noise(9, 9)), 3, 30, 30, anchor=0, cache=cache),
        lambda cache: ge.Sprite(solid(RED), cache=cache),
    ],
)
def test_any_node_can_be_cached_and_moved_to_another_stage(renderer, make):
    plain, first, second = ge.Stage(64, 64), ge.Stage(64, 64), ge.Stage(64, 64)
    plain.add(make(False))
    node = first.add(make(True))
    for stage in (first, second):
        stage.add(node)
        assert_pixels(drawn(renderer, stage), shot(plain), within=2)
        renderer.draw(stage)
        assert (node.cache, renderer.stats.quads) == (True, 1)


def test_a_group_too_large_for_a_texture_is_drawn_as_it_is(renderer):
    stage = ge.Stage(64, 64)
    group = stage.add(ge.Container(cache=True))
    group.add(ge.Sprite(solid(RED, 64, 64), anchor=0))
    group.add(ge.Sprite(solid(), x=1e6))
    assert_pixels(drawn(renderer, stage), RED)


def test_dropped_caches_give_their_room_back(renderer):
    stage, texture = ge.Stage(64, 64), solid(RED, 100, 100)
    for _ in range(60):
        stage.clear()
        gc.collect(1)
        stage.add(ge.Container(cache=True)).add(ge.Sprite(texture, anchor=0))
        assert_pixels(drawn(renderer, stage), RED)
    stage.clear()
    gc.collect()
    renderer.draw(stage)
    assert len(renderer._sprites.supply.pages._slots) == 1


def test_it_is_exact_off_the_pixel_grid_and_again_once_back_on_it(renderer):
    pictures = []
    for cache in (False, True):
        stage = ge.Stage(64, 64)
        group = stage.add(ge.Container(x=7.3, y=7.6, cache=cache))
        group.add(ge.Text("Rag", font_size=13))
        group.add(ge.Sprite(ge.Texture(noise(9, 9), smooth=False), y=30))
        frames = [drawn(renderer, stage), shot(stage, 1.375)[:64, :64]]
        group.position = 9, 9
        pictures.append(np.hstack([*frames, drawn(renderer, stage)]))
    assert_pixels(*pictures, within=6)


def test_among_many_only_the_one_that_changed_is_baked(renderer):
    stage, glows = ge.Stage(64, 64), [ge.Glow(radius=1) for _ in range(20)]
    groups = [stage.add(ge.Container(x=9, y=9, cache=True, filters=[glow])) for glow in glows]
    sprites = [group.add(ge.Sprite(solid(RED))) for group in groups]
    renderer.draw(stage)
    for change, bakes in (
        (lambda: setattr(stage, "x", 3), 0),
        (lambda: setattr(glows[3], "color", "lime"), 1),
        (lambda: sprites[5].texture.update(filled(BLUE)), 1),
        (lambda: setattr(sprites[7], "mask", (0, 0, 1, 1)), 1),
        (lambda: setattr(groups[9], "rotation", 30), 1),  # Its glow does not turn with it.
        (lambda: stage.add(ge.Sprite(solid(), flatten=True)), 0),
    ):
        change()
        renderer.draw(stage)
        assert renderer.stats.bakes == bakes


def test_a_cache_inside_another_may_start_to_blend_with_what_is_behind_both(renderer):
    stage = ge.Stage(64, 64, "blue")
    inner = stage.add(ge.Container(cache=True)).add(ge.Container(cache=True, flatten=True))
    inner.add(ge.Sprite(solid(RED, 64, 64), anchor=0))
    assert_pixels(drawn(renderer, stage), RED)
    inner.blend = "add"
    assert_pixels(drawn(renderer, stage), (255, 0, 255, 255))


def test_a_sprite_may_take_the_first_blend_mode_after_a_cache_is_drawn(renderer):
    stage = ge.Stage(64, 64)
    cached = stage.add(ge.Container(cache=True))
    inside = cached.add(ge.Sprite(solid(RED), anchor=0))
    light = stage.add(ge.Sprite(solid(BLUE), x=8, anchor=0))
    renderer.draw(stage)
    light.blend, inside.x = "add", 8
    assert tuple(drawn(renderer, stage)[1, 9]) == (255, 0, 255, 255)
