"""Fonts, effects and maps after an editor or another system has saved or damaged them."""

import json
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import noise, shot
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from test_atlas_damage import EDITS, damage

import glengine as ge
from glengine.formats.asset_kinds import KINDS, kind_of

FONT = """info face="Résumé" size=8
common lineHeight=8 base=6
page id=0 file="IMAGE"
char id=233 x=1 y=1 width=5 height=6 xoffset=0 yoffset=0 xadvance=6 page=0
"""
XML_FONT = """<font>
  <info face="Résumé" size="8"/>
  <common lineHeight="8" base="6"/>
  <pages><page id="0" file="IMAGE"/></pages>
  <chars><char id="233" x="1" y="1" width="5" height="6" xadvance="6" page="0"/></chars>
</font>"""
PEX = """<particleEmitterConfig>
  <texture name="IMAGE"/>
  <maxParticles value="9"/>
  <particleLifeSpan value="1"/>
  <startParticleSize value="8"/>
  <startColor red="1" green="1" blue="1" alpha="1"/>
</particleEmitterConfig>"""
PLIST = """<plist><dict>
  <key>textureFileName</key><string>IMAGE</string>
  <key>maxParticles</key><real>9</real>
  <key>particleLifespan</key><real>1</real>
  <key>startParticleSize</key><real>8</real>
  <key>startColorAlpha</key><real>1</real>
</dict></plist>"""
TMX = """<map orientation="orthogonal" width="2" height="1" tilewidth="4" tileheight="4">
  <tileset firstgid="1" name="é" tilewidth="4" tileheight="4"><image source="IMAGE"/></tileset>
  <layer name="é" width="2" height="1"><data encoding="csv">
    4,1
  </data></layer>
</map>"""
_SIZES = {"width": 2, "height": 1, "tilewidth": 4, "tileheight": 4}
_TILESET = {"firstgid": 1, "name": "é", "image": "IMAGE", "tilewidth": 4, "tileheight": 4}
_LAYER = {"type": "tilelayer", "name": "é", "width": 2, "height": 1, "data": [4, 1]}
_MAP = {"type": "map", "orientation": "orthogonal", "tilesets": [_TILESET], "layers": [_LAYER]}
TMJ = json.dumps(_MAP | _SIZES, indent=2, ensure_ascii=False)
FILES = {
    "a.fnt": FONT,
    "b.fnt": XML_FONT,
    "a.pex": PEX,
    "a.plist": PLIST,
    "a.tmx": TMX,
    "a.json": TMJ,
}


def picture(path):
    stage = ge.Stage(16, 16)
    loader = ge.Loader(stage, {"it": path})
    loader.wait()
    asset = loader["it"]
    stage.add(ge.Text("é", font=asset, font_size=8) if isinstance(asset, ge.Font) else asset)
    stage.advance(0.5)
    return shot(stage)


def with_other_key_order(text):
    if text.startswith("{"):
        return json.dumps(json.loads(text), sort_keys=True)
    if text.startswith("<"):
        return ElementTree.canonicalize(text)
    lines = (line.split() for line in text.splitlines())
    return "\n".join(" ".join([tag, *sorted(fields)]) for tag, *fields in lines)


@pytest.mark.parametrize("name", FILES)
def test_a_file_saved_again_gives_the_same_picture(tmp_path, name):
    (folder := tmp_path / "мои рисунки" / "art").mkdir(parents=True)
    Image.fromarray(noise(8, 8)).save(folder / "лист.png")
    text = FILES[name].replace("IMAGE", "art/лист.png")
    (path := folder.with_name(name)).write_text(text, "utf-8")
    expected = picture(path)
    assert expected.any()
    forms = [
        text.encode("utf-8-sig"),
        text.encode("utf-16"),
        text.replace("\n", "\r\n").encode(),
        text.replace("\n", "\n\t").encode(),
        with_other_key_order(text).encode(),
        text.replace("art/", "art\\\\" if text.startswith("{") else "art\\").encode(),
        text.replace("лист.png", "ЛИСТ.PNG").encode(),
    ]
    for number, data in enumerate(forms):
        (other := path.with_name(f"{number}{name.upper()}")).write_bytes(data)
        assert np.array_equal(picture(other), expected), number


@settings(max_examples=settings.default.max_examples * 5)
@given(st.sampled_from(list(FILES)), EDITS, st.none() | st.integers(1, 9999))
def test_a_damaged_file_loads_or_raises_asset_error(name, edits, cut):
    with tempfile.TemporaryDirectory() as folder:
        Image.fromarray(noise(8, 8)).save(Path(folder) / "a.png")
        (path := Path(folder) / name).write_text(FILES[name].replace("IMAGE", "a.png"), "utf-8")
        read = KINDS[kind_of(path)].read
        damage(path, edits, cut)
        try:
            outcome = read(path) is not None
        except ge.AssetError as error:
            outcome = folder in str(error)
    assert outcome
