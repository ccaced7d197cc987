"""Reads an XML asset safely."""

import io
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, fromstring

from defusedxml import DefusedXmlException, ElementTree

from glengine.core.errors import AssetError

MAX_BYTES = 64 * 2**20
_PIECE = 2**18


def read_bytes(path: Path, limit: int, kind: str) -> bytes:
    data = bytearray()
    try:
        with path.open("rb") as file:
            # read(n) reserves n bytes first, and a pipe does not know its size.
            while len(data) <= limit and (piece := file.read(_PIECE)):
                data += piece
    except OSError as error:
        raise AssetError(
            f"{path}: {error.strerror} (looked for {path.absolute()}). Check the path."
        ) from None
    except ValueError as error:
        raise AssetError(f"{path}: {error}. Check the path.") from None
    if len(data) > limit:
        raise AssetError(f"{path}: over the limit of {limit >> 20} MB for {kind}. Split it.")
    return bytes(data)


def parse_xml(path: Path, data: bytes) -> Element:
    """The root element. The parser gets the bytes, and works out the encoding itself."""
    try:
        # Entities can be declared only before the root, so the slow, safe parser stops there.
        next(ElementTree.iterparse(io.BytesIO(data), ("start",)), None)
        return fromstring(data)
    except DefusedXmlException:
        raise AssetError(
            f"{path}: declares XML entities, which are not allowed. Remove its DOCTYPE."
        ) from None
    except (ParseError, LookupError, ValueError) as error:
        raise AssetError(
            f"{path}: not valid XML ({error}). Mend it there, or export it again."
        ) from None
