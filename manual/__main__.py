"""Writes all that is generated in docs/, and the gallery's pictures of the demos."""

import subprocess
import sys

from glengine.demos.art.thumbnails import write_thumbnails

from . import DOCS, ROOT, pictures, reference, tutorial

reference.write()
tutorial.write()
write_thumbnails()
pictures.write()
report = [sys.executable, "-m", "bench", "--report", "--json", str(DOCS / "figures.json")]
subprocess.run(report, cwd=ROOT, stdout=subprocess.DEVNULL, check=True)
print(f"Wrote the reference, the tutorial's game, the figures and the pictures in {DOCS}")
