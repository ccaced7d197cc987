"""Reads the command line and runs what it asks for."""

import argparse
import contextlib
import importlib
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import glengine as ge
from glengine.cli.show import FPS, SECONDS, show
from glengine.core import checks
from glengine.demos import DEMOS
from glengine.export.limits import MAX_FPS, MAX_SECONDS
from glengine.images.atlas import MAX_PADDING
from glengine.images.pixels import MAX_SIDE

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    writes = getattr(options, "out", None) is not None
    if not writes and (getattr(options, "seconds", None) or getattr(options, "fps", None)):
        parser.error("--seconds and --fps are for a recording; name its file with --out")
    if writes and getattr(options, "stats", False):
        parser.error("--stats is for a window; leave out --out")
    try:
        return _run(parser, options)
    except ge.Error as error:
        print(f"glengine: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED


def _run(parser: argparse.ArgumentParser, options: argparse.Namespace) -> int:
    """Each command imports its own parts, which is most of what a short run costs."""
    match options.command:
        case "demo":
            # From the start, as a demo may begin its music while it is being built.
            with ge.mixer._silenced() if options.out else contextlib.nullcontext():
                _demo(parser, options)
        case "view":
            from glengine.cli.view import view

            view(parser, options)
        case "pack":
            from glengine.cli.pack import pack_folder

            pack_folder(options)
        case "info":
            from glengine.cli.info import print_info

            return 0 if print_info() else 1
        case _:
            parser.print_help()
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="glengine", description="A GPU 2D rendering engine.")
    parser.add_argument("--version", action="version", version=f"glengine {ge.__version__}")
    commands = parser.add_subparsers(dest="command")
    demo = commands.add_parser("demo", help="run a demo")
    demo.add_argument("name", nargs="?", choices=DEMOS, help="with none, a gallery of all")
    demo.add_argument("--count", type=_number(checks.whole, 1), help="bunnymark: how many bunnies")
    demo.add_argument("--objects", action="store_true", help="bunnymark: a Sprite for each")
    view = commands.add_parser("view", help="show an atlas, a Tiled map or a particle effect")
    view.add_argument("--animation", metavar="NAME", help="the one to show or write")
    view.add_argument("file", type=Path)
    view.add_argument("--image", type=Path, help="the picture, in place of the one the file names")
    view.add_argument("--pixel-art", action="store_true", help="do not smooth")
    for command in (demo, view):
        command.add_argument(
            "--out",
            type=Path,
            metavar="FILE",
            help="write a picture, or record a .mp4, .gif, .apng or %%04d.png; no window",
        )
        command.add_argument(
            "--at", type=_number(checks.number, 0, 3600), metavar="SECONDS", help="its moment"
        )
        command.add_argument(
            "--scale", type=_number(checks.number, 0.01, 100), default=1, help="its pixel density"
        )
        command.add_argument("--stats", action="store_true", help="show frame times and draw calls")
        seconds, fps = (_number(checks.number, 0.01, most) for most in (MAX_SECONDS, MAX_FPS))
        command.add_argument("--seconds", type=seconds, help=f"a recording's length ({SECONDS})")
        command.add_argument("--fps", type=fps, help=f"its frames a second ({FPS})")
    _add_pack(commands.add_parser("pack", help="pack a folder of pictures into an atlas"))
    commands.add_parser("info", help="name the driver, and say what is missing")
    return parser


def _add_pack(parser: argparse.ArgumentParser) -> None:
    add, margin = parser.add_argument, _number(checks.whole, 0, MAX_PADDING)
    side = _number(checks.whole, 1, MAX_SIDE)
    add("folder", type=Path, help="or an atlas file in any format, to pack it again")
    add("--out", type=Path, metavar="FILE", help=".json or .xml; by default FOLDER.json, here")
    add("--padding", type=margin, default=1, metavar="N", help="pixels between frames (1)")
    add("--extrude", type=margin, default=0, metavar="N", help="pixels of repeated edge (0)")
    add("--max-size", type=side, default=4096, metavar="N", help="a sheet's longest side (4096)")
    add("--no-trim", dest="trim", action="store_false", help="keep clear borders")
    fraction = _number(checks.number)
    add("--pivot", type=fraction, nargs=2, metavar=("X", "Y"), help="as fractions of each frame")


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
    show(demo.build(**settings), name, demo.pose, options, getattr(demo, "run", None))
