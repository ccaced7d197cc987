"""The values and the picture in a .pex or .plist file, under one set of names."""

import base64
import io
import math
import zlib
from pathlib import Path
from xml.etree.ElementTree import Element

from PIL import Image, UnidentifiedImageError

from glengine.core.errors import AssetError
from glengine.formats.data_file import LARGEST_NUMBER, MAX_BYTES, number_or_nan, read_bytes
from glengine.formats.plist_file import from_xml_plist, parse_binary_plist
from glengine.formats.sheet_search import find_sheet
from glengine.formats.xml_file import local_name, parse_xml
from glengine.images.pixels import DAMAGE, ImageSource, open_image, to_pixels

MAX_EMBEDDED_SIDE = 4096
MAX_EMBEDDED_BYTES = 65 * 2**20  # Room for an uncompressed TIFF of that size.
_EXPORT = "Export it from Particle Designer as a .pex or a Cocos2d .plist."
_ELSEWHERE = "Export it again, or name a picture with image= or --image."
_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32


class ParticleFile:
    """Names are a plist's, in any letter case. A .pex's `<gravity x="1"/>` is `gravityx`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        data = read_bytes(path, MAX_BYTES, "a particle file")
        root = None if data.startswith(b"bplist") else parse_xml(path, data)
        self.is_plist = root is None or _tag(root) == "plist"
        if root is None:
            values = parse_binary_plist(path, data)
        else:
            values = from_xml_plist(path, root) if self.is_plist else self._from_pex(root)
        self._values = {str(name).strip().lower(): value for name, value in values.items()}
        if "maxparticles" not in self._values:
            raise self.error(f"has no maxParticles, so it is not a particle effect. {_EXPORT}")

    def error(self, message: str) -> AssetError:
        return AssetError(f"{self.path}: {message}")

    def number(self, name: str, default: float | None = 0.0) -> float:
        """With no `default`, the file must have it."""
        value = self._values.get(name.lower(), default)
        if value is None:
            raise self.error(f"has no {name}. {_EXPORT}")
        if not isinstance(value, str | float | int):
            raise self.error(f"its {name} is a {type(value).__name__}. Make it a number.")
        if not math.isnan(number := number_or_nan(value)):
            return number
        raise self.error(
            f"its {name} is {str(value)[:40]!r}. Make it a number such as 12 or 12.5, "
            f"within {LARGEST_NUMBER:,} of zero."
        )

    def picture(self) -> ImageSource:
        """The file that it names if that is there, else the one it holds, else one like it."""
        name = str(self._text("texturefilename") or "").strip()
        embedded = self._text("textureimagedata")
        if not embedded:
            return find_sheet(self.path, name)
        try:
            found = find_sheet(self.path, name)
            if found.name.casefold() == name.replace("\\", "/").rpartition("/")[2].casefold():
                return found
        except AssetError:
            pass
        return self._decode(embedded)

    def _text(self, name: str) -> str | bytes | None:
        value = self._values.get(name)
        return value if isinstance(value, str | bytes) and value.strip() else None

    def _decode(self, embedded: str | bytes) -> ImageSource:
        try:
            data = base64.b64decode(embedded) if isinstance(embedded, str) else embedded
            if data.startswith((b"\x1f\x8b", b"x")):
                data = zlib.decompressobj(_GZIP_OR_ZLIB).decompress(data, MAX_EMBEDDED_BYTES + 1)
            if len(data) > MAX_EMBEDDED_BYTES:
                raise ValueError(f"it unpacks to over {MAX_EMBEDDED_BYTES >> 20} MB")
            with open_image(io.BytesIO(data)) as image:
                if image.format not in ("PNG", "TIFF", "JPEG"):
                    raise UnidentifiedImageError
                if max(image.size) > MAX_EMBEDDED_SIDE:
                    raise ValueError(f"it is over {MAX_EMBEDDED_SIDE:,} pixels a side")
                return to_pixels(image)
        except UnidentifiedImageError:
            cause = "it is not a PNG, TIFF or JPEG"
        except (*DAMAGE, zlib.error, Image.DecompressionBombError) as error:
            cause = str(error)
        raise self.error(f"its embedded picture cannot be read ({cause}). {_ELSEWHERE}")

    def _from_pex(self, root: Element) -> dict[str, object]:
        if _tag(root) != "particleemitterconfig":
            raise self.error(f"its root is <{root.tag}>, not <particleEmitterConfig>. {_EXPORT}")
        values: dict[str, object] = {}
        for element in root:
            for attribute, value in element.attrib.items():
                values[_tag(element) + attribute.lower().removesuffix("value")] = value
        values["texturefilename"] = values.get("texturename")
        values["textureimagedata"] = values.get("texturedata")
        return values


def _tag(element: Element) -> str:
    return local_name(element).lower()
