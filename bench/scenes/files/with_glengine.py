from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

import glengine as ge
from bench.data import Data
from bench.engines.with_glengine import Runner
from bench.scenes.files import large_picture, write_map
from bench.scenes.files.atlases import decode_and_parse, mixed_sprites, write_atlas
from glengine.images.packer import fill_of

Call = Callable[[], object]


def _read_atlas(path: Path) -> None:
    ge.Sprite(ge.load_atlas(path).frames["clip0_0000.png"])


def read_xml(engine: Runner, data: Data) -> Call:
    return partial(_read_atlas, write_atlas(data.size, ".xml"))


def read_xml_floor(engine: Runner, data: Data) -> Call:
    return partial(decode_and_parse, write_atlas(data.size, ".xml"))


def read_json(engine: Runner, data: Data) -> Call:
    return partial(_read_atlas, write_atlas(data.size, ".json"))


def read_json_floor(engine: Runner, data: Data) -> Call:
    return partial(decode_and_parse, write_atlas(data.size, ".json"))


def pack(engine: Runner, data: Data) -> Call:
    return partial(ge.Atlas.pack, mixed_sprites(data.size))


def pack_waste(engine: Runner, data: Data) -> float:
    return 100 * (1 - fill_of(ge.Atlas.pack(mixed_sprites(data.size))))


def load_map(engine: Runner, data: Data) -> Call:
    return partial(ge.load_map, write_map(data))


def load_picture(engine: Runner, data: Data) -> None:
    engine.sprites(Data(1))
    engine.loading = True
    loader = ge.Loader(engine.stage, {"picture": large_picture(data.size)})
    loader.on("item", lambda name, texture: engine.stage.add(ge.Sprite(texture)))
    loader.on("complete", lambda: setattr(engine, "loading", False))


def mix(engine: Runner, data: Data) -> Call:
    mixer, rate = ge.Mixer(), 44_100
    mixer.max_voices = data.size
    for index in range(data.size):
        tone = np.sin(np.arange(rate // 2 + index) * (0.05 + index / 1000))
        ge.Sound(tone, rate=rate).play(volume=0.02, pan=index % 3 - 1, loop=True, mixer=mixer)
    return partial(mixer.mix, rate // 100)
