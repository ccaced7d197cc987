"""Writes all that is generated in docs/, and the gallery's pictures of the demos."""

from glengine.demos.art.thumbnails import write_thumbnails

from . import DOCS, pictures, reference, tutorial

reference.write()
tutorial.write()
write_thumbnails()
pictures.write()
print(f"Wrote the reference, the tutorial's game and the pictures in {DOCS}")
