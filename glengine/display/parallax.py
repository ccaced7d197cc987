"""Layers of a camera's world that scroll at their own pace."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

from glengine.core import checks
from glengine.core.affine import Affine
from glengine.display.attributes import NodeOptions, PairLike, Sort
from glengine.display.camera import Camera
from glengine.display.sight import Sight
from glengine.display.steered import Steered

if TYPE_CHECKING:
    from glengine.display.stage import Stage

_DIRECT = Affine()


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

    def _steering_camera(self) -> Camera | None:
        return self.__camera()[0]

    def __camera(self) -> tuple[Camera | None, Affine]:
        """The nearest above, and the way from the parent's coordinates to its world's."""
        node, way = self._tree_parent, _DIRECT
        while not (node is None or isinstance(node, Camera)):
            way = node._store_table.transform_of(node._store_row).after(way)
            node = node._tree_parent
        return node, way

    def __shift(self, camera: Camera, way: Affine, centre: complex) -> complex:
        if way is _DIRECT:
            gone = centre - (camera._viewport_middle if self.__origin is None else self.__origin)
        elif not way.determinant:
            return 0j
        elif self.__origin is None:
            gone = way.inverse().turn(centre - camera._viewport_middle)
        else:
            gone = way.unapply(centre) - self.__origin
        return complex(gone.real * (1 - self.__factor[0]), gone.imag * (1 - self.__factor[1]))

    def _settle_transform(self) -> None:
        place, (camera, way) = complex(*self._steering_handle.position), self.__camera()
        if camera is not None:
            place += self.__shift(camera, way, camera._settled_centre)
        self._write_origin(place)

    def _transform_in(self, sight: Sight) -> Affine:
        lag = sight.lag_of(self)
        place, (camera, way) = sight.position_of(self._steering_handle, lag), self.__camera()
        if camera is not None:
            sight.transform_of(camera)
            place += self.__shift(camera, way, camera._drawn_centre)
            if camera.pixel_snap and way.determinant:  # Rounded twice, it would step to and fro.
                place -= way.inverse().turn(camera._drawn_snap)
        transform = sight.transform_at(self, place, lag)
        return sight.snapped(self, transform) if camera and camera.pixel_snap else transform

    def _set_own_stage(self, stage: Stage | None) -> None:
        super()._set_own_stage(stage)
        self._settle_transform()
