"""The art and sounds of the flappy demo."""

from pathlib import Path

from ..sheets import Sprite, atlas
from ..synth import save_wav
from . import scenery, signs
from .bird import bird_frames
from .sounds import sounds


def write_flappy(folder: Path) -> None:
    sprites = [
        Sprite("sky", scenery.sky()),
        Sprite("pipe", scenery.pipe()),
        Sprite("mountains", scenery.mountains()),
        Sprite("clouds", scenery.clouds()),
        Sprite("woods", scenery.woods()),
        Sprite("ground", scenery.ground()),
        Sprite("hint", signs.hint()),
        Sprite("get_ready", signs.title("Get Ready!", "#fff7c2", "#ffb938")),
        Sprite("game_over", signs.title("Game Over", "#ffd0a8", "#ff5d5d")),
        Sprite("board", signs.board()),
        Sprite("button", signs.button()),
        *(Sprite(f"medal_{metal}", signs.medal(metal)) for metal in signs.METALS),
        *(Sprite(f"bird{index:04}", frame) for index, frame in enumerate(bird_frames())),
    ]
    sheet, xml = atlas(sprites, "flappy.png")
    sheet.save(folder / "flappy.png", compress_level=9)
    (folder / "flappy.xml").write_bytes(xml)
    for name, (samples, peak) in sounds().items():
        save_wav(folder / f"flappy_{name}.wav", samples, peak)
