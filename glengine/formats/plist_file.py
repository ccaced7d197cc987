"""Apple property lists, in XML or binary."""

import plistlib
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from glengine.core.errors import AssetError

_DEEPEST = 32


def parse_binary_plist(path: Path, data: bytes) -> dict[str, Any]:
    try:
        values = plistlib.loads(data)
    except (MemoryError, RecursionError, TypeError, ValueError):
        raise AssetError(f"{path}: not a valid binary plist. Export it again.") from None
    return values if isinstance(values, dict) else {}


def from_xml_plist(path: Path, root: Element) -> dict[str, Any]:
    """Numbers stay as text. plistlib would parse it again, and words its errors for programmers."""

    def read(element: Element, key: str, depth: int) -> Any:
        if depth > _DEEPEST:
            raise AssetError(f"{path}: {key[:200]!r} is nested too deeply. Export it again.")
        if element.tag == "array":
            return [read(item, key, depth + 1) for item in element]
        if element.tag != "dict":
            return {"true": True, "false": False}.get(element.tag, element.text or "")
        names, values = element[::2], element[1::2]
        if len(names) != len(values) or any(name.tag != "key" for name in names):
            which = f"the <dict> of {key[:200]!r}" if depth else "its <dict>"
            raise AssetError(
                f"{path}: {which} lacks a <key> or a value. Mend it, or export it again."
            )
        return {
            name.text or "": read(value, name.text or "", depth + 1)
            for name, value in zip(names, values, strict=True)
        }

    top = root.find("dict")
    return {} if top is None else dict(read(top, "", 0))
