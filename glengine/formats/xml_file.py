"""Reads an XML asset safely."""

import io
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, fromstring

from defusedxml import DefusedXmlException, ElementTree

from glengine.core.errors import AssetError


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


def local_name(element: Element) -> str:
    """Its tag, without a namespace."""
    return element.tag.rpartition("}")[2]
