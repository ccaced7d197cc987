"""Many nodes with effects are drawn together, and look as each does alone."""

import gc

import numpy as np
import pytest
from formulas import assert_close, blended, gaussian, to_floats
from helpers import (
    RED,
    STEP,
    WHITE,
    assert_pixels,
    covered,
    drawn,
    linux_only,
    noise,
    premultiplied,
    shot,
    solid,
)
from hypothesis import given
from hypothesis import strategies as st
from test_attach import host  # noqa: F401

import glengine as ge
from glengine.display import bundles
from glengine.display.culling import CALM_DRAWS
from glengine.render import bundle_lots
from glengine.render.cell_packing import pack

WAVE = """uniform float time, height; uniform vec4 bounds;
vec4 effect(vec2 at) {
    if (at.x > bounds.x + bounds.z + 1.01) discard;
    return source(at + vec2(0.0, height * sin(time + (at.x - bounds.x) / bounds.z)));
}"""


def group(texture, count=2, **options):
    node = ge.Container(**options)
    for index in range(count):
        node.add(ge.Sprite(texture, x=3 * index))
    return node


def filtered(make):
    return lambda texture, n: ge.Sprite(texture, filters=[make(texture, n)])


# Each takes a texture and a number from 0 to 1, and has the draw calls that any crowd of it takes.
CROWDS = {
    "blur": (filtered(lambda _, n: ge.Blur(1 + n)), 4),
    "glow": (filtered(lambda _, n: ge.Glow((255, int(255 * n), 0), 1 + n, 1 + n)), 5),
    "shadow": (filtered(lambda _, n: ge.DropShadow((3 * n, 2), 1)), 5),
    "outline": (filtered(lambda _, n: ge.Outline(1 + 2 * n)), 5),
    "bloom": (filtered(lambda _, n: ge.Bloom(n / 2, 2)), 6),
    "flash": (filtered(lambda _, n: ge.ColorMatrix(flash=n)), 1),
    "displacement": (filtered(lambda map_, n: ge.Displacement(map_, 1 + n)), 3),
    "pixelate": (filtered(lambda _, n: ge.Pixelate(2 + n)), 3),
    "shader": (filtered(lambda *_: ge.ShaderFilter(WAVE, 2, height=2)), 4),
    "rectangle": (lambda texture, n: group(texture, mask=(0, 0, 3 + 4 * n, 4)), 1),
    "turned": (lambda texture, n: group(texture, mask=(0, 0, 5, 4), rotation=10 + n), 2),
    "mask": (lambda texture, n: ge.Sprite(texture, mask=ge.Sprite(texture, x=4 * n)), 2),
    "group mask": (lambda texture, n: group(texture, mask=group(texture, y=4 * n)), 2),
    "flatten": (lambda texture, n: group(texture, flatten=True, alpha=0.1 + n / 2), 2),
}
FILTERS = [*CROWDS][: [*CROWDS].index("rectangle")]


@pytest.mark.parametrize("count", [10, 300])
@pytest.mark.parametrize("name", CROWDS)
def test_draw_calls_do_not_follow_the_number_of_nodes(renderer, name, count):
    (make, calls), stage, texture = CROWDS[name], ge.Stage(64, 64), solid(RED, 8, 8)
    for x, y, n in np.random.default_rng(0).random((count, 3)).tolist():
        stage.add(make(texture, n)).position = 64 * x, 64 * y
        stage.add(ge.Sprite(texture, x=64 * y))
    renderer.draw(stage)
    assert renderer.stats.draw_calls == calls


def test_each_has_its_own_settings_and_place_in_the_order():
    stage, expected = ge.Stage(96, 48), np.zeros((48, 96, 4))
    for index, radius in enumerate([1, 2.5, 0.7, 4, 3]):
        pixels, color, x = noise(10, 10, index, opaque=False), (50 * index, 200, 0), 20 + 11 * index
        glow = ge.Glow(color, radius, strength=1 + index / 4)
        stage.add(ge.Sprite(ge.Texture(pixels), x=x, y=19, anchor=0, filters=[glow]))
        stage.add(ge.Sprite(solid(WHITE, 14, 2), x=x, y=22, anchor=0))
        own = np.zeros_like(expected)
        own[19:29, x : x + 10] = to_floats(pixels)
        halo = np.minimum(gaussian(own, radius)[..., 3:] * glow.strength, 1)
        expected = blended(expected, blended(halo * np.divide([*color, 255], 255), own))
        expected[22:24, x : x + 14] = 1
    assert_close(shot(stage), expected, within=4)


class Jumble:
    """A random tree with all kinds of effects, and changes to make to it."""

    def __init__(self, seed):
        self.chance = chance = np.random.default_rng(seed)
        self.textures = [ge.Texture(noise(9, 7, n, opaque=False)) for n in range(2)]
        self.stage = ge.Stage(64, 64, "#3458")
        self.groups, self.nodes, self.odds = [self.stage], [], chance.choice([0, 0.1, 0.3])
        for _ in range(24):
            self.grow()

    def pick(self, *choices):
        return choices[self.chance.integers(len(choices))]

    def node(self):
        texture, (x, y) = self.pick(*self.textures), self.chance.integers(-12, 12, 2) / 4
        node = self.pick(ge.Sprite, ge.Sprite, group)(texture, x=x, y=y)
        node.alpha, node.visible = self.pick(1, 1, 0.6), self.chance.random() > 0.05
        if self.chance.random() < self.odds:
            node.blend = self.pick("add", "erase", "screen", "multiply", "darken", "xor")
        return node

    def grow(self):
        chance, parent = self.chance, self.pick(self.stage, self.pick(*self.groups))
        node = parent.add(self.node())
        if parent is self.stage:
            node.position = chance.integers(-8, 264, 2) / 4
        node.scale = self.pick(1, 1, 1, 2, -1)
        self.nodes.append(node)
        if isinstance(node, ge.Container):
            self.groups.append(node)
            if chance.random() < self.odds:
                node.add(ge.SpriteBatch(self.textures[0], 1))
        self.dress(node)

    def dress(self, node):
        count, texture = self.pick(0, 0, 1, 1, 2), self.textures[0]
        makers = [CROWDS[self.pick(*FILTERS, "flash")][0] for _ in range(count)]
        node.filters = [make(texture, self.pick(0, 0.5, 1)).filters[0] for make in makers]
        node.flatten, node.invert_mask = self.chance.random(2) < 0.2
        node.mask = self.pick(None, None, None, (-2, -3, 7, 5), self.node())
        if isinstance(node.mask, ge.Node) and node.parent and self.chance.random() < 0.4:
            node.parent.add(node.mask).position = node.x + 2, node.y

    def change(self):
        self.pick(*self.nodes).remove()
        self.grow()
        self.dress(self.pick(*self.nodes))
        self.pick(*self.nodes).x += 3
        for each in self.pick(*self.nodes).filters:
            each.enabled = False


def film(renderer, seed):
    jumble, frames = Jumble(seed), []
    for _ in range(3):
        frames.append(premultiplied(drawn(renderer, jumble.stage)))
        jumble.change()
    return np.hstack(frames).astype(int)


@pytest.mark.parametrize("seed", range(24))
def test_together_they_look_as_they_do_one_by_one(renderer, monkeypatch, seed):
    if seed % 2:
        monkeypatch.setattr(bundle_lots, "_SHEET_PIXELS", 900)
        monkeypatch.setattr(bundles, "_MOST_QUADS", 4)
    together = film(renderer, seed)
    monkeypatch.setattr(bundles, "FEWEST", 10**6)
    assert abs(together - film(renderer, seed)).max() <= 3


@given(st.lists(st.tuples(st.integers(1, 70), st.integers(1, 70)), max_size=40))
def test_cells_lie_on_the_sheet_and_apart(sizes):
    corners, (width, height) = pack(np.array(sizes, float).reshape(-1, 2))
    uses = np.zeros((height, width))
    for corner, (across, down) in zip(corners, sizes, strict=True):
        uses[int(corner.imag) :, int(corner.real) :][:down, :across] += 1
    assert uses.max() <= 1
    assert uses.sum() == sum(across * down for across, down in sizes)


def test_one_wide_cell_does_not_stack_the_small_ones():
    _, (width, height) = pack(np.array([(2040.0, 90.0)] + [(70.0, 70.0)] * 200))
    assert width * height < 3 * (2040 * 90 + 200 * 70 * 70)


def row_of_effects(parent):
    """One of each kind, 12 apart, on whole pixels."""
    texture = ge.Texture(noise(8, 8, opaque=False))
    for index, name in enumerate(("glow", "flash", "mask", "rectangle", "flatten")):
        parent.add(CROWDS[name][0](texture, 0.5)).position = 8 + 12 * index, 12
    return parent


@linux_only
@pytest.mark.parametrize("samples", [0, 4])
def test_in_a_host_s_viewport_which_keeps_its_state(host, samples):  # noqa: F811
    ctx, stage = host.ctx, row_of_effects(ge.Stage(64, 24, "#345"))
    plain = ctx.simple_framebuffer((80, 40))
    target = ctx.framebuffer(ctx.renderbuffer((80, 40), samples=samples))
    with ge.Renderer.attach() as renderer:
        target.use()
        ctx.viewport = 7, 3, 64, 24
        before = host.state()
        renderer.draw(stage)
        assert host.state() == before
    ctx.copy_framebuffer(plain, target)
    held = np.frombuffer(plain.read((7, 3, 64, 24), 4), np.uint8).reshape(24, 64, 4)[::-1]
    assert_pixels(held, shot(stage))


@pytest.mark.parametrize("way", ["cached", "far", "masked", "filtered"])
def test_they_look_the_same_inside_another_node(renderer, way):
    stage, expected = ge.Stage(64, 64), shot(row_of_effects(ge.Stage(64, 64)))
    parent = row_of_effects(stage.add(ge.Container(cache=way == "cached")))
    for _ in range(8):  # Too many to be in a bundle with their parent.
        parent.add(ge.Sprite(solid(), x=70, flatten=True))
    if way == "far":
        parent.x = -1e8
        for child in parent.children:
            child.x += 1e8
    parent.mask = ge.Sprite(solid(WHITE, 200, 200)) if way == "masked" else None
    parent.filters = ge.ColorMatrix(np.eye(4, 5)) if way == "filtered" else None
    assert_pixels(premultiplied(drawn(renderer, stage)), premultiplied(expected))


def test_in_a_large_world_only_those_in_view_take_pixels(renderer):
    stage, texture = row_of_effects(ge.Stage(64, 64)), solid(RED)
    expected, costs = drawn(renderer, stage), renderer.stats
    for index in range(6000):
        far = stage.add(ge.Sprite(texture, x=300 + index, y=-300))
        far.filters = ge.Glow() if index % 20 == 0 else None
    for _ in range(CALM_DRAWS + 2):
        renderer.draw(stage)
    assert_pixels(renderer.read(), expected, within=0)
    assert renderer.stats.layer_pixels == costs.layer_pixels
    assert renderer.stats.draw_calls == costs.draw_calls
    assert renderer.stats.breaks == {"shared effects": 1}


def test_they_are_drawn_between_steps(renderer):
    stage, expected = row_of_effects(ge.Stage(64, 64)), row_of_effects(ge.Stage(64, 64, y=22))

    @stage.on_update
    def fall(dt):
        for node in stage.children:
            node.y += 4

    stage.advance(5.5 * STEP)
    assert_pixels(premultiplied(drawn(renderer, stage)), premultiplied(shot(expected)))


def test_nodes_come_and_go_and_a_row_does_not_keep_its_last_node_s_effects(renderer):
    stage = row_of_effects(ge.Stage(64, 64))
    renderer.draw(stage)
    stage.clear()
    gc.collect()
    for x in range(0, 64, 4):
        stage.add(ge.Sprite(solid(RED, 4, 64), x=x, anchor=0))
    assert_pixels(drawn(renderer, stage), RED)
    assert (renderer.stats.draw_calls, renderer.stats.layer_pixels) == (1, 0)


def test_a_mask_in_the_tree_follows_its_node_again_once_it_is_taken_out(renderer):
    stage, holder = ge.Stage(64, 64), ge.Container(y=9)
    masks = [holder.add(ge.Sprite(solid(), anchor=0)) for _ in range(5)]
    for index, mask in enumerate(masks):
        stage.add(ge.Sprite(solid(RED, 64, 64), x=8 * index, anchor=0, mask=mask))
    assert covered(drawn(renderer, stage)) == (0, 3, 9, 12)
    holder.clear()
    assert covered(drawn(renderer, stage)) == (0, 35, 0, 3)
    stage.add(masks[4]).position = 60, 60
    assert covered(drawn(renderer, stage)) == (0, 63, 0, 63)


@pytest.mark.parametrize("side", [24, 40, 58])
def test_nested_nodes_that_each_fill_a_large_view_stay_within_the_driver_s_limit(monkeypatch, side):
    """All is to a scale of 1 in 128, so that 58 stands for an 8K view."""
    monkeypatch.setattr(bundles, "_LARGEST_SHEET", 64)
    monkeypatch.setattr(bundle_lots, "_SHEET_PIXELS", 64)
    stage = ge.Stage(side, side)
    window = stage.add(ge.Container(mask=(0, 0, side, side - 1)))
    for _ in range(7):
        sheet = solid(RED, side, side)
        window.add(
            ge.Sprite(sheet, anchor=0, filters=[ge.Blur(0.2)], mask=ge.Sprite(sheet, anchor=0))
        )
    with ge.Renderer.offscreen(side, side) as renderer:
        renderer._sprites.supply.bench.largest_side = 128
        pixels = drawn(renderer, stage)
    assert covered(pixels) == (0, side - 1, 0, side - 2)
