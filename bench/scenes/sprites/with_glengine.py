import glengine as ge
from bench.data import HEIGHT, WIDTH, Data, pairs, there_and_back
from bench.engines.base import Update
from bench.engines.with_glengine import Runner
from bench.scenes.loops import Hollow, keep_score, move_by_position, move_by_xy
from bench.scenes.sprites import CACHED_GROUP, SCORE_SIZE, SMALL_BATCH, depths


def still(engine: Runner, data: Data) -> None:
    engine.sprites(data)


def batch(engine: Runner, data: Data, interpolate: bool = True) -> Update:
    crowd = engine.stage.add(ge.SpriteBatch(engine.texture, data.size, interpolate=interpolate))
    crowd.positions[:] = data.positions
    steps = data.steps()

    def update(dt: float) -> None:
        crowd.positions += next(steps)

    return update


def batch_uninterpolated(engine: Runner, data: Data) -> Update:
    return batch(engine, data, interpolate=False)


def small_batches(engine: Runner, data: Data) -> Update:
    items, shape = Data(data.size * SMALL_BATCH), (data.size, SMALL_BATCH, 2)
    batches = [
        engine.stage.add(ge.SpriteBatch(engine.texture, SMALL_BATCH)) for _ in range(data.size)
    ]
    for each, positions in zip(batches, items.positions.reshape(shape), strict=True):
        each.positions = positions
    forward = next(items.steps()).reshape(shape)
    steps = there_and_back(list(forward), list(-forward))

    def update(dt: float) -> None:
        for each, step in zip(batches, next(steps), strict=True):
            each.positions += step

    return update


def objects(engine: Runner, data: Data) -> Update:
    return move_by_position(engine.sprites(data), data)


def objects_floor(engine: Runner, data: Data) -> Update:
    return move_by_position([Hollow() for _ in range(data.size)], data)


def objects_xy(engine: Runner, data: Data) -> Update:
    return move_by_xy(engine.sprites(data), data)


def flappy(engine: Runner, data: Data) -> Update:
    move = objects(engine, data)
    score = ge.Text("0", x=WIDTH / 2, y=HEIGHT / 2, font_size=SCORE_SIZE)
    return keep_score(move, engine.stage.add(score))


def churn(engine: Runner, data: Data) -> Update:
    stage, texture = engine.stage, engine.texture
    live, replacements = engine.sprites(data), data.replacement_lists()

    def update(dt: float) -> None:
        for index, (x, y) in next(replacements):
            live[index].remove()
            live[index] = stage.add(ge.Sprite(texture, x=x, y=y))

    return update


def ysort(engine: Runner, data: Data) -> Update:
    layer = engine.stage.add(ge.Container(sort="y"))
    return move_by_position(engine.sprites_at(data.positions, layer), data)


churn_sweep = churn


def zsort(engine: Runner, data: Data) -> Update:
    sprites = engine.sprites_at(data.positions, engine.stage.add(ge.Container(sort="z")))
    for sprite in sprites:
        sprite.z = sprite.y
    changes = depths(data)

    def update(dt: float) -> None:
        for sprite, z in zip(sprites, next(changes).tolist(), strict=False):
            sprite.z = z

    return update


def cached(engine: Runner, data: Data) -> None:
    engine.sprites_at(data.positions, engine.stage.add(ge.Container(cache=True)))


def cached_groups(engine: Runner, data: Data) -> Update:
    groups = [
        engine.stage.add(ge.Container(x=x, y=y, cache=True)) for x, y in pairs(data.positions)
    ]
    for group in groups:
        engine.sprites_at(Data(CACHED_GROUP).positions / 10, group)
    return move_by_position(groups, data)
