"""Opens a file in the viewer for its kind."""

import argparse
import functools
import pkgutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import glengine as ge
from glengine.cli.parts import entries_of
from glengine.cli.sheets_out import contact_sheet, write_animation
from glengine.cli.show import is_recording, show
from glengine.cli.watch import Watch
from glengine.core.errors import describe_unknown
from glengine.export.files import ANIMATED_SUFFIXES
from glengine.export.numbered import is_numbered
from glengine.formats.asset_kinds import kind_of

_VIEWERS = {  # By name, so that only the one in use is imported.
    "atlas": "glengine.cli.viewer:Viewer",
    "map": "glengine.cli.map_viewer:MapViewer",
    "emitter": "glengine.cli.effect_viewer:EffectViewer",
}


def view(parser: argparse.ArgumentParser, options: argparse.Namespace) -> None:
    file: Path = options.file
    kind, smooth = _kind(file), not options.pixel_art
    if options.image and kind == "map":
        parser.error("--image is not for maps, which name their own images")
    if options.animation is not None and kind in ("map", "emitter"):
        parser.error("--animation is for atlases")
    loaders: dict[str, Callable[[], Any]] = {
        "map": lambda: ge.load_map(file),
        "emitter": lambda: ge.load_emitter(file, options.image, smooth=smooth, seed=0),
    }
    as_atlas = functools.partial(
        ge.load_atlas, file, options.image, smooth=None if smooth else False
    )
    watch = Watch(file, loaders.get(kind, as_atlas))
    if options.out is not None and watch.reads(options.out):
        raise ge.AssetError(f"{options.out}: is what is being viewed. Choose another name.")
    chosen = None
    if isinstance(watch.asset, ge.Atlas):
        chosen = _chosen(watch.asset, options.animation)
        if options.out is not None and options.at is None and not _films_the_viewer(options):
            _export(watch.asset, chosen, options)
            return
    stage = pkgutil.resolve_name(_VIEWERS.get(kind, _VIEWERS["atlas"]))(watch.asset)
    if chosen is not None:
        stage.choose(stage.row_of(chosen))
    if options.out is None:
        watch.attach(stage, stage.show)
    show(stage, file.stem, type(stage).pose, options)


def _kind(file: Path) -> str:
    try:
        return kind_of(file)
    except ValueError:  # An atlas may have any name, such as hero.atlas.txt.
        return "atlas"


def _films_the_viewer(options: argparse.Namespace) -> bool:
    """Not an animated picture with no length or rate, which is one cycle of one animation."""
    one_cycle = options.out.suffix.lower() in ANIMATED_SUFFIXES and not is_numbered(options.out)
    return bool(options.seconds or options.fps) or (is_recording(options) and not one_cycle)


def _chosen(atlas: ge.Atlas, name: str | None) -> str | None:
    if name is not None and name not in (entries := dict(entries_of(atlas))):
        raise ge.Error(describe_unknown("animation", name, entries))
    return name


def _export(atlas: ge.Atlas, chosen: str | None, options: argparse.Namespace) -> None:
    entries = [entry for entry in entries_of(atlas) if chosen in (None, entry[0])]
    if options.out.suffix.lower() in ANIMATED_SUFFIXES:
        name, animation = entries[0]
        write_animation(animation, options.scale, options.out)
        others = " --animation chooses another." if len(entries) > 1 else ""
        print(f"Wrote {options.out.absolute()}, of {name!r}.{others}")
    else:
        names = {frame: name for name, frame in atlas.frames.items()}
        show(contact_sheet(entries, names), options.file.stem, lambda stage: None, options)
