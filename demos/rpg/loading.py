"""The picture that covers a journey, with the name and map of its end and a progress bar."""

import glengine as ge

BAR = ge.Rect(300, 558, 340, 12)
RADIUS = 6


def pill(color: str) -> ge.NineSlice:
    """A bar whose ends stay round at any length."""
    canvas = ge.Canvas(4 * RADIUS, 2 * RADIUS)
    canvas.fill_style = color
    canvas.round_rect(0, 0, canvas.width, canvas.height, RADIUS)
    canvas.fill()
    ends = RADIUS, 0, RADIUS, 0
    return ge.NineSlice(canvas, ends, BAR.width, BAR.height, anchor=0, x=BAR.x, y=BAR.y)


class LoadingScreen(ge.Container):
    def __init__(self, picture: ge.Texture, title: str, assets: ge.Loader) -> None:
        super().__init__()
        self.add(ge.Sprite(picture, anchor=0))
        self.add(ge.Text(title, x=BAR.x, y=512, font_size=28, weight=700, outline=2))
        self.add(pill("rgba(255, 255, 255, 0.2)"))
        self.bar = self.add(pill("#7fe3ff"))
        self.bar.width = 2 * RADIUS
        assets.on("item", self.show_thumbnail)
        assets.on("progress", self.show_progress)

    def show_thumbnail(self, name: str, asset: ge.Texture) -> None:
        if name == "thumbnail":
            self.add(ge.Sprite(asset, x=220, y=546, width=120, height=80))

    def show_progress(self, share: float) -> None:
        self.bar.tween(0.4, "out_quad", width=BAR.width * share)

    def is_full(self) -> bool:
        return self.bar.width == BAR.width
