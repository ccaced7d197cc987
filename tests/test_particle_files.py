"""Particle Designer's .pex and .plist files."""

import base64
import gzip
import io
import plistlib
import re

import numpy as np
import pytest
from helpers import CORPUS, GREEN, RED, filled, needs_corpus, shot
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from PIL import Image

import glengine as ge
from glengine.cli.main import main

VALUES = {"maxParticles": 100, "particleLifespan": 2, "startParticleSize": 8, "duration": -1}
FORMS = ["pex", "xml", "binary"]


def packed(color=RED, form="PNG", size=(4, 4), pack=gzip.compress):
    file = io.BytesIO()
    Image.new("RGBA", size, color).save(file, form)
    return base64.b64encode(pack(file.getvalue())).decode()


def write(folder, form, **changes):
    values = VALUES | {"textureFileName": "dot.png", "textureImageData": packed()} | changes
    values = {name: value for name, value in values.items() if value is not None}
    if form != "pex":
        path = folder / "effect.plist"
        fmt = plistlib.FMT_XML if form == "xml" else plistlib.FMT_BINARY
        path.write_bytes(plistlib.dumps(values, fmt=fmt))
        return path
    name, data = values.pop("textureFileName"), values.pop("textureImageData", "")
    lines = [f'<texture name="{name}" data="{data}"/>']
    for key, value in values.items():
        tag, part = re.fullmatch("(.*?)(Red|Green|Blue|Alpha|x|y|)", key).groups()
        lines.append(f'<{tag} {part.lower() or "value"}="{value}"/>')
    path = folder / "effect.pex"
    path.write_text(f"<particleEmitterConfig>{''.join(lines)}</particleEmitterConfig>")
    return path


def place_after_a_second(path):
    stage = ge.Stage()
    emitter = stage.add(ge.load_emitter(path, burst=1))
    stage.advance(1)
    return emitter.positions[0]


@pytest.mark.parametrize("form", FORMS)
def test_values_become_settings(tmp_path, form):
    values = {"speed": 50, "speedVariance": 10, "angleVariance": 15, "duration": 3}
    values |= {"sourcePositionVariancex": -4, "sourcePositionx": 160, "rotationEnd": 90}
    values |= {"finishParticleSize": 2, "FinishParticleSizeVariance": 2}
    values |= {"startColorGreen": 0.5, "startColorVarianceRed": 1, "finishColorAlpha": 0}
    emitter = ge.load_emitter(write(tmp_path, form, **values), x=7, drag=2)
    assert (emitter.rate, emitter.max_count, emitter.duration) == (50, 100, 3)
    assert (emitter.speed, emitter.spread, emitter.box) == ((40, 60), 30, (8, 0))
    assert (emitter.size, emitter.size_over_life) == (8, {0: (1, 1), 1: (0, 0.5)})
    assert emitter.color_over_life[0] == ((0, 127.5, 255, 255), (510, 127.5, 255, 255))
    assert (emitter.alpha_over_life, emitter.end_angle) == ({0: (1, 1), 1: (0, 0)}, (90, 90))
    assert (emitter.position, emitter.drag) == ((7, 0), 2)


@pytest.mark.parametrize(
    ("form", "flipped", "signs"),
    [("pex", 1, (1, 1)), ("pex", -1, (1, 1)), ("xml", 1, (1, -1)), ("binary", -1, (-1, 1))],
)
def test_gravity_mode_moves_as_its_reference_does(tmp_path, form, flipped, signs):
    values = {"speed": 100, "angle": 60, "gravityx": 5, "gravityy": 40, "yCoordFlipped": flipped}
    values |= {"radialAcceleration": 30, "tangentialAcceleration": 20}
    sign = 1 if form == "pex" else flipped
    place, velocity, dt = 0j, 100 * np.exp(1j * np.pi / 3), 1e-4
    for _ in range(10_000):
        place += velocity * dt * sign
        velocity += (5 + 40j + (30 + 20j) * place / abs(place)) * dt
    expected = place.real, place.imag * (1 if form == "pex" else -1)
    assert tuple(np.sign(expected)) == signs
    assert_allclose(place_after_a_second(write(tmp_path, form, **values)), expected, atol=0.1)


@pytest.mark.parametrize(
    ("form", "flipped", "down"), [("pex", 1, 1), ("xml", 1, -1), ("xml", -1, 1)]
)
def test_radius_mode_runs_from_max_to_min(tmp_path, form, flipped, down):
    values = {"emitterType": 1.0, "maxRadius": 100, "minRadius": 20, "yCoordFlipped": flipped}
    values |= {"angle": 10, "rotatePerSecond": 20, "speed": 500, "sourcePositionVariancex": 50}
    expected = -60 * np.cos(np.pi / 6), -30 * down
    assert_allclose(place_after_a_second(write(tmp_path, form, **values)), expected, atol=1e-3)


def test_lives_of_nothing_are_not_born(tmp_path):
    emitter = ge.load_emitter(write(tmp_path, "pex", particleLifespanVariance=4))
    assert (emitter.life, emitter.rate) == ((0, 6), 50 * 6 / 8)
    assert ge.load_emitter(write(tmp_path, "pex", particleLifespan=0)).life == (0.01, 0.01)


def test_a_plists_finish_size_of_minus_one_keeps_the_size(tmp_path):
    path = write(tmp_path, "xml", finishParticleSize=-1, startParticleSizeVariance=2)
    emitter = ge.load_emitter(path)
    assert (emitter.size, emitter.size_over_life) == ((6, 10), {0: 1})


@pytest.mark.parametrize(
    ("source", "destination", "blend"),
    [
        *[(1, 771, "normal"), (770.0, 771.0, "normal"), (772, 771, "normal")],
        *[(1, 1, "add"), (770, 1, "add"), (770, 772, "add"), (1, 769, "screen")],
        *[(775, 1, "screen"), (774, 771, "multiply"), (0, 768, "multiply"), (0, 771, "erase")],
    ],
)
def test_blend_factors_become_a_mode(tmp_path, source, destination, blend):
    path = write(tmp_path, "xml", blendFuncSource=source, blendFuncDestination=destination)
    assert ge.load_emitter(path).blend == blend


@pytest.mark.parametrize("form", FORMS)
def test_the_picture_is_the_given_then_the_named_then_the_embedded(tmp_path, form):
    def color(**options):
        return ge.load_emitter(path, **options).frames[0].to_image().getpixel((0, 0))

    path = write(tmp_path, form, textureImageData=packed(form="TIFF"))
    Image.new("RGBA", (4, 4), "blue").save(tmp_path / "effect.png")
    assert color() == RED
    Image.new("RGBA", (4, 4), GREEN).save(tmp_path / "Dot.PNG")
    assert color() == GREEN
    assert color(image=filled((1, 2, 3, 255))) == (1, 2, 3, 255)


def bomb(data):
    return gzip.compress(data + bytes(66 * 2**20), 1)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"maxParticles": None}, "has no maxParticles"),
        ({"particleLifespan": None}, "has no particleLifespan"),
        ({"maxParticles": -5}, "maxParticles is -5. Make it"),
        ({"speed": "1,5"}, "speed is '1,5'. Make it a number"),
        ({"speed": float("nan")}, "speed is 'nan'"),
        ({"particleLifespan": 1e5}, "live up to 100000 s. Make"),
        ({"emitterType": 2}, "emitterType is 2. Make it"),
        ({"textureImageData": None}, "cannot find its image"),
        ({"textureImageData": "AAAA"}, "not a PNG, TIFF or JPEG.*image="),
        ({"textureImageData": "A"}, "embedded picture cannot be read"),
        ({"textureImageData": packed()[:60]}, "embedded picture cannot be read"),
        ({"textureImageData": packed(size=(5000, 1))}, "over 4,096 pixels"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, form, changes, cause):
    with pytest.raises(ge.AssetError, match=rf"effect\.p.*{cause}"):
        ge.load_emitter(write(tmp_path, form, **changes))


def test_a_bomb_is_not_unpacked(tmp_path):
    with pytest.raises(ge.AssetError, match="unpacks to over 65 MB"):
        ge.load_emitter(write(tmp_path, "pex", textureImageData=packed(pack=bomb)))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not valid XML"),
        ("<TextureAtlas/>", "its root is <TextureAtlas>"),
        ("<plist><dict><key>frames</key><dict/></dict></plist>", "not a particle effect"),
        ("<plist><dict><key>angle</key></dict></plist>", "lacks a <key> or a value"),
        ("bplist00", "not a valid binary plist"),
    ],
)
def test_another_kind_of_file_is_refused(tmp_path, text, cause):
    (tmp_path / "other.plist").write_text(text)
    with pytest.raises(ge.AssetError, match=rf"other\.plist.*{cause}"):
        ge.load_emitter(tmp_path / "other.plist")


@given(st.sampled_from(FORMS), st.floats(0, 1, exclude_max=True), st.binary(min_size=1, max_size=4))
def test_a_damaged_file_loads_or_is_an_asset_error(tmp_path_factory, form, place, damage):
    path = write(tmp_path_factory.mktemp("damaged"), form)
    data = bytearray(path.read_bytes())
    start = int(place * len(data))
    data[start : start + len(damage)] = damage
    path.write_bytes(data)
    try:
        ge.load_emitter(path)
    except ge.AssetError as error:
        assert str(error).startswith(str(path))  # noqa: PT017


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("duration", [-1, 0.1])
def test_the_viewer_plays_it(tmp_path, form, duration):
    path = write(tmp_path, form, speed=90, finishParticleSize=8, duration=duration)
    assert main(["view", str(path), "--out", str(tmp_path / "out.png")]) == 0
    assert (np.asarray(Image.open(tmp_path / "out.png")) == RED).all(axis=2).any()


@needs_corpus
@pytest.mark.parametrize(
    ("name", "blend", "count"),
    [
        ("pex-starling/fire.pex", "add", 500),
        ("pex-starling/sun.pex", "normal", 600),
        ("pex-starling/jellyfish.pex", "add", 300),
        ("pex-embedded/yellowParticle.pex", None, None),
        ("plist-gravity/Comet.plist", "add", 1000),
        ("plist-gravity/Galaxy.plist", "add", 934),
        ("plist-radial/SpookyPeas.plist", "normal", 1000),
    ],
)
def test_real_files_play(name, blend, count):
    stage = ge.Stage()
    emitter = stage.add(ge.load_emitter(CORPUS / "particles" / name, seed=1))
    stage.advance(6)
    assert emitter.blend == (blend or emitter.blend)
    assert 0.9 * emitter.max_count <= emitter.count <= (count or emitter.max_count)
    assert shot(emitter, 0.25).any()


@needs_corpus
def test_real_fire_rises():
    fire = ge.load_emitter(CORPUS / "particles/pex-starling/fire.pex", prewarm=3)
    assert fire.positions[:, 1].max() <= 0 > fire.positions[:, 1].mean() + 50
