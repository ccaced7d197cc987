"""The stage: it takes the hero from place to place, and keeps what outlasts them."""

from collections import defaultdict
from functools import partial

import glengine as ge

from .. import ASSETS
from .files import Cell, Data, Kit, load_place, read
from .loading import LoadingScreen
from .place import Place

WIDTH, HEIGHT = 800, 600
HINT = "Click: walk    Right click: spell    M: music    Esc: leave"


class Game(ge.Stage):
    def __init__(self, first: str = "village") -> None:
        super().__init__(WIDTH, HEIGHT)
        self.kit = Kit()
        self.opened: dict[str, set[Cell]] = defaultdict(set)  # Each place's chests
        self.music = self.kit.sounds["tune"].play(volume=0.4, loop=True)
        self.input.tooltips.delay = 0.2
        self.on("key_down", self.press)
        self.on("quit", self.music.stop)

        # With nothing to show yet, the first place may as well be waited for.
        data = read(first)
        self.assets = ge.Loader(self, folder=ASSETS)
        load_place(self.assets, data)
        self.assets.wait()
        self.scenes.switch(self.make_place(data, data["start"], "s"))

    @property
    def place(self) -> Place:
        assert isinstance(self.scenes.current, Place), "the hero is between places"
        return self.scenes.current

    def make_place(self, data: Data, cell: list[int], facing: str) -> Place:
        self.background = data["background"]
        opened, (column, row) = self.opened[data["title"]], cell
        place = Place(data, self.assets, self.kit, opened, (column, row), facing)
        place.add(ge.Text(HINT, x=WIDTH / 2, y=HEIGHT - 16, anchor=0.5, font_size=14, outline=2))
        place.on("teleport", self.travel)
        return place

    def travel(self, teleport: Data) -> None:
        self.kit.sounds["teleport"].play()
        data = read(teleport["scene"])
        # The stage owns the loader, as the full picture may come long after this place has gone.
        self.assets.cancel()
        self.assets = ge.Loader(self, folder=ASSETS)
        self.screen = LoadingScreen(self.kit.cover, data["title"], self.assets)
        # Loading starts as the old place is cleared, so that memory holds one map at a time.
        self.place.on("exit", partial(load_place, self.assets, data))
        self.scenes.switch(
            partial(self.make_place, data, teleport["to"], teleport["facing"]),
            # `until=self.assets` would do too, but a quick disk would leave no time to see the bar.
            transition=ge.Cover(self.screen, until=self.screen.is_full, seconds=0.6),
        )

    def press(self, event: ge.Event) -> None:
        match event.key:
            case "escape":
                self.quit()
            case "m" if self.music.playing:
                self.music.pause()
            case "m":
                self.music.resume()
