"""An animated GIF, PNG or WebP as an atlas."""

from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import Blend, Disposal

from glengine.core.errors import AssetError
from glengine.formats.atlas_readers.assembly import check_pixels_in_all
from glengine.formats.atlas_readers.contents import Clip
from glengine.images.animation import LONGEST_FRAME
from glengine.images.atlas import Atlas
from glengine.images.naming import DEFAULT_ANIMATION
from glengine.images.pixels import MAX_PIXELS, Pixels, opened, to_pixels
from glengine.images.texture import Texture

MAX_ANIMATED_FRAMES = 10_000
_USUAL_MILLISECONDS = 100


def is_animated(path: Path) -> bool:
    """Not a photograph with a preview or a scan of several pages, which also have frames."""
    with opened(path) as image:
        return image.format in ("GIF", "PNG", "WEBP") and getattr(image, "is_animated", False)


def read_animated(path: Path, smooth: bool, mipmaps: bool) -> Atlas:
    """Frames "0", "1" and so on, which make the animation "default"."""
    textures: list[Texture] = []
    seconds: list[float] = []
    with opened(path) as image:
        is_gif, count = image.format == "GIF", getattr(image, "n_frames", 1)
        if not (is_gif or (image.format in ("PNG", "WEBP") and (count > 1 or _is_apng(image)))):
            raise AssetError(
                f"{path}: is a still picture. Load the data file that goes with it, "
                "or use Texture or Atlas.grid."
            )
        if count > MAX_ANIMATED_FRAMES:
            raise AssetError(
                f"{path}: has over {MAX_ANIMATED_FRAMES:,} frames, the limit. Split it."
            )
        check_pixels_in_all(path, count * image.width * image.height, MAX_PIXELS)
        # A GIF counts the repeats after its first pass, and has none if it gives no count.
        loop = image.info.get("loop")
        passes = 1 if loop is None else loop and loop + is_gif
        screen = _Screen(image.size) if image.format == "PNG" else None
        # An APNG may start with a picture for programs that cannot animate.
        for place in range(bool(image.info.get("default_image")), count):
            try:
                image.seek(place)
                # A later frame of a GIF can enlarge it.
                check_pixels_in_all(path, count * image.width * image.height, MAX_PIXELS)
                pixels = screen.show(image) if screen else to_pixels(image)
            except (EOFError, OSError, SyntaxError, ValueError) as error:
                raise ValueError(f"frame {len(textures)} is damaged ({error})") from None
            held = bool(textures) and np.array_equal(pixels, textures[-1]._sheet.read())
            texture = textures[-1] if held else Texture(pixels, smooth=smooth, mipmaps=mipmaps)
            texture._sheet.name = str(path)
            textures.append(texture)
            delay = image.info.get("duration") or 0
            # As in browsers, for which such files were made.
            delay = _USUAL_MILLISECONDS if delay <= (10 if is_gif else 0) else delay
            seconds.append(min(delay / 1000, LONGEST_FRAME))
        animation = Clip(range(len(textures)), passes=passes).animation(
            textures.__getitem__, seconds
        )
    frames = {str(place): texture for place, texture in enumerate(textures)}
    return Atlas(frames, {DEFAULT_ANIMATION: animation})


class _Screen:
    """Puts an APNG's frames together. Pillow's own blend squares the alpha of soft edges."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._picture = Image.new("RGBA", size)

    def show(self, image: Any) -> Pixels:
        blend, image.blend_op = image.info["blend"], Blend.OP_SOURCE
        box, disposal = image.info["bbox"], image.info["disposal"]
        part = Image.fromarray(to_pixels(image)).crop(box)
        beneath = self._picture.crop(box)
        self._picture.paste(
            Image.alpha_composite(beneath, part) if blend == Blend.OP_OVER else part, box
        )
        pixels = np.array(self._picture)
        if disposal != Disposal.OP_NONE:
            self._picture.paste(beneath if disposal == Disposal.OP_PREVIOUS else 0, box)
        return pixels


def _is_apng(image: object) -> bool:
    return getattr(image, "custom_mimetype", None) == "image/apng"
