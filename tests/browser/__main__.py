"""Store Chromium's picture of each named scene, or of every scene."""

import argparse

from . import PICTURES
from .chromium import browser_pictures
from .scenes import SCENES

parser = argparse.ArgumentParser("python -m tests.browser", description=__doc__)
parser.add_argument("scenes", nargs="*", metavar="SCENE")
names = parser.parse_args().scenes or list(SCENES)
if unknown := [name for name in names if name not in SCENES]:
    parser.error(f"no such scene: {', '.join(unknown)}")
for name, picture in browser_pictures({name: SCENES[name] for name in names}).items():
    picture.save(PICTURES / f"{name}.png", optimize=True)
print(f"Stored {len(names)} pictures in {PICTURES}")
