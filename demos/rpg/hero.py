"""The hero, who walks from cell to cell and faces eight ways."""

import math

import glengine as ge

from .files import Cell

SPEED = 4.5  # Cells a second
# On the screen, clockwise from the way that the columns run.
FACINGS = "se", "s", "sw", "w", "nw", "n", "ne", "e"


class Hero(ge.MovieClip):
    """Sends "step" with each cell that it reaches, and "arrive" at the end of a walk."""

    events = (*ge.MovieClip.events, "step", "arrive")

    def __init__(self, actors: ge.Atlas, grid: ge.Grid, cell: Cell, facing: str) -> None:
        super().__init__(actors, f"hero_idle_{facing}", position=grid.to_world(*cell))
        self.grid, self.facing = grid, facing
        self.cell = cell  # Where it stands, or is stepping into
        self.path: list[Cell] = []
        self.walking = False

    def walk_to(self, goal: Cell) -> Cell:
        """Set off, and return where the walk will end: as near to `goal` as there is a way."""
        # A walk under way finishes its step and then takes the new path, so it cuts no corner.
        self.path = self.grid.find_path(self.cell, goal)
        end = self.path[-1] if self.path else self.cell
        if not self.walking:
            self.start_coroutine(self.walk())
        return end

    async def walk(self) -> None:
        self.walking = True
        while self.path:
            cell = self.path.pop(0)
            seconds = math.dist(self.cell, cell) / SPEED
            self.face(cell)
            self.cell = cell
            await self.tween(seconds, position=self.grid.to_world(*cell))
            self.emit("step", cell)
        self.walking = False
        self.show_pose()
        self.emit("arrive")

    def face(self, cell: Cell) -> None:
        if cell != self.cell:
            angle = math.atan2(cell[1] - self.cell[1], cell[0] - self.cell[0])
            self.facing = FACINGS[round(math.degrees(angle) / 45) % 8]
        self.show_pose()

    def show_pose(self) -> None:
        self.play(f"hero_{'walk' if self.walking else 'idle'}_{self.facing}")
