"""Redraws everything in the assets folder.

One version of Pillow always gives the same pixels. Versions differ slightly along the edges of
lines and polygons, and the stored art is that of Pillow 11.3.
"""

from pathlib import Path

from . import effects, golem, health_bar
from .arena import arena
from .bunnies import bunny_frames
from .flappy import write_flappy
from .knight import knight_frames
from .meadow import meadow
from .palette import indexed
from .rpg import write_rpg
from .sheets import Sprite, animation, atlas, strip
from .thumbnails import write_thumbnails

ASSETS = Path(__file__).resolve().parent.parent / "assets"


def _atlas_sprites() -> list[Sprite]:
    sprites = []
    for name, frames in golem.golem_animations().items():
        sprites += animation(name, frames, golem.PIVOT)
    middle = effects.IMPACT_SIZE // 2
    return [
        *sprites,
        *animation("impact", effects.impact_frames(), (middle, middle)),
        Sprite("shadow", effects.shadow()),
        Sprite("ember", effects.ember()),
        Sprite("bar_frame", health_bar.bar_frame()),
        Sprite("bar_fill", health_bar.bar_fill()),
    ]


def main() -> None:
    ASSETS.mkdir(exist_ok=True)
    sheet, xml = atlas(_atlas_sprites(), "golem.png")
    (ASSETS / "golem.xml").write_bytes(xml)
    pictures = {
        "arena.png": arena(),
        "knight.png": strip(knight_frames()),
        "golem.png": indexed(sheet),
        "bunnies.png": strip(bunny_frames()),
        "meadow.png": meadow(),
    }
    for name, picture in pictures.items():
        picture.save(ASSETS / name, compress_level=9)
    write_flappy(ASSETS)
    write_rpg(ASSETS)
    write_thumbnails()


if __name__ == "__main__":
    main()
