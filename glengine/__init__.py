"""A GPU 2D rendering engine: in a window, embedded in another program, or offscreen.

Importing it makes no context, thread or window.

PYTEST_DONT_REWRITE: pytest would otherwise recompile a package that ships a plugin.
"""

import importlib
from typing import TYPE_CHECKING, Any

from glengine.core.circle import Circle
from glengine.core.color import Color
from glengine.core.compositing import BLEND_NAMES as BLEND_MODES
from glengine.core.errors import AssetError, Error, GraphicsError
from glengine.core.events import Handle
from glengine.core.rect import Rect
from glengine.display.container import Container
from glengine.display.emitter import Emitter
from glengine.display.event import Event
from glengine.display.feeds import InputRecording
from glengine.display.gamepad import Gamepad
from glengine.display.input import Input
from glengine.display.movie_clip import MovieClip
from glengine.display.node import Node
from glengine.display.scene import Scene
from glengine.display.sprite import Sprite
from glengine.display.sprite_batch import SpriteBatch
from glengine.display.stage import Stage
from glengine.display.transitions import Cover, CrossFade, Fade, Slide, Transition, Wipe
from glengine.images.animation import Animation
from glengine.images.atlas import Atlas
from glengine.images.slices import Slice
from glengine.images.texture import Texture
from glengine.timing.easing import EASINGS
from glengine.timing.futures import Cancelled, Future
from glengine.timing.routines import Routine, wait_all, wait_any, wait_until
from glengine.timing.tweens import Tween

if TYPE_CHECKING:
    from glengine.audio.mixer import Mixer, mixer
    from glengine.audio.sound import Sound
    from glengine.audio.voice import Voice
    from glengine.canvas.canvas import Canvas
    from glengine.canvas.paints import Gradient, Pattern
    from glengine.canvas.path2d import Path2D
    from glengine.display.camera import Camera
    from glengine.display.nine_slice import NineSlice
    from glengine.display.overlap import overlapping, overlaps
    from glengine.display.parallax import Parallax
    from glengine.display.text import Text
    from glengine.display.tiling_sprite import TilingSprite
    from glengine.export.film import frames
    from glengine.export.record import record
    from glengine.export.snapshot import snapshot
    from glengine.filters.base import Filter
    from glengine.filters.colors import ColorMatrix
    from glengine.filters.shaders import Displacement, Pixelate, ShaderFilter
    from glengine.filters.spreading import Bloom, Blur, DropShadow, Glow, Outline
    from glengine.formats.atlases import load_atlas, save_atlas
    from glengine.formats.emitters import load_emitter
    from glengine.formats.fonts import load_font
    from glengine.formats.input_file import load_input, save_input
    from glengine.formats.loader import Loader
    from glengine.formats.maps import load_map
    from glengine.hosts.window import Window, run
    from glengine.maps.grid import Grid
    from glengine.maps.objects import MapLayer, MapObject
    from glengine.maps.tile_layer import TileLayer
    from glengine.maps.tile_map import TileMap
    from glengine.maps.tiles import Tile
    from glengine.render.renderer import Renderer
    from glengine.text.font import Font

__version__ = "0.1.0"

__all__ = [
    "BLEND_MODES",
    "EASINGS",
    "Animation",
    "AssetError",
    "Atlas",
    "Bloom",
    "Blur",
    "Camera",
    "Cancelled",
    "Canvas",
    "Circle",
    "Color",
    "ColorMatrix",
    "Container",
    "Cover",
    "CrossFade",
    "Displacement",
    "DropShadow",
    "Emitter",
    "Error",
    "Event",
    "Fade",
    "Filter",
    "Font",
    "Future",
    "Gamepad",
    "Glow",
    "Gradient",
    "GraphicsError",
    "Grid",
    "Handle",
    "Input",
    "InputRecording",
    "Loader",
    "MapLayer",
    "MapObject",
    "Mixer",
    "MovieClip",
    "NineSlice",
    "Node",
    "Outline",
    "Parallax",
    "Path2D",
    "Pattern",
    "Pixelate",
    "Rect",
    "Renderer",
    "Routine",
    "Scene",
    "ShaderFilter",
    "Slice",
    "Slide",
    "Sound",
    "Sprite",
    "SpriteBatch",
    "Stage",
    "Text",
    "Texture",
    "Tile",
    "TileLayer",
    "TileMap",
    "TilingSprite",
    "Transition",
    "Tween",
    "Voice",
    "Window",
    "Wipe",
    "frames",
    "load_atlas",
    "load_emitter",
    "load_font",
    "load_input",
    "load_map",
    "mixer",
    "overlapping",
    "overlaps",
    "record",
    "run",
    "save_atlas",
    "save_input",
    "snapshot",
    "wait_all",
    "wait_any",
    "wait_until",
]

# Most programs need few of these, and a short one spends most of its life importing.
_LOADED_ON_USE = {
    "Bloom": "glengine.filters.spreading",
    "Blur": "glengine.filters.spreading",
    "Camera": "glengine.display.camera",
    "Canvas": "glengine.canvas.canvas",
    "ColorMatrix": "glengine.filters.colors",
    "Displacement": "glengine.filters.shaders",
    "DropShadow": "glengine.filters.spreading",
    "Filter": "glengine.filters.base",
    "Font": "glengine.text.font",
    "Glow": "glengine.filters.spreading",
    "Gradient": "glengine.canvas.paints",
    "Grid": "glengine.maps.grid",
    "Loader": "glengine.formats.loader",
    "MapLayer": "glengine.maps.objects",
    "MapObject": "glengine.maps.objects",
    "Mixer": "glengine.audio.mixer",
    "NineSlice": "glengine.display.nine_slice",
    "Outline": "glengine.filters.spreading",
    "Parallax": "glengine.display.parallax",
    "Path2D": "glengine.canvas.path2d",
    "Pattern": "glengine.canvas.paints",
    "Pixelate": "glengine.filters.shaders",
    "Renderer": "glengine.render.renderer",
    "ShaderFilter": "glengine.filters.shaders",
    "Sound": "glengine.audio.sound",
    "Text": "glengine.display.text",
    "Tile": "glengine.maps.tiles",
    "TileLayer": "glengine.maps.tile_layer",
    "TileMap": "glengine.maps.tile_map",
    "TilingSprite": "glengine.display.tiling_sprite",
    "Voice": "glengine.audio.voice",
    "Window": "glengine.hosts.window",
    "frames": "glengine.export.film",
    "load_atlas": "glengine.formats.atlases",
    "load_emitter": "glengine.formats.emitters",
    "load_font": "glengine.formats.fonts",
    "load_input": "glengine.formats.input_file",
    "load_map": "glengine.formats.maps",
    "mixer": "glengine.audio.mixer",
    "overlapping": "glengine.display.overlap",
    "overlaps": "glengine.display.overlap",
    "record": "glengine.export.record",
    "run": "glengine.hosts.window",
    "save_atlas": "glengine.formats.atlases",
    "save_input": "glengine.formats.input_file",
    "snapshot": "glengine.export.snapshot",
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # Or a type checker would accept any name.

    def __getattr__(name: str) -> Any:
        if name not in _LOADED_ON_USE:
            raise AttributeError(f"module 'glengine' has no attribute {name!r}")
        value = globals()[name] = getattr(importlib.import_module(_LOADED_ON_USE[name]), name)
        return value
