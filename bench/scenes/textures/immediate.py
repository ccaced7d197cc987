from bench.data import Data
from bench.engines.base import Update
from bench.engines.immediate import ImmediateEngine
from bench.scenes.textures import distinct_pictures


def distinct(engine: ImmediateEngine, data: Data) -> Update:
    # Neither library packs textures by itself, so on OpenGL each sprite is a draw call.
    pictures = [engine.picture(pixels) for pixels in distinct_pictures(data)]
    places, steps = engine.places(data.corners()), data.step_lists()

    def update(dt: float) -> None:
        engine.move(places, next(steps))
        engine.stamp(places, pictures)

    return update
