import base64
import gzip
import json
import tracemalloc
import zlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from helpers import CORPUS, assert_pixels, needs_corpus, noise, shot
from PIL import Image

import glengine as ge
from glengine.cli.main import main
from glengine.formats.tiled.cells import decode, zstd

TILED = CORPUS / "tiled"
SHEET = noise(8, 4)
A, B = SHEET[:, :4], SHEET[:, 4:]
TILESET = '<tileset {} tilewidth="4" tileheight="4"><image source="sheet.png"/>{}</tileset>'
OWN_TILESET = TILESET.format('firstgid="1"', "")
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}


@pytest.fixture
def load(tmp_path):
    Image.fromarray(SHEET).save(tmp_path / "sheet.png")

    def load(body, tilesets=OWN_TILESET, **settings):
        settings = {"width": 2, "height": 1, "tilewidth": 4, "tileheight": 4} | settings
        head = " ".join(f'{key}="{value}"' for key, value in settings.items())
        (tmp_path / "map.tmx").write_text(f"<map {head}>{tilesets}{body}</map>")
        return ge.load_map(tmp_path / "map.tmx")

    return load


def layer(data="1,2", how='encoding="csv"', more=""):
    return f'<layer name="a" width="2" height="1" {more}><data {how}>{data}</data></layer>'


def packed(raw, compression):
    data = base64.b64encode(PACKERS[compression](raw)).decode()
    return layer(data, f'encoding="base64" compression="{compression}"')


def source(path):
    return np.array(Image.open(TILED / path).convert("RGBA"))


@pytest.mark.parametrize(
    "body",
    [
        layer("2,\n2147483649"),
        layer('<tile gid="2"/><tile gid="2415919105"/>', ""),
        *(packed(np.array([2, 2**31 + 1], "<u4").tobytes(), name) for name in PACKERS),
    ],
)
def test_encodings(load, body):
    assert_pixels(shot(load(body)), np.hstack([B, A[:, ::-1]]))


@pytest.mark.parametrize("compression", ["zlib", "gzip", "zstd"])
def test_a_bomb_is_not_inflated(compression):
    data = base64.b64encode(PACKERS[compression](bytes(30_000_000))).decode()
    tracemalloc.start()
    with pytest.raises(ValueError, match="2 cells, not more"):
        decode({"encoding": "base64", "compression": compression}, data, 2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10_000_000


@pytest.mark.parametrize(
    ("body", "settings", "words"),
    [
        (layer(), {"orientation": "hexagonal"}, "hexagonal, and only orthogonal"),
        (layer(), {"width": 10**6, "height": 10**6}, "limits"),
        (layer(), {"tilewidth": 0}, "above 0"),
        (layer("1,7"), {}, "tile 7, of no tileset"),
        (layer("1,-1"), {}, "-1"),
        (layer("AAAA", 'encoding="base64" compression="zlib"'), {}, "damaged"),
        ("<layer/>", {}, "'width' is missing"),
        ("<group>" * 5000 + "</group>" * 5000, {}, "nested"),
        ('<imagelayer><image source="gone.png"/></imagelayer>', {}, "gone.png"),
    ],
    ids=range(9),
)
def test_bad_maps(load, body, settings, words):
    with pytest.raises(ge.AssetError, match=rf"map\.tmx.*{words}"):
        load(body, **settings)


@pytest.mark.parametrize(
    "text", ["", "[]", '{"frames": {}}', "<tileset/>", '<!DOCTYPE m [<!ENTITY a "b">]><map/>']
)
def test_files_that_are_no_maps(tmp_path, text):
    (tmp_path / "other").write_text(text)
    with pytest.raises(ge.AssetError, match="other"):
        ge.load_map(tmp_path / "other")


def test_an_infinite_json_map_keeps_its_coordinates(load, tmp_path):
    (tmp_path / "set.tsx").write_text(TILESET.format("", ""))
    chunks = [{"x": x, "y": -2, "width": 1, "height": 1, "data": [5 + (x > 0)]} for x in (-3, 4)]
    document = {"width": 9, "height": 9, "tilewidth": 4, "tileheight": 4, "infinite": True}
    document["tilesets"] = [{"firstgid": 5, "source": "set.tsx"}]
    document["layers"] = [{"type": "tilelayer", "chunks": chunks}]
    (tmp_path / "map.tmj").write_text(json.dumps(document), "utf-8-sig")
    level = ge.load_map(tmp_path / "map.tmj")
    assert (level.first_cell, level.area) == ((-3, -2), (-12, -8, 32, 4))
    assert_pixels(shot(level), np.hstack([A, np.zeros((4, 24, 4)), B]))


@pytest.mark.parametrize("order", ["right-down", "left-up"])
def test_oversized_tiles_offsets_and_render_order(load, order):
    tileset = TILESET.format('firstgid="1"', '<tileoffset x="-1" y="1"/>')
    level = load(layer(), tileset, tilewidth=2, tileheight=2, renderorder=order)
    assert level.bounds == (-1, -1, 6, 4)
    parts = [A[:, :2], B] if order == "right-down" else [A, B[:, 2:]]
    assert_pixels(shot(level), np.hstack(parts))


def test_groups_pass_on_offset_opacity_tint_and_parallax(load):
    inner = layer(more='offsetx="1" parallaxx="0.5" tintcolor="#ff00ff00"')
    level = load(f'<group offsetx="8" offsety="2" opacity="0.5" parallaxx="0.5">{inner}</group>')
    stage = ge.Stage(32, 8)
    stage.add(ge.Camera(x=8, y=4)).add(level)
    left = 9 + 6 + 8  # The offsets, three quarters of the camera's x, and the view's own shift.
    assert_pixels(shot(stage)[2:6, left : left + 8], SHEET * (0, 1, 0, 0.5))


def test_an_image_layer_repeats_with_its_colour_key(load):
    key = bytes(SHEET[0, 0, :3]).hex()
    level = load(f'<imagelayer repeatx="1"><image source="sheet.png" trans="{key}"/></imagelayer>')
    expected = SHEET.copy()
    expected[0, 0] = 0
    assert_pixels(shot(level), expected)
    stage = ge.Stage(16, 4)
    stage.add(ge.Camera(x=-8000)).add(level)
    assert_pixels(shot(stage), np.hstack([expected] * 2))


def test_templates_and_inherited_properties(load, tmp_path):
    def properties(**values):
        listed = (f'<property name="{key}" type="int" value="{values[key]}"/>' for key in values)
        return f"<properties>{''.join(listed)}</properties>"

    tile = f'<tile id="1" type="box">{properties(a=1, b=1, c=1)}</tile>'
    (tmp_path / "set.tsx").write_text(TILESET.format("", tile))
    (tmp_path / "in").mkdir()
    (tmp_path / "in/box.tx").write_text(
        '<template><tileset firstgid="1" source="../set.tsx"/>'
        f'<object name="box" gid="1073741826">{properties(b=2, c=2)}</object></template>'
    )
    placed = f'<object template="in\\box.tx" x="3" y="9">{properties(c=3)}</object>'
    body = f'{layer("0,8")}<objectgroup offsetx="10">{placed}</objectgroup>'
    level = load(body, '<tileset firstgid="7" source="set.tsx"/>')
    box = level.find("box")
    assert (box.type, box.position, box.properties) == ("box", (13, 9), {"a": 1, "b": 2, "c": 3})
    assert box.node.bounds == (13, 5, 4, 4)
    assert_pixels(shot(box.node), B[::-1])
    assert level.cells_with("a", 1).tolist() == [[False, True]]


def test_isometric_objects_are_measured_along_the_grid(load):
    objects = '<object x="6" y="2" gid="1"/><object x="4" width="4" height="4"/>'
    level = load(f"<objectgroup>{objects}</objectgroup>", orientation="isometric", tilewidth=8)
    tile, area = level.objects
    assert tile.position == level.grid.to_world(1, 0) == (8, 4)
    assert tile.node.bounds == (6, 0, 4, 4)
    assert area.points == level.grid.corners(1, 0)


def test_a_map_read_on_another_thread(load, tmp_path):
    load(layer(more='parallaxx="0.5"'))
    stage = ge.Stage(8, 4)
    with ThreadPoolExecutor() as pool:
        stage.add(pool.submit(ge.load_map, tmp_path / "map.tmx").result())
    assert_pixels(shot(stage), SHEET)


@needs_corpus
def test_the_eight_flips():
    tile = source("flips-and-animation/4_color_sprite.png")[:16, :16]
    pixels = shot(ge.load_map(TILED / "flips-and-animation/8_tiles-flips.tmx"))
    for place, flips in enumerate([5, 6, 2, 1, 0, 3, 7, 4]):
        expected = tile.swapaxes(0, 1) if flips & 1 else tile
        expected = expected[:: -1 if flips & 2 else 1, :: -1 if flips & 4 else 1]
        assert_pixels(pixels[place // 4 * 16 :, place % 4 * 16 :][:16, :16], expected)


@needs_corpus
def test_unequal_frame_durations():
    sheet, stage = source("flips-and-animation/0x72_DungeonTilesetII_v1.4.png"), ge.Stage(64, 16)
    level = stage.add(ge.load_map(TILED / "flips-and-animation/dungeon_animation_orthogonal.tmx"))
    for column in (4, 5, 6, 4):
        assert_pixels(shot(level.layers["spike"])[:, :16], sheet[48:64, column * 16 :][:, :16])
        stage.advance(11 / 60)


@needs_corpus
def test_isometric_tiles_are_pasted_back_to_front():
    level, sheet = ge.load_map(TILED / "isometric/test_isometric.tmx"), "isometric_spritesheet.png"
    tiles, expected = (
        source(f"isometric/{sheet}").reshape(4, 256, 128, 4),
        Image.new("RGBA", (640, 512)),
    )
    for each in level.layers.values():
        for (row, column), number in np.ndenumerate(each.cells):
            if number >= 0:
                tile = Image.fromarray(tiles[number][:, :: -1 if each.flips[row, column] else 1])
                expected.alpha_composite(tile, ((column - row + 4) * 64, (column + row) * 32))
    assert_pixels(shot(level), np.array(expected), within=2)


@needs_corpus
def test_objects_and_image_collections():
    level = ge.load_map(TILED / "orthogonal-objects/orthogonal-outside.tmx")
    assert len(level.objects) == 29
    assert level.properties == {"enemyTint": (0xA3, 0x36, 0x36, 255)}
    assert level.find("unreachable").properties == {"friction": 1.0, "static": True}
    assert level.find("guard").points[0] == (19, 481)
    level = ge.load_map(TILED / "json-external-tilesets/tiled_maps/test_objects.json")
    assert level.find("coin1").node.bounds == (1400, 1100, 700, 700)
    assert level.layers["Text"].objects[0].node.text == "Hello World"
    assert level.tiles[10].objects[0].shape == "polygon"


@needs_corpus
@pytest.mark.parametrize("path", [*TILED.glob("*/*.tmx"), *TILED.glob("*/*/[lt]*.json")])
def test_the_viewer_shows_each(path, tmp_path):
    assert main(["view", str(path), "--out", str(tmp_path / "map.png")]) == 0
    assert len(Image.open(tmp_path / "map.png").crop((0, 0, 1100, 700)).getcolors(2**20)) > 3
