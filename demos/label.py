"""A line of text as a sprite, drawn with Pillow into a texture that is updated in place."""

from PIL import Image, ImageDraw, ImageFont

import glengine as ge

_DENSITY = 2  # Texels to a stage unit, so that it stays sharp on a dense screen.


class Label(ge.Sprite):
    """Text in a box `width` wide, anchored at its top-left, or its top centre if `centred`."""

    def __init__(
        self, text: str, width: int, *, x: float, y: float, size: int = 16, centred: bool = False
    ) -> None:
        self._box = width * _DENSITY, round(size * 1.6) * _DENSITY
        self._font_size, self._centred, self._text = size * _DENSITY, centred, text
        texture = ge.Texture(self._picture(), pivot=(0.5 if centred else 0, 0))
        super().__init__(texture, x=x, y=y, scale=1 / _DENSITY)

    @property
    def text(self) -> str:
        return self._text

    @text.setter
    def text(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.texture.update(self._picture())

    def _picture(self) -> Image.Image:
        (width, height), outline = self._box, _DENSITY + 1
        text = " ".join(self._text[:200].splitlines())
        font = ImageFont.load_default(self._font_size)
        if (length := font.getlength(text)) > width - 2 * outline:
            font = ImageFont.load_default(self._font_size * (width - 2 * outline) / length)
        picture = Image.new("RGBA", self._box, (20, 16, 36, 0))
        ImageDraw.Draw(picture).text(
            (width / 2 if self._centred else outline, height / 2),
            text,
            font=font,
            anchor="mm" if self._centred else "lm",
            fill="white",
            stroke_width=outline,
            stroke_fill=(20, 16, 36),
        )
        return picture
