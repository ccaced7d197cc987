"""What lies at a point, held to what is drawn there."""

import numpy as np
import pytest
from helpers import WHITE, filled, shot, solid
from hypothesis import given
from hypothesis import strategies as st

import glengine as ge
from glengine.images.texture import Frame, cut_frame

SIDE = 48


def hits(node, step=1):
    middles = np.arange(0, SIDE, step) + 0.5
    return [[node.hit_test(x, y) for x in middles] for y in middles]


def assert_hit_where_drawn(stage):
    found = np.array([[hit is not None for hit in row] for row in hits(stage)])
    alpha = shot(stage)[..., 3]
    assert 20 < found.sum() < SIDE * SIDE
    assert np.array_equal(found, alpha > 128)


def speckled(width=12, height=8, seed=0):
    pixels = filled(WHITE, width, height)
    pixels[..., 3] = np.random.default_rng(seed).integers(0, 2, (height, width)) * 255
    return ge.Texture(pixels, smooth=False)


@pytest.mark.parametrize("seed", range(6))
def test_the_hit_is_the_sprite_that_is_drawn_on_top(seed):
    random = np.random.default_rng(seed)
    stage = ge.Stage(SIDE, SIDE, sort=[None, "y", "z"][seed % 3])
    parents, sprites = [stage], [None]

    def look(spread):
        return {
            "position": random.uniform(0, spread, 2),
            "rotation": random.uniform(-40, 40),
            "scale": random.uniform(0.6, 1.6, 2) * (1, random.choice([1, 1, -1])),
            "skew_x": random.uniform(-20, 20),
            "z": random.integers(3),
            "visible": random.random() > 0.1,
        }

    for number in range(1, 90):
        parent = parents[random.integers(len(parents)) * (random.random() > 0.4)]
        if number % 12 == 0:
            sort = [None, "y", "z"][random.integers(3)]
            parents.append(parent.add(ge.Container(sort, **look(10))))
        texture = solid((number, 0, 0, 255), 9, 5, smooth=False, pivot=random.random(2))
        anchor = random.uniform(-1, 2, 2) if number % 2 else None
        sprites.append(parent.add(ge.Sprite(texture, anchor=anchor, **look(SIDE))))
    for _ in range(2):
        found = np.array([[sprites.index(hit) for hit in row] for row in hits(stage, 3)])
        pixels = shot(stage)[::3, ::3]
        assert len(set(found.flat)) > 15
        for y, x in np.argwhere(found != pixels[..., 0]):  # The rasteriser rounds edges a little.
            around = 3 * complex(x, y) + 0.5 + 0.5j + 0.03 * np.array([1, 1j, -1, -1j])
            assert sprites[pixels[y, x, 0]] in [stage.hit_test(p.real, p.imag) for p in around]
        for node in (*sprites[1:], *parents[1:]):
            node.y, node.scale = node.y + random.uniform(-5, 5), random.uniform(0.7, 1.5)


def turned_and_trimmed():
    sheet = speckled(20, 20)._sheet
    return cut_frame(sheet, Frame((3, 2), (7, 11), (4, 1), (14, 16), turned=True, smooth=False))


def batch_of(texture):
    batch = ge.SpriteBatch([texture, speckled(6, 6, 1)], 4, anchor=0)
    batch.positions = [(0, 0), (20, 2), (np.inf, 0), (0, 0)]
    batch.rotations, batch.frame_indices = [0, 90, 0, 0], [0, 1, 0, 1]
    batch.scales, batch.shown = [1, 2, 1, 1], [True, True, True, False]
    return batch


@pytest.mark.parametrize("texture", [speckled, turned_and_trimmed])
@pytest.mark.parametrize(
    "make",
    [
        lambda texture: ge.Sprite(texture, x=10, y=10, scale=(-1, 1), rotation=90),
        lambda texture: ge.MovieClip(ge.Animation([texture], offsets=[(3, 2)]), x=8, y=8),
        lambda texture: ge.TilingSprite(texture, 20, 18, scroll=(5, -3), tile_scale=2, anchor=0),
        lambda texture: ge.NineSlice(texture, 3, 3 * texture.width - 12, texture.height, anchor=0),
        batch_of,
    ],
)
def test_pixels_are_hit_where_they_are_drawn(make, texture):
    stage = ge.Stage(SIDE, SIDE)
    stage.add(ge.Container(scale=2, x=2, hit_area="pixels")).add(make(texture()))
    assert_hit_where_drawn(stage)


def test_the_pixels_of_a_canvas_and_of_an_updated_texture():
    canvas, texture = ge.Canvas(20, 20), solid(WHITE, 20, 20)
    first, second = (ge.Sprite(each, anchor=0, hit_area="pixels") for each in (canvas, texture))
    canvas.fill_rect(0, 0, 10, 10)
    assert (first.hit_test(5, 5), first.hit_test(15, 15)) == (first, None)
    canvas.fill_rect(10, 10, 10, 10)
    assert (first.hit_test(15, 15), second.hit_test(5, 5)) == (first, second)
    texture.update(filled((0, 0, 0, 25), 20, 20))
    assert second.hit_test(5, 5) is None


@pytest.mark.parametrize("inverted", [False, True])
@pytest.mark.parametrize("kind", ["rect", "free", "child", "sibling", "hidden", "group"])
def test_masks(kind, inverted):
    stage = ge.Stage(SIDE, SIDE)
    group = stage.add(ge.Container(x=4, y=2, scale=2, invert_mask=inverted))
    group.add(ge.Sprite(solid(WHITE, 18, 18, smooth=False), anchor=0))
    mask = ge.Sprite(speckled(), anchor=0, x=3, y=4, scale=2, visible=kind != "hidden")
    if kind == "group":
        mask = ge.Container(x=1).add(mask).parent
    elif kind in ("child", "sibling", "hidden"):
        (group if kind == "child" else stage).add(mask)
    group.mask = (2, 3, 9, 30) if kind == "rect" else mask
    assert_hit_where_drawn(stage)


@pytest.mark.parametrize("crowd", [0, 40])
def test_boxes_and_areas_follow_every_change(crowd):
    stage = ge.Stage()
    for _ in range(crowd):
        stage.add(ge.Sprite(solid(), x=700))
    group = stage.add(ge.Container(cache=True))
    text = group.add(ge.Text("i", x=100, y=100))
    assert (stage.hit_test(101, 110), stage.hit_test(180, 110)) == (text, None)
    text.text = "a longer text"
    shot(stage)
    assert stage.hit_test(180, 110) is text
    sprite = group.add(ge.Sprite(solid(), x=300, y=300))
    assert stage.hit_test(340, 300) is None
    for area in (
        ge.Circle(30, 0, 11),
        (35, -1, 10, 2),
        lambda x, y: (round(x), round(y)) == (40, 0),
    ):
        sprite.hit_area = area
        assert (stage.hit_test(340, 300), stage.hit_test(300, 300)) == (sprite, None)
    sprite.hit_area, sprite.texture = None, solid(WHITE, 100, 100)
    group.hit_area = "everywhere"
    assert stage.hit_test_all(340, 300) == [sprite, group]
    group.scale_x = 0
    assert stage.hit_test(0, 300) is None
    group.scale_x, group.hit_area = 1, "nowhere"
    assert stage.hit_test(300, 300) is None


def test_a_batch_gives_its_frontmost_item():
    stage = ge.Stage()
    batch = stage.add(ge.SpriteBatch(solid(), 1000, x=10))
    batch.positions[:, 0] = np.arange(1000) * 3
    assert [stage.hit_test_item(x, 0) for x in (7, 40, 41.5, 3010)] == [None, 10, 11, None]


@given(st.sampled_from([0.07, 1.075, 1.939]), st.floats(-50, 50), st.integers(1, 19))
def test_no_seam_lies_between_tiles(zoom, offset, edge):
    row, texture = ge.Container(scale=zoom, x=offset), solid(WHITE, 16, 16)
    for column in range(20):
        row.add(ge.Sprite(texture, x=16 * column + 8, scale_x=(-1) ** column))
    assert len(row.hit_test_all(*row.to_global(16 * edge, 0))) == 1


def test_the_deepest_tree_and_a_far_place():
    stage = node = ge.Stage(x=-100_000_000)
    for _ in range(998):
        node = node.add(ge.Container())
    sprite = node.add(ge.Sprite(solid(), x=100_000_003))
    assert [stage.hit_test(x, 0) for x in (0.9, 1, 4.9, 5)] == [None, sprite, sprite, None]


def test_particles_are_not_hit():
    stage = ge.Stage()
    emitter = stage.add(ge.Emitter(solid()))
    stage.advance(0.5)
    assert emitter.bounds.width
    assert stage.hit_test(*emitter.bounds.center) is None


def test_bad_settings():
    for name, value in [("hit_area", "pixel"), ("hit_area", (0, 0, -1)), ("hover_cursor", "paw")]:
        with pytest.raises(ValueError, match=name):
            ge.Container(**{name: value})
    for name, value in [("hit_area", 3), ("tooltip", 3)]:
        with pytest.raises(TypeError, match=name):
            ge.Container(**{name: value})
