"""A container that holds the world and chooses the part of it to show, and its parallax layers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Unpack

from glengine.core import checks
from glengine.core.affine import Affine
from glengine.core.rect import Rect
from glengine.display.attributes import NodeOptions, PairLike, Sort
from glengine.display.camera_motion import Chase, Shake, confine
from glengine.display.draw_list import viewers_of
from glengine.display.effects import is_within, lineage
from glengine.display.node import Node
from glengine.display.sight import Sight
from glengine.display.steered import Steered, wished

if TYPE_CHECKING:
    from glengine.display.stage import Stage

LEAST_ZOOM, MOST_ZOOM = 1e-6, 1e6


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
        self.__settled: tuple[Any, ...] = ()
        self._drawn_centre = self._drawn_snap = 0j  # In the latest picture, in world units.
        self.__update = self.on_update(self.__step)
        self.__alarm = self.after(0, self.__go_last)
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
        for node in lineage(self):  # A frozen scene is drawn, but its nodes are off the stage.
            if node._tree_stage is not None:
                return Rect(0, 0, *node._tree_stage.size)
        return Rect(0, 0, 0, 0)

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

    def __go_last(self) -> None:
        # Timers run before updates, and updates in the order that they were started.
        self.__update.cancel()
        self.__update = self.on_update(self.__step)

    def __step(self, dt: float) -> None:
        self.__alarm.cancel()
        self.__alarm = self.after(0, self.__go_last)
        if self.__shakes:
            self.__shakes = [shake for shake in self.__shakes if shake.age < shake.seconds]
            for shake in self.__shakes:
                shake.age += dt
        was, self.__step_began = self.__target_was, None
        if was is None and self.__target is not None and self.__unset:
            self.jump()  # The target was not in the camera when `follow` was called.
        self.__target_was = now = self.__target_now()
        if now is not None:
            self._settle_transform()
            self.__unset.clear()
            self.__step_began = (
                complex(*self._steering_handle.position),
                now if was is None else was,
            )
            centre = self.__chase.after(dt, *self.__step_began, now)
            self._steering_handle.position = centre.real, centre.imag
        self._settle_transform()

    def __target_now(self, sight: Sight | None = None) -> complex | None:
        """Its place in the world, or where it is drawn in `sight`."""
        point = 0j
        for node in lineage(self.__target):
            if node is self:
                return point
            if sight is None:
                point = node._store_table.transform_of(node._store_row).apply(point)
            else:
                point = sight.stored_transform_of(node).apply(point)
        return None

    def __confined(self, centre: complex, rotation: float, zoom: float) -> complex:
        if self.__bounds is None:
            return centre
        turned = Affine.of(0j, rotation, (0.5 + 0.5j) / zoom, 0j)
        half = turned.box(0j, complex(*self.viewport[2:]))
        return confine(centre, complex(*half[2:]), self.__bounds)

    def __looking_at(self, centre: complex, rotation: float, zoom: float, ago: float) -> Affine:
        rotation_and_zoom = Affine.of(0j, -rotation, complex(zoom, zoom), 0j)
        middle = complex(*self.viewport.center) + sum(each.offset(ago) for each in self.__shakes)
        return rotation_and_zoom._replace(origin=middle - rotation_and_zoom.turn(centre))

    def _was_steered(self, name: str) -> None:
        if name != "rotation":
            self.__unset -= {"x", "y"} if name == "position" else {name}
            self.__step_began = None
        self._settle_transform()

    def _settle_transform(self) -> None:
        handle, viewport = self._steering_handle, self.viewport
        for name in self.__unset:
            setattr(handle, name, viewport.center[name == "y"])
        wish, rotation, zoom = complex(*handle.position), handle.rotation, self.zoom
        inputs = rotation, zoom, viewport, self.__bounds, [each.age for each in self.__shakes]
        if (wish, inputs) == self.__settled:
            return
        if (centre := self.__confined(wish, rotation, zoom)) != wish:
            handle.position = centre.real, centre.imag
        self.__settled = centre, inputs
        origin = self.__looking_at(centre, rotation, zoom, 0).origin
        self._write_transform((origin.real, origin.imag), (-rotation,), (zoom, zoom))
        for node in viewers_of(self._store_table.store).steered:
            if isinstance(node, Parallax):
                node._settle_transform()

    def _transform_in(self, sight: Sight) -> Affine:
        lag = 0.0 if self._tree_stage is None else sight.lag_of(self)
        seconds = sight.moment.step_seconds
        centre, rotation, scale = sight.pose_of(self._steering_handle, lag)
        zoom = max(scale.real, LEAST_ZOOM)
        if lag and self.__step_began and (drawn := self.__target_now(sight)) is not None:
            # The step again, as far as the picture's moment, and toward the target as it is drawn.
            centre = self.__chase.after((1 - lag) * seconds, *self.__step_began, drawn)
        centre = self.__confined(centre, rotation, zoom)
        self._drawn_centre = centre
        transform = self.__looking_at(centre, rotation, zoom, lag * seconds)
        shown = sight.snapped(self, transform) if self.pixel_snap else transform
        self._drawn_snap = transform.inverse().turn(shown.origin - transform.origin)
        return shown

    def _set_own_stage(self, stage: Stage | None) -> None:
        super()._set_own_stage(stage)
        if stage is not None:
            self._settle_transform()


class Parallax(Steered):
    """A layer, anywhere in a camera, that scrolls `factor` times as far as the world does.

        hills = camera.add(Parallax(0.3))

    `factor` is one number or (across, down): 0 stays with the view, and above 1 is foreground. It
    is in its own place when the camera looks at `origin`, by default the middle of the viewport.
    """

    def __init__(
        self,
        factor: PairLike,
        sort: Sort = None,
        *,
        origin: tuple[float, float] | None = None,
        x: float = 0.0,
        y: float = 0.0,
        **options: Unpack[NodeOptions],
    ) -> None:
        super().__init__(sort)
        self.__origin = None if origin is None else complex(*checks.point("origin", origin))
        self.factor = factor
        self._apply_keywords({"x": x, "y": y, **options})

    @property
    def factor(self) -> PairLike:
        """How far it scrolls as a share of the world's scroll: one number, or one an axis."""
        across, down = self.__factor
        return across if across == down else self.__factor

    @factor.setter
    def factor(self, factor: PairLike) -> None:
        self.__factor = checks.pair("factor", factor)
        self._settle_transform()

    def __camera(self) -> tuple[Camera | None, Affine]:
        """The nearest above, and the way from the parent's coordinates to its world's."""
        way = Affine()
        for node in lineage(self._tree_parent):
            if isinstance(node, Camera):
                return node, way
            way = node._store_table.transform_of(node._store_row).after(way)
        return None, way

    def __shift(self, camera: Camera, way: Affine, centre: complex) -> complex:
        if not way.determinant:
            return 0j
        if self.__origin is None:
            gone = way.inverse().turn(centre - complex(*camera.viewport.center))
        else:
            gone = way.unapply(centre) - self.__origin
        return complex(gone.real * (1 - self.__factor[0]), gone.imag * (1 - self.__factor[1]))

    def _settle_transform(self) -> None:
        place, (camera, way) = complex(*self._steering_handle.position), self.__camera()
        if camera is not None:
            place += self.__shift(camera, way, complex(*camera._steering_handle.position))
        self._write_transform((place.real, place.imag))

    def _transform_in(self, sight: Sight) -> Affine:
        place = sight.pose_of(self._steering_handle, sight.lag_of(self))[0]
        camera, way = self.__camera()
        if camera is not None:
            sight.transform_of(camera)
            place += self.__shift(camera, way, camera._drawn_centre)
            if camera.pixel_snap and way.determinant:  # Rounded twice, it would step to and fro.
                place -= way.inverse().turn(camera._drawn_snap)
        transform = sight.stored_transform_of(self)._replace(origin=place)
        return sight.snapped(self, transform) if camera and camera.pixel_snap else transform

    def _set_own_stage(self, stage: Stage | None) -> None:
        super()._set_own_stage(stage)
        self._settle_transform()


def _rect_or_none(name: str, rect: Sequence[float] | None) -> Rect | None:
    if rect is None:
        return None
    if not isinstance(rect, Sequence) or len(rect) != 4:
        raise TypeError(f"{name} must be (x, y, width, height) or None, not {rect!r}")
    size = (checks.number(f"the size of {name}", side, 0) for side in rect[2:])
    return Rect(*checks.point(f"the corner of {name}", rect[:2]), *size)
