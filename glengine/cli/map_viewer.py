"""Shows a Tiled map, with the outlines of its objects."""

import math

import numpy as np

import glengine as ge
from glengine.cli.parts import BACKGROUND, FONT_SIZE, GAP

WIDTH, HEIGHT, FOOTER = 1100, 720, 28
_FIRST_TILES = 250_000  # A larger map opens on its middle.
_MOST_OUTLINED = 2000
_PAN_SPEED, _ZOOM_STEP, _MOST_ZOOM = 600, 1.2, 32
_ROUND = np.exp(np.linspace(0, math.tau, 32, endpoint=False) * 1j)


class MapViewer(ge.Stage):
    def __init__(self, level: ge.TileMap) -> None:
        super().__init__(WIDTH, HEIGHT + FOOTER)
        self.camera = self.add(ge.Camera(viewport=(0, 0, WIDTH, HEIGHT)))
        self.level = level
        box = level.bounds
        if not (box.width and box.height):
            box = level.area
        fit = min(WIDTH / box.width, HEIGHT / box.height)
        fit *= max(math.sqrt(level.grid.columns * level.grid.rows / _FIRST_TILES), 1)
        self.least_zoom = max(min(fit / 2, 1), 1e-6)
        self.camera.position = box.center
        self.ink = ge.Texture(np.full((1, 1, 3), (255, 224, 102), np.uint8), pivot=(0, 0.5))
        self.outlines = self.camera.add(ge.Container())
        self.set_zoom(math.floor(fit) or fit)
        self.add(ge.Sprite(self.ink, y=HEIGHT, anchor=0, scale=(WIDTH, FOOTER), tint="black"))
        self.footer = self.add(ge.Text(x=GAP, y=HEIGHT + 5, font_size=FONT_SIZE))
        self.show(level)
        self.on("key_down", self.press)
        self.on("wheel", self.scroll)
        self.on_update(self.pan)

    def show(self, level: ge.TileMap) -> None:
        """Change to a newer map, and keep the view."""
        self.camera.clear()
        self.outlines.clear()
        self.level, self.background = self.camera.add(level), level.background or BACKGROUND
        self.camera.add(self.outlines)
        for each in level.objects[:_MOST_OUTLINED]:
            if each.node is None and each.visible:
                self.outline(each)
        self.set_zoom(self.camera.zoom)
        grid = level.grid
        keys = "Arrows: pan    Wheel: zoom    O: outlines    Space: pause    Esc: quit"
        summary = f"{grid.columns}x{grid.rows} {grid.orientation}, {len(level.objects)} objects"
        self.footer.text = f"{summary}        {keys}"

    def pose(self) -> None:
        """A map is ready for its picture at once."""

    def outline(self, shape: ge.MapObject) -> None:
        points = [complex(*point) for point in shape.points]
        if shape.shape == "ellipse":
            across, down = (points[1] - points[0]) / 2, (points[3] - points[0]) / 2
            points = list(points[0] + across * (1 + _ROUND.real) + down * (1 + _ROUND.imag))
        elif len(set(points)) == 1:
            points = list(points[0] + _ROUND[::8] * self.level.grid.cell_size[1] / 4)
        ends = points[1:] if shape.shape == "polyline" else points[1:] + points[:1]
        for start, end in zip(points, ends, strict=False):
            line = self.outlines.add(ge.Sprite(self.ink, x=start.real, y=start.imag))
            line.scale_x, line.rotation = abs(end - start), float(np.angle(end - start, deg=True))

    def set_zoom(self, zoom: float) -> None:
        self.camera.zoom = min(max(zoom, self.least_zoom), _MOST_ZOOM)
        for line in self.outlines.children:
            line.scale_y = 1.5 / self.camera.zoom

    def scroll(self, event: ge.Event) -> None:
        x, y = self.camera.to_world(event.x, event.y)
        self.set_zoom(self.camera.zoom * _ZOOM_STEP ** min(max(-event.wheel_y, -5), 5))
        now_x, now_y = self.camera.to_world(event.x, event.y)
        self.camera.teleport(self.camera.x + x - now_x, self.camera.y + y - now_y)

    def pan(self, dt: float) -> None:
        is_down, step = self.input.is_down, _PAN_SPEED * dt / self.camera.zoom
        self.camera.x += (is_down("right") - is_down("left")) * step
        self.camera.y += (is_down("down") - is_down("up")) * step

    def press(self, event: ge.Event) -> None:
        match event.key:
            case "o":
                self.outlines.visible = not self.outlines.visible
            case "space":
                self.paused = not self.paused
            case "escape":
                self.quit()
