import numpy as np
import raylib as rl

from bench.data import SIDE, Data, pairs
from bench.engines.base import Update
from bench.engines.with_raylib import WHITE, WHOLE, Runner, struct, structs
from bench.scenes.textures import BORDER, RIBBON, panel_widths, video, video_corner, video_frames


def stream(engine: Runner, data: Data, translucent: bool = False) -> Update:
    texture, frames = engine.picture(video_frames(data)[0]), video(data, translucent)
    corner = video_corner(data)

    def update(dt: float) -> None:
        rl.UpdateTexture(texture, structs("Color", next(frames), np.uint8))
        engine.blit(texture, *corner)

    return update


def stream_translucent(engine: Runner, data: Data) -> Update:
    return stream(engine, data, translucent=True)


def panels(engine: Runner, data: Data) -> Update:
    boxes = [struct("Rectangle", x, y, SIDE, SIDE) for x, y in pairs(data.positions)]
    patch = struct("NPatchInfo", WHOLE, *[BORDER] * 4, rl.NPATCH_NINE_PATCH)
    disc, origin, widths = engine.pictures[0], engine.place(0, 0), panel_widths(data)

    def update(dt: float) -> None:
        for box, box.width in zip(boxes, next(widths), strict=True):
            rl.DrawTextureNPatch(disc, patch, box, origin, 0, WHITE)

    return update


def ribbons(engine: Runner, data: Data) -> Update:
    # A texture of its own repeats by default.
    places = engine.places(data.positions)
    parts = [struct("Rectangle", 0, 0, *RIBBON) for _ in places]

    def update(dt: float) -> None:
        for part in parts:
            part.x += 1
        engine.stamp_parts(engine.pictures[0], parts, places)

    return update
