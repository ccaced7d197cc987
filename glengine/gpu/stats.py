"""Counts of what a renderer did."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Stats:
    """What the latest `draw` did."""

    draw_calls: int = 0
    """OpenGL draw calls."""
    quads: int = 0
    """Rectangles drawn, such as sprites, glyphs and particles."""
    texture_uploads: int = 0
    """Sheets, regions of them or glyphs that were sent to the GPU."""
    bakes: int = 0
    """Canvases and cached nodes that were drawn into their textures."""
    layer_pixels: int = 0
    """Pixels of layers that were drawn or copied for masks, filters and blend modes."""
    data_uploads: int = 0
    """Writes of positions, draw order and the like."""
    data_bytes: int = 0
    """The size of those writes."""
    breaks: dict[str, int] = field(default_factory=dict)
    """Why the sprites did not all share one draw call: each cause, and how often it split them."""
