"""Draws a canvas's job into a scratch texture."""

import functools

import moderngl
import numpy as np

from glengine.canvas import recording as op
from glengine.canvas.job import Job, Step
from glengine.canvas.recording import Mask
from glengine.core.boxes import area_of
from glengine.core.columns import LINE
from glengine.core.compositing import DIRECT
from glengine.gpu.blending import NORMAL, OVERWRITE, ROUTES, Route, through_backdrop
from glengine.gpu.programs import Program, Programs
from glengine.gpu.stats import Stats
from glengine.gpu.workbench import CLEAR, Texture, Workbench
from glengine.render.blur_taps import blur_taps
from glengine.render.surfaces import UNITS

_UNITS = {"pages": 0, "data": 1, **UNITS}
_SHAPES = "ROUNDED", "BLURRED", "NONZERO", "EVENODD"
_PAINTS = "SOLID", "LINEAR", "RADIAL", "CONIC", "IMAGE", "PATTERN"
_FLAGS = "KIND_MASK", "SHARP", "SILHOUETTE", "TURNED"
_CONSTANTS = {name: getattr(op, name) for name in (*_SHAPES, *_PAINTS, *_FLAGS)}
_SHAPE_NEEDS = {
    op.ROUNDED: "WITH_ROUNDED",
    op.BLURRED: "WITH_BLURRED",
    op.NONZERO: "WITH_PATHS",
    op.EVENODD: "WITH_PATHS",
}
_PAINT_NEEDS = {
    op.LINEAR: ("WITH_GRADIENTS",),
    op.RADIAL: ("WITH_GRADIENTS", "WITH_RADIALS"),
    op.CONIC: ("WITH_GRADIENTS", "WITH_RADIALS"),
    op.IMAGE: ("WITH_IMAGES",),
    op.PATTERN: ("WITH_PATTERNS",),
}


class CanvasPass:
    """Use it inside `with bench:`."""

    def __init__(self, bench: Workbench, programs: Programs) -> None:
        self._bench, self._device, self._programs = bench, bench.device, programs

    def draw(self, job: Job, canvas: Texture, pages: Texture, stats: Stats) -> None:
        bench, device = self._bench, self._device
        self._upload(job, stats)
        mask = None
        for step in job.steps:
            mode = step.mode
            if mode.mask is not None and mode.mask is not mask:
                mask = mode.mask
                self._draw_mask(job, mask, stats)
            source = pages
            if mode.reads_own_pixels:
                source = bench.scratch("own pixels", *job.pixels)
                if mode.copies_own_pixels:
                    bench.copy(canvas, (0, 0, 0), source, (0, 0, 0), job.pixels)
            device.bind(_UNITS["pages"], source)
            if mode.is_direct:
                bench.draw_into(canvas, area_of(step.box))
                route = ROUTES[mode.operation]
                self._draw_quads(job, step.quads, canvas, job.scale, mode.mask, route, stats)
            else:
                self._composite(step, self._draw_layer(job, step, stats), canvas, job, stats)

    def _upload(self, job: Job, stats: Stats) -> None:
        texels = job.texels.reshape(-1, 4)
        lines, rest = divmod(len(texels), LINE)
        data = self._bench.scratch("data", LINE, lines + 1, dtype="f4")
        if data.filter[0] != moderngl.NEAREST:
            data.filter = moderngl.NEAREST, moderngl.NEAREST
        for top, width, height in ((0, LINE, lines), (lines, rest, 1)):
            if width and height:
                part = np.ascontiguousarray(texels[top * LINE :][: width * height])
                data.write(part, (0, top, 0, width, height, 1))
        stats.data_uploads += 1
        stats.data_bytes += texels.nbytes
        self._device.bind(_UNITS["data"], data)

    def _draw_mask(self, job: Job, innermost: Mask, stats: Stats) -> None:
        """Draw each clip through the one outside it, and leave the last bound."""
        chain = [innermost]
        while chain[-1].outer is not None:
            chain.append(chain[-1].outer)
        for mask in reversed(chain):
            target = self._bench.scratch(f"mask {mask.depth % 2}", *job.pixels, parts=1)
            self._bench.draw_into(target, area_of(job.mask_boxes[innermost]), CLEAR)
            self._draw_quads(job, job.masks[mask], target, job.scale, mask.outer, OVERWRITE, stats)
            self._device.bind(_UNITS["mask"], target)

    def _draw_layer(self, job: Job, step: Step, stats: Stats) -> Texture:
        bench, device, blur, area = self._bench, self._device, step.layer, area_of(step.layer_box)
        size, (shrink_x, shrink_y) = (blur.size, blur.shrink) if blur else (job.pixels, (1, 1))
        # Half floats, since a blend divides by alpha.
        layer = bench.scratch("layer", *size, dtype="f2")
        bench.draw_into(layer, area, CLEAR)
        scale = job.scale[0] * shrink_x, job.scale[1] * shrink_y
        self._draw_quads(job, step.quads, layer, scale, None, NORMAL, stats)
        if blur:
            halfway = bench.scratch("blur", *size, dtype="f2")
            program = self._use("blur", OVERWRITE)
            for axis, (source, target) in enumerate([(layer, halfway), (halfway, layer)]):
                bench.draw_into(target, area)
                device.bind(_UNITS["layer"], source)
                program.set({"layer_box": step.layer_box, **blur_taps(blur.sigma[axis], axis)})
                program.cover(stats)
        return layer

    def _composite(
        self, step: Step, layer: Texture, canvas: Texture, job: Job, stats: Stats
    ) -> None:
        bench, device, operation = self._bench, self._device, step.mode.operation
        x, y, width, height = area = area_of(step.box)
        if operation not in DIRECT:
            backdrop = bench.scratch("backdrop", *job.pixels)
            bench.copy(canvas, (x, y, 0), backdrop, (x, y, 0), (width, height))
            device.bind(_UNITS["backdrop"], backdrop)
        bench.draw_into(canvas, area)
        device.bind(_UNITS["layer"], layer)
        route = ROUTES[operation] if operation in DIRECT else through_backdrop(operation)
        program = self._use("composite", route, _with_mask(frozenset(), step.mode.mask))
        blur = step.layer
        into_layer = (*blur.shrink, blur.margin, blur.margin) if blur else (1, 1, 0, 0)
        program.set({"clip": (*step.clip,), "into_layer": into_layer, "layer_box": step.layer_box})
        program.cover(stats)

    def _draw_quads(
        self,
        job: Job,
        quads: range,
        target: Texture,
        scale: tuple[float, float],
        mask: Mask | None,
        route: Route,
        stats: Stats,
    ) -> None:
        if quads:
            needs = _needs(job.paints, job.shapes)
            program = self._use("canvas", route, _with_mask(needs, mask))
            run, size = (quads.start, len(quads)), (target.width, target.height)
            program.set({"sections": job.sections, "run": run, "target_size": size, "scale": scale})
            program.draw_quads(len(quads), stats)

    def _use(self, name: str, route: Route, switches: frozenset[str] = frozenset()) -> Program:
        self._device.gl.BlendFuncSeparate(*route.factors)
        constants = _CONSTANTS if name == "canvas" else None
        return self._programs.get(name, switches | route.switches, _UNITS, constants)


@functools.cache
def _needs(paints: frozenset[int], shapes: frozenset[int]) -> frozenset[str]:
    needs = frozenset(need for paint in paints for need in _PAINT_NEEDS.get(paint, ()))
    return needs | {_SHAPE_NEEDS[shape] for shape in shapes if shape in _SHAPE_NEEDS}


def _with_mask(switches: frozenset[str], mask: Mask | None) -> frozenset[str]:
    return switches if mask is None else switches | {"MASKED"}
