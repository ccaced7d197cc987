import gc
import io
import re
import subprocess
import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import imageio_ffmpeg
import numpy as np
import pytest
from helpers import ROOT, assert_pixels, linux_only, noise, run_script, shot, solid
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageSequence

import glengine as ge
from glengine.cli.main import main
from glengine.export import record as recording
from glengine.export.film import Film
from glengine.gpu.devices import Device
from glengine.images.pixels import unpremultiply
from manual.markdown import blocks

NAMES = ["a.gif", "a.webp", "a.apng", "a.mp4"]


def clock(width=8, height=6):
    """Its red is the number of steps so far."""
    stage = ge.Stage(width, height, "black")
    stage.on_update(lambda dt: setattr(stage, "background", (round(stage.time * 60) % 256, 0, 0)))
    return stage


def showing(pixels):
    stage = ge.Stage(pixels.shape[1], pixels.shape[0])
    stage.add(ge.Sprite(ge.Texture(pixels), anchor=0))
    return stage


def decoded(path, width, height):
    """What ffmpeg says of a video, and its frames."""
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-i", path, "-f", "rawvideo", "-pix_fmt", "rgb24"]
    done = subprocess.run([*command, "-"], capture_output=True, check=True)
    return done.stderr.decode(), np.frombuffer(done.stdout, np.uint8).reshape(-1, height, width, 3)


@pytest.mark.parametrize(("fps", "steps"), [(60, 1), (30, 2), (12, 5)])
def test_frame_n_shows_n_over_fps_seconds_and_recordings_join(fps, steps):
    stage = clock()
    frames = [*ge.frames(stage, 1, fps), *ge.frames(stage, 0.5, fps)]
    assert [frame[0, 0, 0] for frame in frames] == list(range(0, 90, steps))
    assert stage.time == 1.5


@given(st.integers(1, 300), st.integers(1, 300), st.sampled_from([10, 24, 29.97, 60]))
def test_parts_that_meet_share_no_frame_and_miss_none(first, second, fps):
    stage, first, second = clock(), first / 10, second / 10
    one, two = Film(stage, first, fps, 1, 0), Film(stage, second, fps, 1, first)
    assert two.first == one.count
    assert one.count + two.count == Film(stage, first + second, fps, 1, 0).count


def test_straight_alpha_is_exact_for_every_colour_and_alpha():
    alpha, value = np.mgrid[:600, :256]
    alpha = np.minimum(alpha, 255)  # Enough rows for an opaque strip too.
    value = np.minimum(value, alpha)
    straight = (value * 255 + alpha // 2) // np.maximum(alpha, 1)
    found = unpremultiply(np.dstack([value, value, value, alpha]).astype(np.uint8))
    assert (found == np.dstack([straight, straight, straight, alpha])).all()


def test_frames_and_read_fill_the_callers_array(renderer):
    pixels = noise(64, 64, opaque=False)
    stage, sheet = showing(pixels), np.full((70, 200, 4), 7, np.uint8)
    left, right = sheet[:64, :64], sheet[:64, 100:164]
    renderer.draw(stage)
    assert renderer.read(out=left) is left
    assert all(frame is right for frame in ge.frames(stage, 0.1, out=right))
    assert_pixels(left, pixels)
    assert (left == right).all()
    assert (sheet[64:] == 7).all()
    assert (sheet[:, 64:100] == 7).all()


@pytest.mark.parametrize(
    "out",
    [
        bytearray(64 * 64 * 4),
        np.zeros((64, 64, 4)),
        np.zeros((64, 63, 4), np.uint8),
        np.zeros((64, 64, 4), np.uint8)[..., ::-1],
        np.frombuffer(bytes(64 * 64 * 4), np.uint8).reshape(64, 64, 4),
    ],
    ids=["bytearray", "floats", "shape", "strides", "read-only"],
)
def test_an_unfit_array_is_refused_at_the_call(renderer, out):
    with pytest.raises((TypeError, ValueError), match="out must"):
        renderer.read(out)
    with pytest.raises((TypeError, ValueError), match="out must"):
        ge.frames(clock(64, 64), 1, out=out)


@pytest.mark.parametrize("name", ["a.gif", "a.webp", "a.apng", "a.png"])
@pytest.mark.parametrize("fps", [12, 30, 60])
def test_an_animations_delays_do_not_drift(tmp_path, name, fps):
    ge.record(clock(), tmp_path / name, seconds=4, fps=fps)
    moment = 0
    with Image.open(tmp_path / name) as image:
        for frame in ImageSequence.Iterator(image):
            shown = frame.convert("RGB").getpixel((0, 0))[0] * 1000 / 60
            assert abs(shown - moment) <= (20 if name == "a.gif" else 0.5)
            moment += frame.info["duration"]
    assert moment == 4000


def test_a_still_too_long_for_a_gif_is_an_asset_error(tmp_path):
    stage = ge.Stage(2, 2, "red")
    stage.after(700, lambda: setattr(stage, "background", "blue"))
    with pytest.raises(ge.AssetError, match="cannot be written"):
        ge.record(stage, tmp_path / "a.gif", seconds=800, fps=0.1)


def test_numbered_files_hold_the_frames(tmp_path):
    pixels = noise(9, 7, opaque=False)
    ge.record(showing(pixels), tmp_path / "100%d" / "{a}%03d.png", 0.1, start=1)
    files = sorted((tmp_path / "100%d").iterdir())
    assert [file.name for file in files] == ["{a}030.png", "{a}031.png", "{a}032.png"]
    assert_pixels(np.asarray(Image.open(files[2])), pixels)


def test_a_video_has_its_rate_colours_and_even_sides(tmp_path):
    pixels = np.zeros((33, 65, 4), np.uint8)
    pixels[:16, :32], pixels[:16, 32:] = (230, 30, 40, 255), (20, 200, 60, 255)
    pixels[16:, :32], pixels[16:, 32:] = (200, 200, 200, 128), (40, 60, 220, 255)
    ge.record(showing(pixels), tmp_path / "a.mp4", seconds=0.5, fps=24)
    about, frames = decoded(tmp_path / "a.mp4", 66, 34)
    assert re.search(r"yuv420p\(tv, bt709.*66x34.* 24 fps", about)
    assert len(frames) == 12
    found = frames[-1][[4, 4, 28, 33], [8, 56, 8, 65]].astype(int)
    assert abs(found - [(230, 30, 40), (20, 200, 60), (100, 100, 100), (40, 60, 220)]).max() <= 4


@linux_only
@pytest.mark.parametrize("name", ["-y.mp4", "pipe:1.mp4", "concat:a|b.mp4", "a %d 'é'.mp4"])
def test_a_videos_name_is_only_a_name(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    ge.record(clock(), name, 0.1)
    assert [file.name for file in tmp_path.iterdir()] == [name]
    assert len(decoded((tmp_path / name).rename("plain.mp4"), 8, 6)[1]) == 3


@linux_only
def test_a_missing_or_failing_ffmpeg_is_explained(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setitem(sys.modules, "imageio_ffmpeg", None)
    (old := tmp_path / "a.mp4").write_text("old")
    with pytest.raises(ge.AssetError, match=r"glengine\[video\]"):
        ge.record(clock(), old, 1)
    (tmp_path / "ffmpeg").write_text("#!/bin/sh\necho Unknown encoder >&2\nexit 1\n")
    (tmp_path / "ffmpeg").chmod(0o755)
    with pytest.raises(ge.AssetError, match="Unknown encoder"):
        ge.record(clock(256, 256), old, 1)
    assert old.read_text() == "old"


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("error", [KeyboardInterrupt, OSError])
def test_a_failure_is_the_users_own_and_leaves_the_old_file(tmp_path, name, error):
    def fail():
        raise error("mine")

    (old := tmp_path / name).write_text("old")
    (stage := clock()).after(0.5, fail)
    with pytest.raises(error, match="mine"):
        ge.record(stage, old, 1)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("name", "options", "error"),
    [
        ("a.avi", {}, ge.AssetError),
        ("missing/a.gif", {}, ge.AssetError),
        ("a.gif", {"seconds": 10, "scale": 200}, ge.AssetError),
        ("a.mp4", {"scale": 10_000}, ValueError),
        ("a.mp4", {"seconds": 0}, ValueError),
        ("a.mp4", {"fps": 0}, ValueError),
        ("a.mp4", {"start": "1"}, TypeError),
    ],
)
def test_a_bad_request_is_refused_before_time_passes(tmp_path, name, options, error):
    stage = clock()
    with pytest.raises(error):
        ge.record(stage, tmp_path / name, **{"seconds": 1} | options)
    assert (stage.time, list(tmp_path.iterdir())) == (0, [])


@pytest.mark.parametrize("name", ["a.mp4", "%d.png"])
def test_memory_holds_only_a_few_frames(tmp_path, name):
    ge.record(clock(), tmp_path / name, 0.1)
    tracemalloc.start()
    ge.record(clock(256, 256), tmp_path / name, 4)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20 * 256 * 256 * 4


@pytest.mark.parametrize(("terminal", "wanted"), [(True, True), (True, False), (False, True)])
def test_the_bar_shows_only_on_a_terminal(tmp_path, monkeypatch, terminal, wanted):
    stream = type("Stream", (io.StringIO,), {"isatty": lambda self: terminal})()
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr(recording, "_QUIET_SECONDS", 0)
    ge.record(clock(), tmp_path / "a.gif", 1, progress=wanted)
    assert "/30" in stream.getvalue() if terminal and wanted else not stream.getvalue()


def test_recording_is_silent(tmp_path):
    tone, stage, heard, voices = ge.Sound(np.full(44100, 0.5)), clock(), [], []
    music = tone.play(loop=True)
    stage.every(0.1, lambda: voices.append(tone.play(loop=True)))
    stage.on_update(lambda dt: heard.append(ge.mixer._heard(64).any()))
    ge.record(stage, tmp_path / "a.gif", 0.5)
    assert (any(heard), music.playing, ge.mixer._heard(4096).any()) == (False, True, True)
    assert {voice.ended for voice in voices} == {True}
    music.stop()


def test_recordings_interleave_with_other_renderers_and_change_threads(renderer):
    one, two = ge.frames(clock(), 1), ge.frames(clock(), 1, 60)
    with ThreadPoolExecutor(1) as other:
        for number in range(5):
            frame = other.submit(next, one).result() if number % 2 else next(one)
            renderer.draw(ge.Stage(background="blue", fit="stretch"))
            assert shot(solid())[0, 0, 0] == 255
            assert (frame[0, 0, 0], next(two)[0, 0, 0]) == (2 * number, number)
            assert_pixels(renderer.read(), (0, 0, 255, 255))


def test_an_unfinished_recording_makes_no_gl_call_where_it_is_collected(monkeypatch):
    held, entered, enter = [ge.frames(clock(), 1)], set(), Device.__enter__
    next(held[0])
    monkeypatch.setattr(
        Device, "__enter__", lambda self: entered.add(threading.get_ident()) or enter(self)
    )
    with ThreadPoolExecutor(1) as other:
        other.submit(lambda: (held.clear(), gc.collect())).result()
    assert Device._abandoned
    list(ge.frames(clock(), 0.1))
    assert (entered, len(Device._abandoned)) == ({threading.get_ident()}, 0)


@linux_only
def test_a_hosts_pack_state_neither_spoils_a_read_nor_changes():
    run_script("""
        import moderngl, numpy as np, glengine as ge
        ctx = moderngl.create_context(standalone=True, backend="egl")
        ctx.simple_framebuffer((5, 3)).use()
        renderer, stage = ge.Renderer.attach(ctx), ge.Stage(5, 3, "red")
        gl, buffer = renderer._device.gl, ctx.buffer(reserve=4)
        gl.BindBuffer(0x88EB, buffer.glo)  # PIXEL_PACK_BUFFER
        gl.PixelStorei(0x0D02, 99)  # PACK_ROW_LENGTH
        renderer.draw(stage)
        for frame in (*ge.frames(stage, 0.1), renderer.read(np.zeros((3, 5, 4), np.uint8))):
            assert (frame == (255, 0, 0, 255)).all()
        assert (gl.integer(0x88ED), gl.integer(0x0D02)) == (buffer.glo, 99)
    """)


@linux_only
def test_a_forked_child_is_told_to_use_spawn_and_the_parent_goes_on():
    run_script("""
        import os, glengine as ge
        frames = ge.frames(ge.Stage(2, 2, "red"), 1)
        next(frames)
        if not os.fork():
            try:
                next(frames)
            except ge.GraphicsError as error:
                os._exit("spawn" not in str(error))
            os._exit(1)
        assert os.wait()[1] == 0 and len(list(frames)) == 29
    """)


def test_the_manuals_pool_writes_what_one_process_would(tmp_path):
    (script,) = (block.text for block in blocks(ROOT / "docs/recording.md") if block.file_name)
    (tmp_path / "job.py").write_text(script)
    subprocess.run([sys.executable, "job.py"], cwd=tmp_path, check=True, timeout=120)
    exec(script, job := {"__name__": "job"})
    files = sorted((tmp_path / "frames").iterdir())
    for file, frame in zip(files, ge.frames(job["build"](), job["SECONDS"], 24), strict=True):
        assert (np.asarray(Image.open(file)) == frame).all()


def test_the_command_records_a_demo(tmp_path):
    small = ["demo", "battle", "--scale", "0.1", "--out"]
    assert main([*small, str(tmp_path / "a.mp4"), "--seconds", "1", "--fps", "5"]) == 0
    assert len(decoded(tmp_path / "a.mp4", 90, 46)[1]) == 5
    assert main([*small, str(tmp_path / "%d.png"), "--seconds", "0.1", "--at", "1"]) == 0
    assert {file.name for file in tmp_path.glob("*.png")} == {"0.png", "1.png", "2.png"}
    with pytest.raises(SystemExit):
        main(["demo", "battle", "--seconds", "1"])


def test_a_picture_of_sprites_loads_no_fonts_sound_or_file_readers():
    run_script("""
        import sys, glengine as ge
        ge.snapshot(ge.Stage(2, 2))
        unused = ("glengine.text", "glengine.audio", "glengine.formats", "glengine.maps", "tqdm")
        assert not set(unused) & set(sys.modules)
        assert all(getattr(ge, name) is not None for name in ge.__all__)
    """)


@pytest.mark.parametrize(("options", "kept"), [({}, 3), ({"start": 0}, 6)])
def test_a_whole_sequence_replaces_a_longer_one_and_a_part_does_not(tmp_path, options, kept):
    others = {"0000000007.png", "4.png", "0000000004.jpg"}
    for name in others:
        (tmp_path / name).write_text("mine")
    ge.record(clock(), tmp_path / "%010d.png", 0.2)
    (failing := clock()).after(0.05, lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        ge.record(failing, tmp_path / "%010d.png", 0.1)
    assert len(list(tmp_path.iterdir())) == 9
    ge.record(clock(), tmp_path / "%010d.png", 0.1, **options)
    frames = {f"{number:010d}.png" for number in range(kept)}
    assert {file.name for file in tmp_path.iterdir()} == frames | others


@pytest.mark.parametrize("suffix", [".webp", ".gif", ".apng"])
def test_any_numbered_kind_of_picture_gives_a_still_for_each_frame(tmp_path, suffix):
    ge.record(clock(), tmp_path / f"%02d{suffix}", 0.1)
    files = sorted(tmp_path.iterdir())
    assert [file.name for file in files] == [f"0{number}{suffix}" for number in range(3)]
    for number, file in enumerate(files):
        assert_pixels(ge.Texture(file).to_image(), (2 * number, 0, 0, 255), within=0)
    pixels = noise(9, 7)
    pixels[2:4] = 0
    ge.record(showing(pixels), tmp_path / f"%02d{suffix}", 0.01)
    assert_pixels(ge.Texture(files[0]).to_image(), pixels, within=0)


def test_the_viewer_is_recorded_to_numbered_gifs(tmp_path, monkeypatch):
    monkeypatch.setattr("glengine.cli.show.SECONDS", 0.1)
    atlas = ge.save_atlas(ge.Atlas({"a": solid()}), tmp_path / "a.json")[0]
    assert main(["view", str(atlas), "--scale", "0.1", "--out", str(tmp_path / "%d.gif")]) == 0
    assert {file.name for file in tmp_path.glob("*.gif")} == {"0.gif", "1.gif", "2.gif"}


def test_packing_loads_no_renderer_fonts_or_sound(tmp_path):
    Image.fromarray(noise(4, 4)).save(tmp_path / "a.png")
    run_script(f"""
        import sys
        from glengine.cli.main import main
        assert main(["pack", {str(tmp_path)!r}, "--out", {str(tmp_path / "b.json")!r}]) == 0
        assert not {{"moderngl", "glengine.text", "glengine.audio"}} & set(sys.modules)
    """)
