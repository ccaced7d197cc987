"""Lays frames out as a strip or as a Sparrow atlas."""

from collections.abc import Sequence
from dataclasses import dataclass
from xml.etree import ElementTree

from PIL import Image

ATLAS_WIDTH = 1280
GUTTER = 2  # Keeps neighbours out of each other's linear filtering.


@dataclass(frozen=True)
class Sprite:
    name: str
    image: Image.Image
    pivot: tuple[int, int] | None = None

    @property
    def visible_box(self) -> tuple[int, int, int, int]:
        box = self.image.getbbox()
        if box is None:
            raise ValueError(f"{self.name} has no visible pixels")
        return box


def animation(name: str, frames: Sequence[Image.Image], pivot: tuple[int, int]) -> list[Sprite]:
    """Numbered sprites; the format lets later frames inherit the first one's pivot."""
    return [
        Sprite(f"{name}{index:04}", frame, None if index else pivot)
        for index, frame in enumerate(frames)
    ]


def strip(frames: Sequence[Image.Image]) -> Image.Image:
    width, height = frames[0].size
    sheet = Image.new("RGBA", (width * len(frames), height))
    for index, frame in enumerate(frames):
        sheet.paste(frame, (index * width, 0))
    return sheet


def atlas(sprites: Sequence[Sprite], image_path: str) -> tuple[Image.Image, bytes]:
    """Trim the sprites and pack them in rows; returns the sheet and its XML."""
    root = ElementTree.Element("TextureAtlas", imagePath=image_path)
    placed = []
    x = y = next_row = GUTTER
    for sprite in sprites:
        box = sprite.visible_box
        trimmed = sprite.image.crop(box)
        if x + trimmed.width + GUTTER > ATLAS_WIDTH:
            x, y = GUTTER, next_row
        placed.append((trimmed, (x, y)))
        numbers = {
            "x": x,
            "y": y,
            "width": trimmed.width,
            "height": trimmed.height,
            "frameX": -box[0],
            "frameY": -box[1],
            "frameWidth": sprite.image.width,
            "frameHeight": sprite.image.height,
        }
        if sprite.pivot:
            numbers["pivotX"], numbers["pivotY"] = sprite.pivot
        attributes = {key: str(value) for key, value in numbers.items()}
        ElementTree.SubElement(root, "SubTexture", {"name": sprite.name, **attributes})
        x += trimmed.width + GUTTER
        next_row = max(next_row, y + trimmed.height + GUTTER)
    sheet = Image.new("RGBA", (ATLAS_WIDTH, next_row))
    for trimmed, corner in placed:
        sheet.paste(trimmed, corner)
    ElementTree.indent(root)
    return sheet, ElementTree.tostring(root, encoding="utf-8", xml_declaration=True) + b"\n"
