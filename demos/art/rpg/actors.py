"""Gathers everything that moves into sprites, and the data that animates them."""

from typing import Any

from ..canvas import Canvas
from ..sheets import Sprite
from . import magic
from .camera import INK, Picture, photograph
from .model import Model
from .people import ELDER, FACINGS, HERO, slime, wizard

FIGURE_SIZE, FEET = (80, 104), (40, 88)


def _phases(count: int) -> list[float]:
    return [index / count for index in range(count)]


def _standing(model: Model, facing: str) -> Picture:
    """On its shadow, in a frame of the size that all figures share."""
    canvas = Canvas(FIGURE_SIZE)
    canvas.glow(complex(*FEET) + 2, 27, INK, 0.6, 0.5)
    image = canvas.finish()
    photograph(Model().add(model, turn=45 * FACINGS.index(facing))).paste_on(image, complex(*FEET))
    return Picture(image, FEET)


def _figures() -> dict[str, tuple[float, list[Picture]]]:
    figures: dict[str, tuple[float, list[Picture]]] = {
        "elder_idle": (4, [_standing(wizard(ELDER, at, False), "sw") for at in _phases(6)]),
        "slime_idle": (10, [_standing(slime(at), "s") for at in _phases(8)]),
    }
    for facing in FACINGS:
        for action, fps, count in (("idle", 4, 4), ("walk", 14, 8)):
            poses = [wizard(HERO, at, action == "walk") for at in _phases(count)]
            figures[f"hero_{action}_{facing}"] = fps, [_standing(pose, facing) for pose in poses]
    return figures


def actors() -> tuple[list[Sprite], dict[str, dict[str, Any]]]:
    sprites: list[Sprite] = []
    animations: dict[str, dict[str, Any]] = {}

    def add(name: str, fps: float, mode: str, frames: list[Sprite]) -> None:
        sprites.extend(frames)
        animations[name] = {"frames": [frame.name for frame in frames], "fps": fps, "mode": mode}

    for name, (fps, pictures) in _figures().items():
        add(
            name,
            fps,
            "loop",
            [Sprite(f"{name}{i:04}", p.image, FEET) for i, p in enumerate(pictures)],
        )
    for name, fps, mode, pictures in (
        ("portal", 14, "loop", [magic.portal(at) for at in _phases(12)]),
        ("chest", 14, "hold", magic.chest_frames()),
        ("spell", 20, "remove", [magic.spell(at) for at in _phases(14)]),
        ("marker", 16, "remove", [magic.marker(at) for at in _phases(8)]),
    ):
        frames, offsets = [], []
        for index, picture in enumerate(pictures):
            left, top, right, bottom = Sprite(name, picture.image).visible_box
            # Even sides put the centre, and so the offset, on a whole pixel.
            right, bottom = right + (right - left) % 2, bottom + (bottom - top) % 2
            frames.append(
                Sprite(f"{name}{index:04}", picture.image.crop((left, top, right, bottom)))
            )
            x, y = picture.pivot
            offsets.append(((left + right) // 2 - x, (top + bottom) // 2 - y))
        add(name, fps, mode, frames)
        animations[name]["offsets"] = offsets
    return sprites, animations
