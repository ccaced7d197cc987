"""What we add to the formats that we write, in places where other engines pass over it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from glengine.core.errors import AssetError
from glengine.images.animation import Animation, AnimationOptions
from glengine.images.atlas import Atlas
from glengine.images.naming import group_by_numbering
from glengine.images.texture import Frame

TIMING_KEY = "glengine_timing"  # In the "meta" of TexturePacker's JSON, which has no timing.
XML_KEY = "glengine"
"""An attribute of Sparrow's root. Its JSON may have "animations", "borders", "scale" and timing."""


def timing_of(animations: Mapping[str, Animation]) -> dict[str, AnimationOptions]:
    return {
        name: options
        for name, animation in animations.items()
        if (options := animation._options()) != Animation(animation.frames[:1])._options()
    }


def xml_extras(
    atlas: Atlas, frames: Mapping[str, Frame], members: dict[str, list[str]]
) -> dict[str, object]:
    """What a reader could not tell from the frames and their numbering."""
    extras = {
        "animations": None if members == group_by_numbering(frames) else members,
        TIMING_KEY: timing_of(atlas.animations),
        "borders": {name: frame.borders for name, frame in frames.items() if frame.borders},
        "scale": None if atlas.scale == 1 else atlas.scale,
    }
    return {key: value for key, value in extras.items() if value}


def apply_timing(path: Path, atlas: Atlas, timing: Mapping[str, Any]) -> None:
    for name, options in timing.items():
        try:
            atlas.animations[name] = atlas.animations[name].replace(**options)
        except (AttributeError, OverflowError, TypeError, ValueError) as error:
            raise AssetError(
                f"{path}: the {TIMING_KEY} of {name[:200]!r} is wrong ({error!s:.200}). "
                "Mend it, or remove it."
            ) from None
