"""Named frames and the animations made of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, MutableMapping
from typing import Unpack

from glengine.core import checks
from glengine.images.animation import Animation, AnimationOptions
from glengine.images.deferred import Named
from glengine.images.naming import DEFAULT_ANIMATION, group_by_numbering
from glengine.images.pixels import MAX_PIXELS, ImageSource
from glengine.images.slices import Slice
from glengine.images.texture import Pair, Texture, as_texture, check_texture

MAX_FRAMES = 250_000
MAX_PADDING = 256
MAX_PIXELS_IN_ALL = 2 * MAX_PIXELS


class Atlas:
    """`frames[name]` is a Texture and `animations[name]` an Animation.

    With no `animations`, frames are grouped by their numbering: `walk1` and `walk2` make `walk`.
    """

    def __init__(
        self, frames: Mapping[str, Texture], animations: Mapping[str, Animation] | None = None
    ) -> None:
        self.frames: MutableMapping[str, Texture] = Named.of(
            "frame",
            {name: check_texture(f"frame {name!r}", frame) for name, frame in frames.items()},
        )
        """Textures by name. It acts as a dict."""
        self.animations: MutableMapping[str, Animation] = Named.of("animation", animations or {})
        """Animations by name. It acts as a dict."""
        self.slices: MutableMapping[str, Slice] = Named.of("slice", {})
        """The named rectangles of an Aseprite file."""
        self.scale = 1.0
        """The size at which the file says that the art was exported: 2 for "@2x"."""
        if animations is None:
            for name, members in group_by_numbering(frames).items():
                self.animations[name] = Animation([frames[member] for member in members])

    def __repr__(self) -> str:
        return f"<Atlas of {len(self.frames)} frames and {len(self.animations)} animations>"

    @classmethod
    def grid(
        cls,
        image: Texture | ImageSource,
        width: int,
        height: int,
        *,
        origin: tuple[int, int] | int = 0,
        count: int | None = None,
        spacing: tuple[int, int] | int = 0,
        smooth: bool | None = None,
        mipmaps: bool | None = None,
        pivot: Pair | float | None = None,
    ) -> Atlas:
        """Cut a grid or a strip into `width` x `height` frames, row by row.

        The first cell is at `origin`, with `spacing` pixels between cells. The frames are named
        "0", "1" and so on, and together make the animation "default".
        """
        width, height = checks.whole("width", width, 1), checks.whole("height", height, 1)
        left, top = (checks.whole("origin", part, 0) for part in checks.pair("origin", origin))
        gap_x, gap_y = (checks.whole("spacing", gap, 0) for gap in checks.pair("spacing", spacing))
        sheet = as_texture(image, smooth, mipmaps)
        xs = range(left, sheet.width - width + 1, width + gap_x)
        ys = range(top, sheet.height - height + 1, height + gap_y)
        cells = len(xs) * len(ys)
        count = max(cells, 1) if count is None else checks.whole("count", count, 1)
        if count > cells:
            raise ValueError(
                f"{sheet._sheet.name} is {sheet.width}x{sheet.height}, which holds {cells} "
                f"frames of {width}x{height} from ({left}, {top}), not {count}"
            )
        if count > MAX_FRAMES:
            raise ValueError(f"that makes {count:,} frames, and an atlas may have {MAX_FRAMES:,}")
        frames = {}
        for cell in range(count):
            frame = sheet.crop(xs[cell % len(xs)], ys[cell // len(xs)], width, height)
            frames[str(cell)] = frame if pivot is None else frame.replace(pivot=pivot)
        return cls(frames, {DEFAULT_ANIMATION: Animation(frames.values())})

    @classmethod
    def pack(
        cls,
        images: Atlas | Mapping[str, Texture | ImageSource],
        *,
        trim: bool = True,
        padding: int = 1,
        extrude: int = 0,
        max_size: int = 4096,
        smooth: bool | None = None,
        mipmaps: bool | None = None,
        progress: Callable[[float], object] | None = None,
    ) -> Atlas:
        """Copy pictures, canvases or another atlas onto sheets of up to `max_size` a side.

        Clear borders are trimmed, and frames that look the same are stored once. `padding` is the
        gap between frames, and `extrude` repeats their edges outward, both in pixels. Pivots and
        animations are kept. `progress` is called with the fraction done.
        """
        from glengine.images.packer import pack

        return pack(cls, images, trim, padding, extrude, max_size, smooth, mipmaps, progress)

    def add_animation(
        self, name: str, frames: Iterable[str | int], **options: Unpack[AnimationOptions]
    ) -> Animation:
        """Define or replace an animation, from frame names or from places in `frames`.

        atlas.add_animation("attack", range(8, 18), fps=15, mode="hold")
        """
        frames = list(frames)
        in_order = [] if all(isinstance(frame, str) for frame in frames) else list(self.frames)
        textures = [
            self.frames[frame]
            if isinstance(frame, str)
            else self.frames[in_order[checks.index("frame", frame, len(in_order))]]
            for frame in frames
        ]
        animation = self.animations[name] = Animation(textures, **options)
        return animation
