"""Where the frames of many sprites lie, for bounds."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from glengine.core.affine import Affine, as_points
from glengine.core.rect import Rect
from glengine.display.table import USE_PIVOT
from glengine.images.texture import FRAMES


def frame_boxes(transforms: Affine, frame_ids: NDArray[Any], anchors: NDArray[Any]) -> Rect:
    """Arrays of boxes around untrimmed frames, each placed by its anchor and transform."""
    frames = FRAMES.records[frame_ids]
    anchors = np.where(anchors == USE_PIVOT, frames["pivot"], anchors)
    top_left = frames["offset"] - anchors * frames["size"]
    return transforms.box(as_points(top_left), as_points(frames["size"]))
