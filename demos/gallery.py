"""A card for each demo. A click opens one, as do the arrows and Enter, and Esc comes back."""

from __future__ import annotations

import importlib
import math
from pathlib import Path
from types import ModuleType

from PIL import Image, ImageEnhance, ImageFilter, ImageOps

import glengine as ge

from . import ASSETS, DEMOS

COLUMNS, MARGIN, HEADER, FOOTER = 3, 24, 92, 40
CARD_WIDTH, CARD_HEIGHT, PICTURE_HEIGHT, CORNER = 288, 252, 162, 10
ACCENT, DIM = "#ffc857", "#aab2d5"


def load(name: str) -> ModuleType:
    return importlib.import_module(f"glengine.demos.{name}")


def thumbnail_path(name: str) -> Path:
    return ASSETS / f"gallery_{name}.webp"


def draw_thumbnail(name: str) -> Image.Image:
    """The demo's pose, for a dense screen. A blurred copy fills the rest of the card's shape."""
    demo, size = load(name), (2 * CARD_WIDTH, 2 * PICTURE_HEIGHT)
    stage = demo.build()
    demo.pose(stage)
    picture = ge.snapshot(stage).convert("RGB")
    blurred = ImageOps.fit(picture, size).filter(ImageFilter.GaussianBlur(16))
    thumbnail = ImageEnhance.Brightness(blurred).enhance(0.7)
    whole = ImageOps.contain(picture, size, Image.Resampling.LANCZOS)
    thumbnail.paste(whole, ((size[0] - whole.width) // 2, (size[1] - whole.height) // 2))
    return thumbnail


class Card(ge.Container):
    def __init__(self, name: str, x: float, y: float) -> None:
        super().__init__(x=x, y=y, hover_cursor="hand")
        self.name = name
        left, top = -CARD_WIDTH / 2, -CARD_HEIGHT / 2
        # Posing a demo can take a second, so the pictures are stored with the other art.
        path = thumbnail_path(name)
        picture = ge.Texture(path if path.exists() else draw_thumbnail(name))

        face = ge.Canvas(CARD_WIDTH, CARD_HEIGHT)
        face.round_rect(0, 0, CARD_WIDTH, CARD_HEIGHT, CORNER)
        face.clip()
        face.fill_style = "#232846"
        face.fill_rect(0, 0, CARD_WIDTH, CARD_HEIGHT)
        face.draw_image(picture, 0, 0, CARD_WIDTH, PICTURE_HEIGHT)
        ring = ge.Canvas(CARD_WIDTH + 6, CARD_HEIGHT + 6)
        ring.round_rect(0, 0, CARD_WIDTH + 6, CARD_HEIGHT + 6, CORNER + 3)
        ring.fill_style = ACCENT
        ring.fill()
        self.ring = self.add(ge.Sprite(ring, visible=False))
        self.add(ge.Sprite(face))

        summary = (load(name).__doc__ or "").partition("\n")[0]
        words = self.add(ge.Container(x=left + 12, y=top + PICTURE_HEIGHT + 6))
        words.add(ge.Text(name, font_size=19, weight=700))
        words.add(ge.Text(summary, y=28, font_size=12, color=DIM, wrap=CARD_WIDTH - 24))


class Gallery(ge.Stage):
    """Sends "open", with the name of a demo."""

    events = ("open",)

    def __init__(self) -> None:
        across, down = CARD_WIDTH + MARGIN, CARD_HEIGHT + MARGIN
        rows = math.ceil(len(DEMOS) / COLUMNS)
        width, height = COLUMNS * across + MARGIN, HEADER + rows * down - MARGIN + FOOTER
        super().__init__(width, height, background="#12152a")
        self.add(ge.Text("glengine", x=MARGIN, y=18, font_size=38, weight=800, color=ACCENT))
        self.add(ge.Text("demos", x=MARGIN + 184, y=18, font_size=38, weight=300, color=DIM))
        hint = "Click, or arrows and Enter: open a demo    Esc: come back, or quit"
        self.add(
            ge.Text(hint, x=width / 2, y=height - FOOTER / 2, anchor=0.5, font_size=13, color=DIM)
        )
        self.cards = []
        for index, name in enumerate(DEMOS):
            row, column = divmod(index, COLUMNS)
            x, y = MARGIN + column * across + CARD_WIDTH / 2, HEADER + row * down + CARD_HEIGHT / 2
            self.cards.append(self.add_card(Card(name, x, y)))
        self.select(self.cards[0])
        self.on("key_down", self.press)

    def add_card(self, card: Card) -> Card:
        card.on("pointer_move", lambda event: self.select(card))
        card.on("click", lambda event: self.emit("open", card.name))
        return self.add(card)

    def select(self, chosen: Card) -> None:
        self.selected = chosen
        for card in self.cards:
            card.ring.visible = card is chosen

    def press(self, event: ge.Event) -> None:
        moves = {"left": -1, "right": 1, "up": -COLUMNS, "down": COLUMNS}
        if event.key in moves:
            index = self.cards.index(self.selected) + moves[event.key]
            if index >= 0:
                self.select(self.cards[min(index, len(self.cards) - 1)])
        elif event.key in ("enter", "kp_enter", "space"):
            self.emit("open", self.selected.name)
        elif event.key == "escape":
            self.quit()


def build() -> Gallery:
    return Gallery()


def pose(stage: Gallery) -> None:
    """It is still."""


def run(stage: Gallery, title: str) -> None:
    """Show the gallery, and the demos that it opens, in one window."""
    window = ge.Window(stage, title)

    def come_back() -> None:
        ge.mixer.stop(fade=0.2)
        window.stage, window.title = stage, title

    @stage.on("open")
    def open_demo(name: str) -> None:
        demo = load(name).build()
        demo.show_stats = stage.show_stats
        # This listener comes before the window's, which has left the demo by its turn.
        demo.on("quit", come_back)
        window.stage, window.title = demo, f"{name} - glengine (Esc: back to the gallery)"

    window.run()
