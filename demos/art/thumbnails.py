"""The gallery's pictures of the demos. They show the other art, so they are drawn last."""

from .. import DEMOS
from ..gallery import draw_thumbnail, thumbnail_path


def write_thumbnails() -> None:
    for name in DEMOS:
        draw_thumbnail(name).save(thumbnail_path(name), quality=88, method=6)


if __name__ == "__main__":
    write_thumbnails()
