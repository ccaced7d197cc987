import gc
import threading
import weakref

import numpy as np
import pytest
import soundfile
from glengine.demos import ASSETS
from helpers import (
    BLUE,
    CORPUS,
    RED,
    STEP,
    assert_pixels,
    drawn,
    filled,
    needs_corpus,
    noise,
    run_script,
    shot,
)
from PIL import Image

import glengine as ge
from glengine.formats.background import Job
from glengine.images.sheet import UPLOAD_AHEAD_BYTES

STRIPS = 1024 * 2048 * 4 // UPLOAD_AHEAD_BYTES


@pytest.fixture
def stage():
    return ge.Stage(64, 64)


@pytest.fixture
def folder(tmp_path):
    Image.fromarray(filled(RED, 8, 16)).save(tmp_path / "red.png")
    Image.fromarray(filled(BLUE, 64, 64)).save(tmp_path / "blue.png")
    return tmp_path


@pytest.fixture
def big(folder):
    pixels = np.tile(noise(64, 61, opaque=False), (34, 16, 1))[:2048]
    Image.fromarray(pixels).save(folder / "big.png", compress_level=1)
    return pixels


@pytest.fixture
def gate(monkeypatch):
    """Until it is set, big.png is slow to read."""
    gate, run = threading.Event(), Job.run
    monkeypatch.setattr(
        Job, "run", lambda job: (job.path.stem != "big" or gate.wait()) and run(job)
    )
    yield gate
    gate.set()


def let_read(loader, count=None):
    for load in list(loader._loads)[:count]:
        assert load.job.finished.wait(60)


def listen(loader):
    log = []
    for event in ("item", "progress", "ready", "complete"):
        loader.on(event, lambda *args, event=event: log.append(args[0] if args else event))
    return log


def test_a_bag_arrives_in_order_and_only_in_steps(stage, folder):
    import fontpkg_noto_sans

    soundfile.write(folder / "beep.wav", np.zeros(99), 44_100)
    font = next((fontpkg_noto_sans.ROOT / "files").glob("*.ttf"))
    loader = ge.Loader(stage, {"golem": ASSETS / "golem.xml", "beep": "beep.wav"}, folder=folder)
    loader.add("font", font, family="Loaded in the background")
    loader.add("red", "red.png", smooth=False)
    log = listen(loader)
    let_read(loader)
    assert (log, loader.progress, "red" in loader) == ([], 0, False)
    stage.advance(1)
    assert log == ["golem", 0.25, "beep", 0.5, "font", 0.75, "red", 1, "ready", "complete"]
    assert [type(loader[name]) for name in log[:8:2]] == [ge.Atlas, ge.Sound, ge.Font, ge.Texture]
    assert not loader["red"].smooth
    assert not stage._step_scheduler.updates.places


@needs_corpus
def test_nodes_load_and_are_not_shared(stage):
    path = min((CORPUS / "particles").rglob("*.pex"))
    loader = ge.Loader(stage, {"a": path})
    loader.wait()
    loader.add("b", path)
    loader.wait()
    assert stage.add(loader["a"]) is not stage.add(loader["b"])
    stage.advance(0.2)
    shot(stage)


def test_an_empty_bag_completes_and_a_listener_may_add_more(stage, folder):
    loader = ge.Loader(stage, folder=folder)
    log = listen(loader)
    once = loader.on("complete", lambda: once.cancel() or loader.add("red", "red.png"))
    loader.wait()
    assert log == ["ready", "complete", "red", 1, "ready", "complete"]


def test_listeners_that_remove_themselves_are_all_called(stage, folder):
    loader, calls = ge.Loader(stage, {"a": "red.png", "b": "blue.png"}, folder=folder), []
    handles = [
        loader.on("item", lambda *_, n=n: calls.append(n) or handles[n].cancel()) for n in range(10)
    ]
    loader.wait()
    assert calls == [*range(10)]


def test_the_cache_shares_what_is_in_use_and_keeps_nothing_alive(stage, folder):
    def load(**options):
        loader = ge.Loader(stage, folder=folder)
        loader.add("it", "red.png", **options)
        loader.wait()
        return loader["it"]

    texture = load()
    assert load() is texture
    assert load(smooth=False) is not texture
    Image.fromarray(filled(BLUE, 3, 3)).save(folder / "red.png")
    assert load().size == (3, 3)
    texture = weakref.ref(texture)
    gc.collect()
    assert texture() is None


@pytest.mark.parametrize("name", ["gone.png", "junk.png", "junk.xml", "junk.ogg", "junk.ttf"])
def test_a_failure_names_its_file_and_lifts_the_cover(stage, folder, name):
    (folder / name.replace("gone", "other")).write_text("junk")
    loader, errors = ge.Loader(stage, {"bad": name, "red": "red.png"}, folder=folder), []
    loader.on("error", errors.append)
    stage.scenes.switch(ge.Scene, ge.Cover(until=loader))
    let_read(loader)
    stage.advance(1)
    assert (stage.scenes.busy, "red" in loader, loader.errors) == (False, True, {"bad": errors[0]})
    with pytest.raises(ge.AssetError, match=name):
        loader["bad"]


def test_a_failure_that_nobody_listens_for_is_raised_once(stage, folder):
    loader = ge.Loader(stage, {"bad": "gone.png"}, folder=folder)
    log = listen(loader)
    let_read(loader)
    with pytest.raises(ge.AssetError, match=r"gone\.png"):
        stage.advance(STEP)
    stage.advance(1)
    assert log == [1, "ready", "complete"]


def test_a_load_that_outlives_its_scene_does_no_harm(stage, folder, big, gate):
    stage.scenes.switch(ge.Scene)
    loader = ge.Loader(stage.scenes.current, {"a": "big.png", "b": "gone.png"}, folder=folder)
    log = listen(loader)
    with pytest.raises(TimeoutError, match=r"big\.png"):
        loader.wait(0.01)
    stage.scenes.switch(ge.Scene)
    gate.set()
    let_read(loader)
    stage.advance(1)
    loader = weakref.ref(loader)
    gc.collect()
    assert (log, loader()) == ([], None)


def test_a_cover_drives_the_loader_of_a_scene_that_has_yet_to_enter(stage, folder):
    scene = ge.Scene()
    loader = ge.Loader(scene, {"red": "red.png"}, folder=folder)
    stage.scenes.switch(scene, ge.Cover(until=loader))
    let_read(loader)
    stage.advance(1)
    assert stage.scenes.current is scene


def test_a_large_picture_is_uploaded_in_strips_before_it_is_shown(stage, folder, big, renderer):
    loader, uploads = ge.Loader(stage, {"big": "big.png"}, folder=folder), []
    loader.on("item", lambda _, texture: stage.add(ge.Sprite(texture, anchor=0, y=-480)))
    let_read(loader)
    while not loader.done:
        stage.advance(STEP)
        renderer.draw(stage)
        uploads.append(renderer.stats.texture_uploads)
    assert uploads == [1] * STRIPS + [0]
    assert_pixels(renderer.read(), big[480:544, :64])


@pytest.mark.parametrize("draws", [0, 1, STRIPS])
@pytest.mark.parametrize("cache", [False, True])
def test_a_stand_in_has_the_full_size_and_turns_sharp(
    stage, folder, big, gate, renderer, draws, cache
):
    loader = ge.Loader(stage, folder=folder)
    loader.add("map", "big.png", stand_in="red.png")
    loader.add("blue", "blue.png")
    log = listen(loader)
    assert loader._loads[2].job.finished.wait(60)
    stage.advance(STEP)
    assert (log, loader["map"].size) == (["map", 0.5, "blue", 1, "ready"], (1024, 2048))
    part = loader["map"].crop(960, 1984, 64, 64)
    stage.add(ge.Container(cache=cache)).add(ge.Sprite(part, anchor=0))
    assert_pixels(drawn(renderer, stage), RED)
    assert_pixels(np.asarray(part.to_image()), RED)
    gate.set()
    let_read(loader)
    for _ in range(draws):
        stage.advance(STEP)
        assert_pixels(drawn(renderer, stage), RED)
    loader.wait()
    assert log[5:] == ["complete"]
    assert_pixels(drawn(renderer, stage), big[-64:, -64:])
    assert bool(renderer.stats.texture_uploads) == (draws < STRIPS)
    assert_pixels(shot(stage), big[-64:, -64:])
    part.update(filled(BLUE, 64, 64))
    assert_pixels(drawn(renderer, stage), BLUE)


def test_a_missing_stand_in_is_reported_and_the_picture_still_comes(stage, folder):
    loader, errors = ge.Loader(stage, folder=folder), []
    loader.on("error", errors.append)
    loader.add("map", "blue.png", stand_in="gone.png")
    loader.wait()
    assert (len(errors), loader["map"].size) == (1, (64, 64))


def test_mistakes_are_refused_at_the_call(stage, folder):
    loader = ge.Loader(stage, {"red": "red.png"}, folder=folder)
    for error, words, call in [
        (ValueError, "already", lambda: loader.add("red", "red.png")),
        (ValueError, "kind=", lambda: loader.add("a", "a.doc")),
        (ValueError, "only an image", lambda: loader.add("a", "a.wav", stand_in="red.png")),
        (TypeError, "smoth", lambda: loader.add("a", "red.png", smoth=True)),
        (KeyError, "'red'", lambda: loader["rad"]),
        (ge.Error, "not loaded yet", lambda: loader["red"]),
        (TypeError, "a stage or a node", lambda: ge.Loader({})),
        (ge.Error, "cancelled", lambda: loader.cancel() or loader.add("a", "red.png")),
    ]:
        with pytest.raises(error, match=words):
            call()


def test_exiting_in_mid_load_is_silent(folder, big):
    run_script(f"""
        import glengine as ge
        files = dict.fromkeys(map(str, range(999)), "big.png")
        loader = ge.Loader(ge.Stage(), files, folder={str(folder)!r})
    """)


@pytest.mark.parametrize("case", ["loads", "fails", "is heard to fail", "is cancelled"])
def test_a_loader_can_be_awaited(stage, folder, case):
    files, log = {"a": "absent.png" if "fail" in case else "red.png"}, []
    loader = ge.Loader(stage, files, folder=folder)
    if "heard" in case:
        loader.on("error", lambda error: log.append("heard"))
    if "cancelled" in case:
        loader.cancel()

    @stage.start_coroutine
    async def load():
        try:
            log.append(await loader)
        except ge.AssetError as error:
            log.append("absent.png" in str(error))

    loader.wait()
    stage.advance(STEP)
    expected = {"loads": [loader], "fails": [True], "is heard to fail": ["heard", loader]}
    assert (log, load.active) == (expected.get(case, []), False)
