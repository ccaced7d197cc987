"""Reads an XML asset safely."""

from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from glengine.core.errors import AssetError

MAX_BYTES = 64 * 2**20


def read_xml(path: Path) -> Element:
    return parse_xml(path, read_bytes(path, MAX_BYTES, "XML"))


def read_bytes(path: Path, limit: int, kind: str) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise AssetError(
            f"{path}: {error.strerror} (looked for {path.absolute()}). Check the path."
        ) from None
    if len(data) > limit:
        raise AssetError(f"{path}: over the limit of {limit >> 20} MB for {kind}. Split it.")
    return data


def parse_xml(path: Path, data: bytes) -> Element:
    """The root element. The parser gets the bytes, and works out the encoding itself."""
    try:
        return ElementTree.fromstring(data)
    except DefusedXmlException:
        raise AssetError(
            f"{path}: declares XML entities, which are not allowed. Remove its DOCTYPE."
        ) from None
    except (ParseError, LookupError, ValueError) as error:
        raise AssetError(
            f"{path}: not valid XML ({error}). Mend it there, or export it again."
        ) from None
