"""Notebooks, web servers, process pools and long runs."""

import gc
import http.client
import io
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import moderngl
import numpy as np
from helpers import (
    RED,
    ROOT,
    assert_pixels,
    drawn,
    linux_only,
    noise,
    run_program,
    run_script,
    solid,
)
from PIL import Image

import glengine as ge


def decoded(png):
    return Image.open(io.BytesIO(png), formats=["PNG"])


def test_a_stage_node_texture_and_canvas_show_themselves():
    pixels, canvas, stage = noise(6, 4, opaque=False), ge.Canvas(3, 2), ge.Stage(6, 4)
    sprite = stage.add(ge.Sprite(ge.Texture(pixels), anchor=0))
    for subject in (stage, sprite, sprite.texture):
        assert_pixels(decoded(subject._repr_png_()), pixels)
    canvas.fill_style = "red"
    canvas.fill_rect(0, 0, 3, 2)
    assert_pixels(decoded(canvas._repr_png_()), np.full((2, 3, 4), RED))
    assert stage.time == 0


def test_huge_and_empty_things_show_too():
    for huge in (
        ge.Stage(100_000, 1000),
        ge.Sprite(solid(), scale=(25_000, 250)),
        solid(RED, 4096),
    ):
        assert decoded(huge._repr_png_()).width == 2048
    assert solid().crop(0, 0, 0, 0)._repr_png_() is None
    assert decoded(ge.Container()._repr_png_()).size == (1, 1)


def card(number):
    stage, canvas = ge.Stage(40 + number, 30, "white"), ge.Canvas(8, 8)
    canvas.fill_style = number, 0, 0
    canvas.fill_rect(0, 0, 8, 8)
    stage.add(ge.Sprite(canvas, anchor=0))
    stage.add(ge.Text(f"{number}", x=16, y=10, font_size=11, filters=[ge.Glow("blue", 2)]))
    return stage


def test_a_web_servers_threads_each_get_their_own_picture(renderer):
    together = threading.Barrier(4, timeout=60)

    class Cards(BaseHTTPRequestHandler):
        def do_GET(self):
            together.wait()
            image = ge.snapshot(card(int(self.path[1:])))
            self.send_response(200)
            self.end_headers()
            image.save(self.wfile, "PNG")

        def log_message(self, *arguments):
            pass

    def fetch(number):
        connection = http.client.HTTPConnection(*server.server_address, timeout=60)
        connection.request("GET", f"/{number}")
        with connection.getresponse() as response:
            return decoded(response.read())

    with ThreadingHTTPServer(("127.0.0.1", 0), Cards) as server, ThreadPoolExecutor(5) as pool:
        pool.submit(server.serve_forever, 0.01)
        try:
            for number, image in enumerate(pool.map(fetch, range(32))):
                assert_pixels(np.asarray(image)[:8, :8], (number, 0, 0, 255), within=0)
                renderer.resize(40 + number, 30)  # This thread draws meanwhile.
                assert_pixels(image, drawn(renderer, card(number)))
        finally:
            server.shutdown()


def test_what_another_thread_collects_is_freed_by_the_owners_next_frame(renderer, monkeypatch):
    stage, freed = ge.Stage(64, 64), []
    held = [stage.add(ge.SpriteBatch(solid(), 5000))]
    renderer.draw(stage)
    held[0].remove()
    with renderer.current():
        held.append(renderer.ctx.buffer(reserve=16))
    name, device = held[1].glo, renderer._device
    for kind in (moderngl.Buffer, moderngl.Texture):
        monkeypatch.setattr(kind, "release", lambda self: freed.append(threading.get_ident()))
    with ThreadPoolExecutor(1) as pool:
        pool.submit(lambda: (held.clear(), gc.collect())).result()
    assert not freed
    assert renderer.ctx.objects
    renderer.draw(stage)
    with renderer.current():
        assert not device.gl.IsBuffer(name)


@linux_only
def test_spawned_workers_draw_after_the_parent_has(tmp_path):
    """The remedy that the error gives works, and so does a fork before any drawing."""
    (tmp_path / "job.py").write_text("""
import multiprocessing
import glengine as ge

def red(level):
    return ge.snapshot(ge.Stage(1, 1, (level, 0, 0))).getpixel((0, 0))[0]

if __name__ == "__main__":
    for method in ("fork", "spawn"):
        with multiprocessing.get_context(method).Pool(2) as pool:
            assert pool.map(red, [1, 2, 3]) == [1, 2, 3]
        assert red(9) == 9
""")
    done = run_program([tmp_path / "job.py"])
    assert (done.returncode, done.stderr) == (0, "")


@linux_only
def test_the_suite_runs_on_a_3_3_core_context(renderer):
    """The fixture checks for OpenGL errors."""
    with renderer.current():
        assert renderer._device.gl.integer(0x9126) == 1  # GL_CONTEXT_PROFILE_MASK: core.
        if "Mesa" in renderer.ctx.info["GL_VERSION"]:
            assert renderer.ctx.version_code == 330


@linux_only
def test_a_short_soak_stays_level_and_a_leak_would_show():
    source = """
        import glengine as ge
        from bench.soak import Level, leaks, soak

        renderer, lost = ge.Renderer.offscreen(1, 1), []
        samples = list(soak(renderer, 4000))
        assert not leaks(samples), samples

        def bake(self):
            with renderer.current():
                lost.append(renderer.ctx.buffer(reserve=1 << 18))

        Level.bake = bake
        assert {"gl_objects", "gl_bytes"} <= set(leaks(list(soak(renderer, 1000))))
    """
    run_script(source, PYTHONPATH=str(ROOT), GALLIUM_NOOP="1")
