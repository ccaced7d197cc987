"""Reads the command line and runs what it asks for."""

import argparse
import importlib
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import glengine as ge
from glengine.cli.effect_viewer import EffectViewer
from glengine.cli.info import print_info
from glengine.cli.map_viewer import MAP_SUFFIXES, MapViewer
from glengine.cli.viewer import Viewer
from glengine.core import checks
from glengine.core.errors import NoDisplayError
from glengine.demos import DEMOS
from glengine.export.files import picture_format, save_picture

_VIEWER_POSE = 0.4  # Seconds: far enough in that an animation which starts small shows something.
_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    try:
        match options.command:
            case "demo":
                _demo(parser, options)
            case "view" if options.file.suffix.lower() in (".pex", ".plist"):
                smooth = not options.pixel_art
                emitter = ge.load_emitter(options.file, options.image, smooth=smooth, seed=0)
                _show(EffectViewer(emitter), options.file.stem, EffectViewer.pose, options)
            case "view" if options.file.suffix.lower() in MAP_SUFFIXES:
                if options.image:
                    parser.error("--image is not for maps, which name their own images")
                viewer = MapViewer(ge.load_map(options.file))
                _show(viewer, options.file.stem, lambda stage: None, options)
            case "view":
                atlas = ge.load_atlas(options.file, options.image, smooth=not options.pixel_art)
                _show(
                    Viewer(atlas),
                    options.file.stem,
                    lambda stage: stage.advance(_VIEWER_POSE),
                    options,
                )
            case "info":
                return 0 if print_info() else 1
            case _:
                parser.print_help()
    except ge.Error as error:
        print(f"glengine: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="glengine", description="A GPU 2D rendering engine.")
    parser.add_argument("--version", action="version", version=f"glengine {ge.__version__}")
    commands = parser.add_subparsers(dest="command")
    demo = commands.add_parser("demo", help="run a demo")
    demo.add_argument("name", nargs="?", choices=DEMOS, help="with none, a gallery of all")
    demo.add_argument("--count", type=_number(checks.whole, 1), help="bunnymark: how many bunnies")
    demo.add_argument("--objects", action="store_true", help="bunnymark: a Sprite for each")
    view = commands.add_parser(
        "view", help="show an XML atlas, a Tiled map, or a .pex or .plist particle effect"
    )
    view.add_argument("file", type=Path)
    view.add_argument("--image", type=Path, help="the picture, in place of the one the file names")
    view.add_argument("--pixel-art", action="store_true", help="do not smooth")
    for command in (demo, view):
        command.add_argument("--out", type=Path, metavar="FILE", help="write a picture; no window")
        command.add_argument(
            "--at", type=_number(checks.number, 0, 3600), metavar="SECONDS", help="its moment"
        )
        command.add_argument(
            "--scale", type=_number(checks.number, 0.01, 100), default=1, help="its pixel density"
        )
    commands.add_parser("info", help="name the driver, and say what is missing")
    return parser


def _number(check: Callable[..., float], *limits: float) -> Callable[[str], float]:
    def read(text: str) -> float:
        try:
            return check("it", float(text), *limits)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return read


def _demo(parser: argparse.ArgumentParser, options: argparse.Namespace) -> None:
    settings = {key: value for key in ("count", "objects") if (value := getattr(options, key))}
    if settings and options.name != "bunnymark":
        parser.error("--count and --objects are for the bunnymark demo")
    name = options.name or "gallery"
    demo = importlib.import_module(f"glengine.demos.{name}")
    _show(demo.build(**settings), name, demo.pose, options, getattr(demo, "run", None))


def _show(
    stage: ge.Stage,
    name: str,
    pose: Callable[[Any], None],
    options: argparse.Namespace,
    run: Callable[..., None] | None = None,
) -> None:
    """Run in a window, or write a picture if asked to or if there is no display."""
    path = options.out
    if path is None:
        try:
            (run or ge.run)(stage, title=f"{name} - glengine")
            return
        except (NoDisplayError, ImportError) as error:  # glfw's library may not load.
            print(f"No window, so here is a picture ({getattr(error, 'reason', error)}).")
            path = _unused_path(name)
    picture_format(path)
    if options.at is None:
        pose(stage)
    else:
        stage.advance(options.at)
    save_picture(ge.snapshot(stage, options.scale), path)
    print(f"Wrote {path.absolute()}")


def _unused_path(name: str) -> Path:
    path, number = Path(f"glengine-{name}.png"), 1
    while path.exists():
        number += 1
        path = Path(f"glengine-{name}-{number}.png")
    return path
