"""A container that holds the world and chooses the part of it to show."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Unpack

from glengine.core import checks
from glengine.core.affine import Affine
from glengine.core.rect import Rect
from glengine.display.attributes import NodeOptions, PairLike, Sort, write_row
from glengine.display.camera_motion import Chase, Lens, Shake
from glengine.display.draw_list import viewers_of
from glengine.display.effects import is_within
from glengine.display.node import Node
from glengine.display.sight import Sight, position_in_row
from glengine.display.steered import Steered, wished
from glengine.timing.tasks import LateUpdate

if TYPE_CHECKING:
    from glengine.display.stage import Stage

LEAST_ZOOM, MOST_ZOOM = 1e-6, 1e6
_NOWHERE = Rect(0, 0, 0, 0)


class Camera(Steered):
    """Shows its children with the world point (x, y) in the middle of the stage.

        camera = stage.add(Camera(zoom=2, bounds=level.area))
        hero = camera.add(Sprite(texture))
        camera.follow(hero, smoothing=0.15)

    Until it is moved, it looks at the middle of the stage, so that world and stage agree. It
    follows after the step's other updates, and between steps keeps to the target as drawn.
    """

    rotation = wished("rotation", "Degrees clockwise. The world seems to turn the other way.")

    def __init__(
        self,
        sort: Sort = None,
        *,
        x: float | None = None,
        y: float | None = None,
        zoom: float = 1.0,
        bounds: Sequence[float] | None = None,
        viewport: Sequence[float] | None = None,
        pixel_snap: bool = False,
        **options: Unpack[NodeOptions],
    ) -> None:
        super().__init__(sort)
        self.pixel_snap = bool(pixel_snap)
        """True keeps the world, and each parallax layer, on whole pixels of the real target."""
        self.__bounds = _rect_or_none("bounds", bounds)
        self.__viewport = _rect_or_none("viewport", viewport)
        self.__unset = {"x", "y"}
        self.__target: Node | None = None
        self.__chase = Chase(0, (0, 0), 0j)
        self.__target_was: complex | None = None
        self.__step_began: tuple[complex, complex] | None = None  # The centre and the target.
        self.__shakes: list[Shake] = []
        self.__shakes_begun = 0
        self.__shaken = 0j
        self.__stage_rect = _NOWHERE
        self.__lens = Lens(0.0, 1.0, _NOWHERE, None)
        self.__settled: tuple[complex, complex] | None = None  # The centre and the shake.
        self._settled_centre = self._viewport_middle = 0j
        self._drawn_centre = self._drawn_snap = 0j  # In the latest picture, in world units.
        self._start_task(LateUpdate(self.__step))
        self.zoom = zoom
        given = {name: value for name, value in (("x", x), ("y", y)) if value is not None}
        self._apply_keywords({**given, **options})

    @property
    def zoom(self) -> float:
        """Stage units to a world unit. `scale` is the same thing."""
        return self._steering_handle.scale_x

    @zoom.setter
    def zoom(self, zoom: float) -> None:
        self._steering_handle.scale = checks.number("zoom", zoom, LEAST_ZOOM, MOST_ZOOM)
        self._settle_transform()

    scale: Any = zoom
    scale_x: Any = zoom
    scale_y: Any = zoom

    @property  # type: ignore[override]
    def bounds(self) -> Rect | None:
        """The part of the world that the view stays inside, as (x, y, width, height), or None."""
        return self.__bounds

    @bounds.setter
    def bounds(self, bounds: Sequence[float] | None) -> None:
        self.__bounds = _rect_or_none("bounds", bounds)
        self._settle_transform()

    @property
    def viewport(self) -> Rect:
        """The part of the parent that it fills. Set None for the whole stage. It does not clip."""
        if self.__viewport is not None:
            return self.__viewport
        node: Node = self
        # A frozen scene is drawn, but its nodes are off the stage.
        while (stage := node._tree_stage) is None:
            if node._tree_parent is None:
                return _NOWHERE
            node = node._tree_parent
        if self.__stage_rect[2:] != stage.size:
            self.__stage_rect = Rect(0, 0, *stage.size)
        return self.__stage_rect

    @viewport.setter
    def viewport(self, viewport: Sequence[float] | None) -> None:
        self.__viewport = _rect_or_none("viewport", viewport)
        self._settle_transform()

    @property
    def visible_rect(self) -> Rect:
        """The upright box of the world around all that is in the viewport."""
        self._settle_transform()
        x, y, width, height = self.viewport
        inverse = self._store_table.transform_of(self._store_row).inverse()
        return inverse.box(complex(x, y), complex(width, height))

    def to_world(self, x: float, y: float) -> tuple[float, float]:
        """The point of the world that is at (x, y) on the stage, such as under the pointer."""
        self._settle_transform()
        return self.to_local(x, y)

    def to_stage(self, x: float, y: float) -> tuple[float, float]:
        """The reverse of `to_world`."""
        self._settle_transform()
        return self.to_global(x, y)

    @property
    def target(self) -> Node | None:
        """What it follows."""
        return self.__target

    def follow(
        self,
        target: Node | None,
        *,
        smoothing: float = 0.0,
        dead_zone: PairLike = 0.0,
        offset: tuple[float, float] = (0, 0),
        jump: bool = True,
    ) -> None:
        """Keep to `target` for as long as that is somewhere in this camera. None stops.

        `smoothing` is the seconds by which it trails. The target moves freely in a `dead_zone` of
        that width and height. The camera aims `offset` from the target. Both are in world units.
        With `jump=False` it glides from where it is.
        """
        if target is not None and not isinstance(target, Node):
            raise TypeError(f"a camera follows a node or None, not {target!r}")
        if target is not None and is_within(self, target):
            raise ValueError(f"a camera follows something inside it, and {target!r} is not")
        width, height = (
            checks.number("dead_zone", side, 0) for side in checks.pair("dead_zone", dead_zone)
        )
        aim = complex(*checks.point("offset", offset))
        self.__chase = Chase(checks.number("smoothing", smoothing, 0), (width, height), aim)
        self.__target, self.__step_began = target, None
        self.__target_was = self.__target_now()
        if jump and target is not None:
            self.jump()

    def jump(self) -> None:
        """Centre on the target at once, with no glide and no in-between picture."""
        self.__target_was = self.__target_now()
        if self.__target_was is not None:
            aim = self.__target_was + self.__chase.offset
            self.teleport(aim.real, aim.imag)

    def shake(
        self,
        strength: float = 8.0,
        seconds: float = 0.4,
        *,
        frequency: float = 20.0,
        seed: int | None = None,
    ) -> None:
        """Shake by up to `strength` stage units, dying away. Shakes add up, and leave x and y.

        With no `seed`, each differs from the last, but is the same in every run.
        """
        shake = Shake(
            checks.number("strength", strength, 0),
            checks.number("seconds", seconds, 0),
            checks.positive("frequency", frequency),
            self.__shakes_begun if seed is None else checks.whole("seed", seed),
        )
        self.__shakes.append(shake)
        self.__shakes_begun += 1

    def __step(self, dt: float) -> None:
        if self.__shakes:
            self.__shakes = [shake for shake in self.__shakes if shake.age < shake.seconds]
            for shake in self.__shakes:
                shake.age += dt
            self.__shaken = self.__shaken_by(0)
        elif self.__target is None:
            return
        was, self.__step_began = self.__target_was, None
        if was is None and self.__target is not None and self.__unset:
            self.jump()  # The target was not in the camera when `follow` was called.
        self.__target_was = now = self.__target_now()
        if now is not None:
            self.__unset.clear()
            centre = complex(*self._steering_handle.position)
            self.__step_began = centre, now if was is None else was
            centre = self.__chase.after(dt, *self.__step_began, now)
            self._steering_handle.position = centre.real, centre.imag
        self._settle_transform()

    def __target_now(self, sight: Sight | None = None) -> complex | None:
        """Its place in the world, or where it is drawn in `sight`."""
        if (node := self.__target) is None:
            return None
        point = position_in_row(node) if sight is None else sight.position_of(node)
        while (node := node._tree_parent) is not self:
            if node is None:
                return None
            if sight is None:
                point = node._store_table.transform_of(node._store_row).apply(point)
            else:
                point = sight.stored_transform_of(node).apply(point)
        return point

    def __shaken_by(self, seconds_ago: float) -> complex:
        return sum([shake.offset(seconds_ago) for shake in self.__shakes], 0j)

    def _was_steered(self, name: str) -> None:
        if name != "rotation":
            if self.__unset:
                self.__unset -= {"x", "y"} if name == "position" else {name}
            self.__step_began = None
        self._settle_transform()

    def _settle_transform(self) -> None:
        handle, lens = self._steering_handle, self.__lens
        settings = handle.rotation, handle.scale_x, self.viewport, self.__bounds
        if settings != lens.settings:
            lens = self.__lens = Lens(*settings)
            self._viewport_middle, self.__settled = lens.middle, None
            write_row(self._store_table.rotation, self._store_row, (-settings[0],))
            write_row(self._store_table.scale, self._store_row, (settings[1], settings[1]))
            for name in self.__unset:
                setattr(handle, name, settings[2].center[name == "y"])
        wish = complex(*handle.position)
        if (wish, self.__shaken) == self.__settled:
            return
        if (centre := lens.confined(wish)) != wish:
            handle.position = centre.real, centre.imag
        self.__settled, self._settled_centre = (centre, self.__shaken), centre
        self._write_origin(lens.origin_for(centre, self.__shaken))
        for layer in viewers_of(self._store_table.store).layers_of(self):
            layer._settle_transform()

    def _transform_in(self, sight: Sight) -> Affine:
        lag = 0.0 if self._tree_stage is None else sight.lag_of(self)
        handle, lens, seconds = self._steering_handle, self.__lens, sight.moment.step_seconds
        if lag and (self._store_table.rotation.moving or self._store_table.scale.moving):
            rotation, scale = sight.attitude_of(handle, lag)
            lens = Lens(rotation, max(scale.real, LEAST_ZOOM), *lens.settings[2:])
        if lag and self.__step_began and (drawn := self.__target_now(sight)) is not None:
            # The step again, as far as the picture's moment, and toward the target as it is drawn.
            centre = self.__chase.after((1 - lag) * seconds, *self.__step_began, drawn)
        else:
            centre = sight.position_of(handle, lag)
        self._drawn_centre = centre = lens.confined(centre)
        origin = lens.origin_for(centre, self.__shaken_by(lag * seconds) if self.__shakes else 0j)
        transform = Affine(lens.axis, lens.axis * 1j, origin)
        if self.pixel_snap:
            transform = sight.snapped(self, transform)
            self._drawn_snap = (transform.origin - origin) / lens.axis
        return transform

    def _set_own_stage(self, stage: Stage | None) -> None:
        super()._set_own_stage(stage)
        if stage is not None:
            self._settle_transform()


def _rect_or_none(name: str, rect: Sequence[float] | None) -> Rect | None:
    if rect is None:
        return None
    if not isinstance(rect, Sequence) or len(rect) != 4:
        raise TypeError(f"{name} must be (x, y, width, height) or None, not {rect!r}")
    size = (checks.number(f"the size of {name}", side, 0) for side in rect[2:])
    return Rect(*checks.point(f"the corner of {name}", rect[:2]), *size)
