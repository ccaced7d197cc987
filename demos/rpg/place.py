"""One scene: the ground, all that stands on it, and what a click there does."""

import math
from functools import partial

import glengine as ge

from .files import Cell, Data, Kit, make_grid
from .hero import Hero

SEE_THROUGH = 0.35  # The alpha of scenery that hides the hero
BODY = (0, -58), (-12, -38), (12, -38), (0, -20)  # Hat, cheeks and belt, from the feet
SPELL_LANDS, SPELL_REACH = 4, 60  # A frame of its clip, and a distance


class Place(ge.Scene):
    """Sends "teleport", with its entry in the data file, when the hero steps on one."""

    events = (*ge.Scene.events, "teleport")

    def __init__(
        self, data: Data, assets: ge.Loader, kit: Kit, opened: set[Cell], cell: Cell, facing: str
    ) -> None:
        super().__init__()
        self.title, self.kit, self.opened = data["title"], kit, opened
        self.grid = make_grid(data)
        self.teleports = {tuple(entry["cell"]): entry for entry in data["teleports"]}
        for column, row in self.teleports:
            self.grid.costs[row, column] = 20  # So that a path to elsewhere goes round it.

        self.camera = self.add(ge.Camera(bounds=(0, 0, *data["size"])))
        self.ground = self.camera.add(ge.Sprite(assets["ground"], anchor=0))
        self.marks = self.camera.add(ge.Container())
        # All are anchored at their feet, so whatever is lower on the screen is in front.
        self.things = self.camera.add(ge.Container(sort="y", hit_area="pixels"))
        frames = assets["scenery"].frames
        self.scenery: set[ge.Node] = {
            self.put(ge.Sprite(frames[entry["frame"]]), entry["cell"]) for entry in data["scenery"]
        }
        self.actors = [self.add_actor(entry) for entry in data["animations"]]
        self.hero = self.things.add(Hero(kit.actors, self.grid, cell, facing))
        self.camera.follow(self.hero, smoothing=0.25, offset=(0, -40))
        # Beside the camera and not in it, so it stays put.
        self.add(ge.Text(self.title, x=18, y=12, font_size=24, weight=700, outline=2.5))

        self.faded: set[ge.Node] = set()
        self.errand: ge.MovieClip | None = None  # The actor that the hero is walking to
        self.every(0.1, self.reveal_hero)
        self.on("pointer_down", self.press)
        self.hero.on("step", self.step_on)
        self.hero.on("arrive", self.arrive)

    def put(self, node: ge.Node, cell: Cell) -> ge.Node:
        node.position = self.grid.to_world(*cell)
        return self.things.add(node)

    def cell_of(self, node: ge.Node) -> Cell:
        return self.grid.to_cell(*node.position)

    def add_actor(self, entry: Data) -> ge.MovieClip:
        """The portal and the characters loop. A chest waits, plays once, and rests open."""
        actor = ge.MovieClip(self.kit.actors, entry["name"])
        actor.tooltip, actor.hover_cursor = entry["tooltip"], "hand"
        actor.on("pointer_down", partial(self.press_actor, actor))
        if entry["name"] == "chest":
            actor.goto_and_stop(actor.frame_count - 1 if tuple(entry["cell"]) in self.opened else 0)
        self.put(actor, entry["cell"])
        return actor

    def press(self, event: ge.Event) -> None:
        x, y = self.camera.to_world(event.x, event.y)
        if event.button == "left":
            self.send_hero(self.grid.to_cell(x, y))
        elif event.button == "right":
            self.cast(x, y)

    def press_actor(self, actor: ge.MovieClip, event: ge.Event) -> None:
        if event.button == "left":
            event.stop()  # Or `press` would hear it too, and aim for the ground behind the actor.
            self.send_hero(self.cell_of(actor), errand=actor)

    def send_hero(self, goal: Cell, errand: ge.MovieClip | None = None) -> None:
        self.errand = errand
        end = self.hero.walk_to(goal)
        self.marks.add(ge.MovieClip(self.kit.actors, "marker", position=self.grid.to_world(*end)))

    def step_on(self, cell: Cell) -> None:
        if cell in self.teleports:
            self.emit("teleport", self.teleports[cell])

    def arrive(self) -> None:
        if self.errand is None:
            return
        cell = self.cell_of(self.errand)
        self.hero.face(cell)
        if self.errand.animation_name == "chest" and cell not in self.opened:
            self.opened.add(cell)
            self.errand.play()
            self.kit.sounds["chest"].play()

    def cast(self, x: float, y: float) -> None:
        """The spell's mode is "remove", so nothing here has to clear it away."""
        self.hero.face(self.grid.to_cell(x, y))
        self.kit.sounds["spell"].play()
        spell = self.things.add(ge.MovieClip(self.kit.actors, "spell", x=x, y=y))

        @spell.on("frame")
        def land(frame: int) -> None:
            if frame == SPELL_LANDS:
                self.camera.shake(4, 0.25)
                for actor in self.actors:
                    if math.dist(actor.position, (x, y)) < SPELL_REACH:
                        actor.scale = 1.3, 0.7
                        actor.tween(0.7, "out_elastic", scale=1)

    def reveal_hero(self) -> None:
        """Fade the scenery whose own pixels, and not just its box, are in front of the hero."""
        hiding = {
            node
            for point in BODY
            for node in self.things.hit_test_all(*self.hero.to_global(*point))
            if node in self.scenery and node.y > self.hero.y
        }
        for node in hiding ^ self.faded:
            node.tween(0.2, alpha=SEE_THROUGH if node in hiding else 1)
        self.faded = hiding
