"""Where each frame lies on the pages, in the form that shaders/sprite.vert reads."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from glengine.core.columns import Column, capacity_for
from glengine.gpu.devices import Device
from glengine.gpu.mirrors import Mirror
from glengine.gpu.pages import Pages
from glengine.gpu.stats import Stats
from glengine.images.registry import grown
from glengine.images.sheet import Sheet
from glengine.images.texture import FRAMES

TEXELS_PER_FRAME = 3
TURNED, SHARP, SOFT_LEFT = 1, 2, 4  # The top, right and bottom follow in the next three bits.


class FrameTable:
    """A frame is ready once its sheet is on the pages and its texels are filled in."""

    def __init__(self, device: Device) -> None:
        self.pages = Pages(device)
        self.mirror = Mirror(device.ctx)
        self.ready = np.ones(1, np.bool_)  # By frame id. Frame 0 is nothing, and always ready.
        self.has_soft_trim = False
        self._texels = Column((0, 0, 0, 0), np.float32, TEXELS_PER_FRAME)
        self._texels.allocate()
        self._serials = np.zeros(1, np.int64)
        self._seen_version = -1

    def refresh(self, stats: Stats) -> None:
        """Forget the frames that are gone, since their ids will be used again."""
        self.pages.refresh(stats)
        if FRAMES.version != self._seen_version:
            with FRAMES.lock:
                self._seen_version = FRAMES.version
                self._serials = grown(self._serials, len(FRAMES.serials))
                self.ready = grown(self.ready, len(FRAMES.serials))
                self.ready &= self._serials == FRAMES.serials

    def require(self, frame_ids: NDArray[Any], stats: Stats) -> None:
        """Make the frames ready, and with them all others that are cut from the same sheets."""
        ready = self.ready.take(frame_ids)
        if ready.all():
            return
        pages, layout = self.pages, self.pages.layout
        sheet_ids = np.unique(FRAMES.records["sheet"][frame_ids[~ready]])
        pages.add([Sheet.by_id[index] for index in sheet_ids.tolist()], stats)
        with FRAMES.lock:  # No new frame can appear, so none can refer to a sheet that is stale.
            self.refresh(stats)
            wanted = (FRAMES.serials != 0) & (pages.held["serial"][FRAMES.records["sheet"]] != 0)
            ids = (wanted if pages.layout != layout else wanted & ~self.ready).nonzero()[0]
            records = FRAMES.records[ids]
            self._serials[ids] = FRAMES.serials[ids]
        self._fill(ids, records)
        self.ready[ids] = True

    def upload(self, stats: Stats) -> None:
        self._texels.flush()
        self.mirror.sync(self._texels, stats)

    def _fill(self, ids: NDArray[np.intp], frames: NDArray[Any]) -> None:
        trim, stored, size = frames["trim"], frames["stored"], frames["size"]
        place = self.pages.held["place"][frames["sheet"]]
        soft = np.hstack([trim > 0, trim + stored < size])
        soft &= (frames["smooth"] & stored.all(axis=1))[:, None]
        flags = frames["turned"] * TURNED + ~frames["smooth"] * SHARP
        flags += soft @ (SOFT_LEFT << np.arange(4))
        top_left = trim + frames["offset"] - frames["pivot"] * size
        source = [place[:, :2] + frames["corner"], place[:, 2:], flags[:, None]]
        values = np.hstack([top_left, stored, *source, size, frames["pivot"]])

        texels = self._texels
        if len(texels.array) < (needed := (int(ids.max()) + 1) * TEXELS_PER_FRAME):
            texels.resize(capacity_for(2 * needed))
        rows = (ids[:, None] * TEXELS_PER_FRAME + np.arange(TEXELS_PER_FRAME)).ravel()
        texels.array[rows] = values.reshape(-1, 4)
        texels.touch(rows)
        self.has_soft_trim |= bool(soft.any())
