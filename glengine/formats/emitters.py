"""The entry point for particle files."""

from pathlib import Path
from typing import Unpack

from glengine.display.emitter import Emitter, EmitterOptions
from glengine.images.pixels import ImageSource, PathLike
from glengine.images.texture import Texture, as_texture


def load_emitter(
    path: PathLike,
    image: Texture | ImageSource | None = None,
    *,
    smooth: bool | None = None,
    **options: Unpack[EmitterOptions],
) -> Emitter:
    """Read a Particle Designer .pex or .plist file, and make an emitter of it.

    `image` stands in for the picture that the file names or holds. The other keywords are those
    of `Emitter`, and override the file. A file that cannot be used raises AssetError.
    """
    from glengine.formats.particle_designer import emitter_options
    from glengine.formats.particle_file import ParticleFile

    file = ParticleFile(Path(path))
    from_file = emitter_options(file)
    if "burst" in options:
        from_file["rate"] = 0
    texture = as_texture(file.picture() if image is None else image, smooth)
    return Emitter(texture, **(from_file | options))
