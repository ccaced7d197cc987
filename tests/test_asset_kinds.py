import plistlib
import tracemalloc

import pytest
from helpers import CORPUS, needs_corpus

from glengine.formats.asset_kinds import kind_of
from glengine.formats.data_file import MAX_BYTES, read_bytes


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("a.json", '{"meta": {}, "frames" : {}}', "atlas"),
        ("a.JSON", '{"textures": [{"frames": []}]}', "atlas"),
        ("a.json", '{"properties": {"frames": []}, "tilesets": []}', "map"),
        ("a.plist", "<plist><dict><key>frames</key><dict/></dict></plist>", "atlas"),
        ("a.plist", "<plist><dict><key>maxParticles</key><real/></dict></plist>", "emitter"),
        ("a.xml", '<TextureAtlas><SubTexture name="maxParticles"/></TextureAtlas>', "atlas"),
        ("a.xml", '<map version="1"/>', "map"),
        ("a.xml", "<particleEmitterConfig><maxParticles/></particleEmitterConfig>", "emitter"),
        ("a.xml", "<font></font>", "font"),
        ("a.atlas", "", "atlas"),
    ],
)
def test_kinds_that_share_an_extension(tmp_path, name, text, kind, encoding):
    (tmp_path / name).write_text(text, encoding)
    assert kind_of(tmp_path / name) == kind


def test_binary_plists_folders_and_missing_files(tmp_path):
    for key, kind in (("frames", "atlas"), ("maxParticles", "emitter")):
        (tmp_path / "a.plist").write_bytes(plistlib.dumps({key: 1}, fmt=plistlib.FMT_BINARY))
        assert kind_of(tmp_path / "a.plist") == kind
    assert kind_of(tmp_path) == "atlas"
    assert kind_of(tmp_path / "absent.json") == "map"


@needs_corpus
def test_the_kinds_of_real_files():
    kinds = {"tiled": "map", "particles": "emitter", "bmfont": "font"}
    for path in CORPUS.rglob("*"):
        if path.suffix in (".json", ".plist", ".xml", ".atlas"):
            assert kind_of(path) == kinds.get(path.relative_to(CORPUS).parts[0], "atlas"), path


def test_a_small_file_takes_little_memory_to_read(tmp_path):
    (tmp_path / "a").write_bytes(b"abc")
    tracemalloc.start()
    try:
        assert read_bytes(tmp_path / "a", MAX_BYTES, "a file") == b"abc"
        assert tracemalloc.get_traced_memory()[1] < 2**20
    finally:
        tracemalloc.stop()
