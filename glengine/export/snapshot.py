"""A picture of anything, with no display and no set-up."""

import contextlib
import functools
import math
import threading
from collections.abc import Iterator

from PIL import Image

from glengine.core import checks
from glengine.core.affine import enclose
from glengine.core.rect import Rect
from glengine.display.bounds import ink_beneath
from glengine.display.node import Node
from glengine.display.quad_group import rebuild_quad_groups
from glengine.display.sprite import Sprite
from glengine.display.stage import Stage
from glengine.gpu.devices import refuse_after_fork
from glengine.images.pixels import Pixels
from glengine.images.sheet import Sheet
from glengine.images.texture import Texture
from glengine.render.readback import read_now
from glengine.render.renderer import Renderer

_lock = threading.Lock()
_FLOAT_NOISE = 1e-6


def snapshot(subject: Node | Texture, scale: float = 1) -> Image.Image:
    """Draw a stage, a node or a texture into a PIL RGBA image, at `scale` pixels a unit.

    A stage gives its whole area. A node gives the whole pixels around it, with its own transform
    and colour but not those of its ancestors. Time does not advance. Any thread may call this.
    """
    scale = checks.positive("scale", scale)
    if isinstance(subject, Stage | Texture):
        region = Rect(0, 0, *subject.size)
        width, height = (max(round(side * scale), 1) for side in subject.size)
        if isinstance(subject, Texture):
            subject = Sprite(subject, anchor=0)
    elif isinstance(subject, Node):
        transform = subject._store_table.transform_of(subject._store_row)
        box, store = subject._bounds_under(transform), subject._store_table.store
        if store.quad_groups or store.effects.by_key:  # Glyphs and filters reach past a box.
            rebuild_quad_groups(store)
            box = enclose([box, ink_beneath(subject, transform) or box]) or box
        left, top = (math.floor(edge * scale + _FLOAT_NOISE) for edge in box[:2])
        width = max(math.ceil(box.right * scale - _FLOAT_NOISE) - left, 1)
        height = max(math.ceil(box.bottom * scale - _FLOAT_NOISE) - top, 1)
        region = Rect(left / scale, top / scale, width / scale, height / scale)
    else:
        raise TypeError(f"snapshot() takes a Stage, a node or a Texture, not {subject!r}")
    with _borrowed_renderer() as renderer, renderer._device:
        renderer._fill_with(subject, region, width, height)
        pixels = read_now(renderer._device, (0, 0, width, height), None)
    return Image.frombuffer("RGBA", (width, height), pixels, "raw", "RGBA", 0, 1)


def bake(sheet: Sheet, density: float) -> Pixels:
    """What images.rasterise calls."""
    with _borrowed_renderer() as renderer:
        return renderer._bake(sheet, density)


@contextlib.contextmanager
def _borrowed_renderer() -> Iterator[Renderer]:
    refuse_after_fork()  # Before the lock, which a thread that the fork left behind may hold.
    with _lock:
        renderer = _shared_renderer()
        renderer._device.thread = threading.get_ident()  # Between uses it is current nowhere.
        yield renderer


@functools.cache
def _shared_renderer() -> Renderer:
    return Renderer.offscreen(1, 1)
