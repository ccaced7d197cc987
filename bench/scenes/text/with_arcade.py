import pyglet

from bench import drawings
from bench.data import HEIGHT, Data
from bench.engines.base import Update
from bench.engines.with_arcade import Runner
from bench.scenes.text import MARGIN, PROSE_SIZE, WRAP, additions, pages


def _font(engine: Runner, size: int) -> dict[str, object]:
    pyglet.font.add_file(drawings.FONT_FILE)
    engine.drawn, engine.upright = pyglet.graphics.Batch(), True
    return {"font_name": drawings.FONT_FAMILY, "font_size": size * 72 / 96}


def wrapped(engine: Runner, data: Data) -> Update:
    font, texts = _font(engine, PROSE_SIZE), pages(data)
    box = {"width": WRAP, "multiline": True, "anchor_y": "top"}
    page = engine.label("", MARGIN, HEIGHT - MARGIN, batch=engine.drawn, **box, **font)

    def update(dt: float) -> None:
        page.text = next(texts)

    return update


def appended(engine: Runner, data: Data) -> Update:
    # This layout flows only the lines that an edit touches.
    document, texts = pyglet.text.document.UnformattedDocument(" "), additions(data)
    document.set_style(0, 0, {**_font(engine, PROSE_SIZE), "color": (255, 255, 255, 255)})
    engine.kept = pyglet.text.layout.IncrementalTextLayout(
        document, x=MARGIN, width=WRAP, height=HEIGHT - MARGIN, multiline=True, batch=engine.drawn
    )

    def update(dt: float) -> None:
        text, word = next(texts)
        if word:
            document.insert_text(len(document.text), word)
        else:
            document.text = text

    return update
