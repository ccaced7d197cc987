from bench.data import Data
from bench.engines.with_raylib import Runner
from bench.scenes.output import Command, first_picture_command


def first_png(engine: Runner, data: Data) -> Command:
    return first_picture_command("raylib")
