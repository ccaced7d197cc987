"""Puts sheets on the pages: pixels by upload, glyphs by rasterising, and canvases by baking."""

import weakref
from collections.abc import Iterable, Iterator, MutableMapping

from glengine.canvas.job import Job, Pair, Source
from glengine.canvas.recording import Chunk
from glengine.canvas.sheet import CHUNK_BYTES, CanvasSheet
from glengine.core.errors import GraphicsError
from glengine.gpu.devices import Device
from glengine.gpu.page_writer import PageWriter, Piece
from glengine.gpu.pages import Pages
from glengine.gpu.programs import Programs
from glengine.gpu.stats import Stats
from glengine.gpu.workbench import CLEAR, Workbench
from glengine.images.pixels import Pixels
from glengine.images.sheet import UPLOAD_AHEAD_BYTES, Pin, PixelSheet, RasterSheet, Region, Sheet
from glengine.images.stand_in import StandInSheet
from glengine.render.canvas_pass import CanvasPass
from glengine.render.residents import Resident, Residents


class Supply:
    """The pages, and on them the sheets that are the same at every density."""

    def __init__(self, device: Device) -> None:
        self.bench = Workbench(device)
        self.pages = Pages(self.bench)
        self.programs = Programs(device.ctx)
        self.canvases = CanvasPass(self.bench, self.programs)
        self.pixels = Residents(self.pages)
        self._writer = PageWriter(self.bench, self.pages, self.programs)
        self._rows_sent: MutableMapping[PixelSheet, int] = weakref.WeakKeyDictionary()

    def refresh(self, stats: Stats) -> None:
        if edited := self.pixels.sweep():
            sheets = map(Sheet.by_id.get, edited)
            self._upload([sheet for sheet in sheets if isinstance(sheet, PixelSheet)], stats)

    def bring(self, sheets: list[PixelSheet], stats: Stats) -> None:
        self._admit([sheet for sheet in sheets if _real_of(sheet) is None])
        self._upload(sheets, stats)

    def send_ahead(self, arriving: MutableMapping[PixelSheet, int], stats: Stats) -> None:
        """Upload a frame's share of sheets that are not yet drawn, and note the rows left."""
        sheets, budget = list(arriving), UPLOAD_AHEAD_BYTES
        self.refresh(stats)
        for sheet in sheets:
            if budget <= 0:
                return
            del arriving[sheet]
            if sheet.revision or self.pixels.stamps[sheet.id]:
                continue
            try:
                self._admit([sheet])
            except GraphicsError:  # For the draw that shows it to raise, if one ever does.
                continue
            (height, width), top = sheet.stored.shape[:2], self._rows_sent.get(sheet, 0)
            rows = min(-(-budget // (4 * width)), height - top)
            self._writer.write([self._piece(sheet, (0, top, width, rows))], stats)
            self._rows_sent[sheet], budget = top + rows, budget - 4 * width * rows
            if top + rows < height:
                arriving[sheet] = height - top - rows
            else:
                self._upload([sheet], stats)

    def check_size(self, sheet: Sheet, size: tuple[int, int]) -> None:
        if max(size) > self.pages.largest_side:
            raise GraphicsError(
                f"{sheet.name} is {size[0]}x{size[1]}, and this driver's largest "
                f"texture is {self.pages.largest_side} a side; shrink it or split it"
            )

    def _admit(self, sheets: list[PixelSheet]) -> None:
        sheets = [sheet for sheet in sheets if sheet.id not in self.pixels.by_sheet]
        sizes = [(sheet.stored.shape[1], sheet.stored.shape[0]) for sheet in sheets]
        for sheet, size in zip(sheets, sizes, strict=True):
            self.check_size(sheet, size)
        for sheet, resident in zip(sheets, self.pixels.admit(sheets, sizes), strict=True):
            width, height = resident.slot.size
            resident.density = width / sheet.width, height / sheet.height

    def _upload(self, sheets: list[PixelSheet], stats: Stats) -> None:
        for sheet in sheets:  # First, as these may move the other sheets' slots.
            if isinstance(sheet, StandInSheet) and sheet.real is not None:
                held = self.pixels.by_sheet.get(sheet.id)
                if held is None or held.revision < sheet.real_since:
                    self.bring([sheet.real], stats)
                    self.pixels.hand_over(sheet.real, sheet, sheet.real_since)
        revisions = [sheet.revision for sheet in sheets]
        pieces = [self._piece(sheet, each) for sheet in sheets for each in self._unsent(sheet)]
        self._writer.write(pieces, stats)
        for sheet, revision in zip(sheets, revisions, strict=True):
            self.pixels.settle(sheet, revision)

    def _unsent(self, sheet: PixelSheet) -> Iterable[Region]:
        resident = self.pixels.by_sheet[sheet.id]
        top = self._rows_sent.pop(sheet, 0) if self._rows_sent else 0
        if sheet.revision or not resident.revision:
            return sheet.edits_since(resident.revision)
        width, height = resident.slot.size  # Its first upload, of which a part may have gone ahead.
        return [(0, top, width, height - top)] * (top < height)

    def _piece(self, sheet: PixelSheet, region: Region) -> Piece:
        x, y, width, height = region
        resident = self.pixels.by_sheet[sheet.id]
        left, top, layer = resident.slot.place
        pixels = sheet.stored[y : y + height, x : x + width]
        return pixels, (left + x, top + y, layer), resident.revision >= 0


def _real_of(sheet: PixelSheet) -> PixelSheet | None:
    return sheet.real if isinstance(sheet, StandInSheet) else None


class Bakery:
    """The sheets that are drawn for one density. An edited one is drawn again when it is wanted."""

    def __init__(self, supply: Supply, density: Pair) -> None:
        self.supply, self.density = supply, density
        self.drawn = Residents(supply.pages)
        self._in_use: list[dict[Sheet, None]] = []  # The sources of the bakes under way.

    def resident(self, sheet_id: int) -> Resident:
        return self.drawn.by_sheet.get(sheet_id) or self.supply.pixels.by_sheet[sheet_id]

    def bring(self, sheets: Iterable[Sheet], stats: Stats) -> None:
        """Have each on the pages and up to date. The caller has swept since they were made."""
        absent = [sheet for sheet in sheets if not self._has(sheet)]
        if not absent:
            return
        self.supply.bring([sheet for sheet in absent if isinstance(sheet, PixelSheet)], stats)
        self._rasterise([sheet for sheet in absent if isinstance(sheet, RasterSheet)], stats)
        if canvases := [sheet for sheet in absent if isinstance(sheet, CanvasSheet)]:
            with self.supply.bench:
                for sheet in canvases:
                    if not self._has(sheet):  # Or an earlier one was drawn from it.
                        self._bake(sheet, stats)

    def read(self, sheet: Sheet) -> Pixels:
        slot = self.resident(sheet.id).slot
        with self.supply.bench:
            return self.supply.bench.read(self.supply.pages.texture, slot.place, slot.size)

    def _has(self, sheet: Sheet) -> bool:
        return bool(self.supply.pixels.stamps[sheet.id] or self.drawn.stamps[sheet.id])

    def _rasterise(self, wanted: list[RasterSheet], stats: Stats) -> None:
        together = dict.fromkeys(each for sheet in wanted for each in (sheet, *sheet.companions))
        sheets = [sheet for sheet in together if not self.drawn.stamps[sheet.id]]
        rasters = [sheet.draw(max(self.density)) for sheet in sheets]
        sizes = [(raster.pixels.shape[1], raster.pixels.shape[0]) for raster in rasters]
        for sheet, size in zip(sheets, sizes, strict=True):
            self.supply.check_size(sheet, size)
        residents = self.drawn.admit(sheets, sizes)
        for sheet, raster, resident in zip(sheets, rasters, residents, strict=True):
            resident.origin, resident.density = raster.origin, raster.density
            resident.has_own_box, resident.on_baseline = True, sheet.on_baseline
            slot = resident.slot
            self.supply.pages.texture.write(raster.pixels, (*slot.place, *slot.size, 1))
            self.drawn.settle(sheet, sheet.revision)
            stats.texture_uploads += 1

    def _bake(self, sheet: CanvasSheet, stats: Stats) -> None:
        """Draw only the chunks that come after a picture which is already on the pages."""
        sheet.seal()
        revision, drawn, collapses = (
            sheet.revision,
            self.drawn,
            sheet.wants_collapse(max(self.density)),
        )
        size = sheet.texels_at(self.density, self.supply.pages.largest_side)
        start, chunks = self._find_start(sheet, size)
        groups = list(_in_groups(chunks)) or [[]]
        for group in groups:
            sources = {pin.sheet: None for chunk in group for pin in chunk.sources}
            content = start and start.content
            self._in_use.append(sources)
            try:
                self.bring(sources, stats)
            finally:
                self._in_use.pop()
            if start and start.content != content:  # It was a copy, and has been given up.
                return self._bake(sheet, stats)
            own = drawn.by_sheet.get(sheet.id)
            if own is None or own.slot.size != size:
                (own,) = drawn.admit([sheet], [size])
                own.density = size[0] / sheet.width, size[1] / sheet.height
            self._draw(sheet, group, start, own, stats)
            start = own
            drawn.note_content(own, group[-1].serial if group else 0)
            if group is not groups[-1]:
                spare = set(sources).difference(*self._in_use)
                drawn.evict(source for source in spare if source.is_copy)
        stats.bakes += 1
        if collapses:
            sheet.collapse(self.read(sheet))
        drawn.settle(sheet, revision, sheet.head.serial if sheet.head else 0)

    def _find_start(
        self, sheet: CanvasSheet, size: tuple[int, int]
    ) -> tuple[Resident | None, list[Chunk]]:
        own, chunks, chunk = self.drawn.by_sheet.get(sheet.id), list[Chunk](), sheet.head
        while chunk is not None:
            start = (
                own
                if own and own.content == chunk.serial
                else self.drawn.by_content.get(chunk.serial)
            )
            if start is not None and start.slot.size == size:
                return start, chunks[::-1]
            chunks.append(chunk)
            chunk = chunk.previous
        return None, chunks[::-1]

    def _draw(
        self,
        sheet: CanvasSheet,
        chunks: list[Chunk],
        start: Resident | None,
        own: Resident,
        stats: Stats,
    ) -> None:
        def locate(pin: Pin | None) -> Source:
            if pin is None:
                return Source(0, 0, 0, *size, 0, 0, *own.density)
            return self.resident(pin.sheet.id).source

        bench, pages, size = self.supply.bench, self.supply.pages.texture, own.slot.size
        job = Job(chunks, (sheet.width, sheet.height), size, locate) if chunks else None
        left, top, right, bottom = 0, 0, *size
        if start is own:
            if job is None or job.box is None:
                return
            sheet.overdraw += job.painted_share()
            if not any(step.mode.reads_own_pixels for step in job.steps):
                left, top, right, bottom = job.box
        scratch, changed = bench.scratch("canvas", *size), (right - left, bottom - top)
        if start is None:
            bench.draw_into(scratch, (0, 0, *size), CLEAR)
        else:
            x, y, layer = start.slot.place
            bench.copy(pages, (x + left, y + top, layer), scratch, (left, top, 0), changed)
        if job is not None:
            self.supply.canvases.draw(job, scratch, pages, stats)
        x, y, layer = own.slot.place
        bench.copy(scratch, (left, top, 0), pages, (x + left, y + top, layer), changed)


def _in_groups(chunks: list[Chunk]) -> Iterator[list[Chunk]]:
    """Small chunks are drawn together, up to about the size of a full one."""
    group: list[Chunk] = []
    size = 0
    for chunk in chunks:
        if chunk.ops:
            group.append(chunk)
            size += len(chunk.ops) + chunk.bulk
        if size > CHUNK_BYTES:
            yield group
            group, size = [], 0
    if group:
        yield group
