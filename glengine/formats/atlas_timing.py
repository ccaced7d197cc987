"""Our addition to TexturePacker's JSON, which lists an animation's frames but not their timing."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from glengine.core.errors import AssetError
from glengine.images.animation import Animation, AnimationOptions
from glengine.images.atlas import Atlas

TIMING_KEY = "glengine_timing"  # In "meta", where other engines pass over it.


def timing_of(animations: Mapping[str, Animation]) -> dict[str, AnimationOptions]:
    return {
        name: options
        for name, animation in animations.items()
        if (options := animation._options()) != Animation(animation.frames[:1])._options()
    }


def apply_timing(path: Path, atlas: Atlas, timing: Mapping[str, Any]) -> None:
    for name, options in timing.items():
        try:
            atlas.animations[name] = atlas.animations[name].replace(**options)
        except (AttributeError, OverflowError, TypeError, ValueError) as error:
            raise AssetError(
                f"{path}: the {TIMING_KEY} of {name[:200]!r} is wrong ({error!s:.200}). "
                "Mend it, or remove it."
            ) from None
