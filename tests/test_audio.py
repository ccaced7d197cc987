import os
import time
import tracemalloc

import numpy as np
import pytest
import soundfile
from helpers import run_script
from hypothesis import given
from hypothesis import strategies as st

import glengine as ge

RATE, GLIDE = 44_100, 441


@pytest.fixture
def mixer():
    return ge.Mixer()


def steady(level=0.5, frames=RATE):
    return ge.Sound(np.full(frames, level, float))


def tone(seconds, rate=RATE):
    """440 Hz on the left and 660 Hz on the right."""
    times = np.arange(round(seconds * rate))[:, None] / rate
    return 0.5 * np.sin(2 * np.pi * times * (440, 660))


def write(path, samples, rate=RATE):
    with soundfile.SoundFile(path, "w", rate, 2) as file:
        for start in range(0, len(samples), RATE):
            file.write(samples[start : start + RATE])
    return path


def close(actual, expected, within=1e-5):
    np.testing.assert_allclose(actual, np.broadcast_to(expected, np.shape(actual)), atol=within)


@pytest.mark.parametrize(
    ("extension", "within"), [("wav", 1e-4), ("flac", 1e-4), ("ogg", 0.05), ("mp3", 0.05)]
)
@pytest.mark.parametrize("seconds", [0.5, 10.5])
def test_each_format_plays_and_loops_with_no_gap(mixer, tmp_path, extension, within, seconds):
    samples = tone(seconds)
    sound = ge.Sound(write(tmp_path / f"né.{extension}", samples))
    assert sound.duration == seconds
    sound.play(loop=True, mixer=mixer)
    mixed = mixer.mix(len(samples) + 9000)
    # A lossy file rings at its ends, and a gap would put all that follows out of phase.
    close(mixed[2000 : len(samples) - 2000], samples[2000:-2000], within)
    close(mixed[-7000:], samples[2000:9000], within)


def test_long_music_is_never_decoded_whole(mixer, tmp_path):
    path = write(tmp_path / "long.flac", np.full((60 * RATE, 2), 0.25))
    ge.Sound(path)
    tracemalloc.start()
    ge.Sound(path).play(mixer=mixer)
    close(mixer.mix(9000), 0.25)
    held, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 1e6
    assert peak < 60 * RATE * 8 / 4


def test_other_rates_and_types_keep_their_pitch_and_level(mixer, tmp_path):
    ge.Sound((tone(0.2, 22_050) * 32768).astype(np.int16), rate=22_050).play(mixer=mixer)
    close(mixer.mix(9000)[:8000], tone(0.2)[:8000], 0.01)
    ge.Sound(write(tmp_path / "a.wav", tone(1, 48_000), 48_000)).play(mixer=mixer)
    assert abs(np.fft.rfft(mixer.mix(RATE), axis=0)).argmax(axis=0).tolist() == [440, 660]


@given(st.integers(1, 700), st.lists(st.integers(0, 900), max_size=5))
def test_a_loop_is_the_same_however_it_is_asked_for(length, sizes):
    mixer, samples = ge.Mixer(), np.linspace(-1, 1, length)
    ge.Sound(samples).play(loop=True, mixer=mixer)
    mixed = np.concatenate([mixer.mix(size) for size in [1, *sizes]])
    close(mixed[:, 0], np.resize(samples, len(mixed)))


def test_voices_add_up_with_their_volume_and_pan_and_then_end(mixer):
    sound, mixer.volume = steady(0.4, 100), 0.5
    first = sound.play(mixer=mixer, pan=-1)
    close(mixer.mix(60), (0.2, 0))
    second = sound.play(mixer=mixer, volume=0.5, pan=0.5)
    close(mixer.mix(40), (0.25, 0.1))
    assert (first.playing, second.playing, mixer.voices) == (False, True, (second,))
    close(mixer.mix(60), (0.05, 0.1))
    close(mixer.mix(60), 0)


def test_too_loud_is_limited_and_does_not_wrap(mixer):
    for _ in range(9):
        ge.Sound(np.array([0.9, -0.9])).play(mixer=mixer)
    close(mixer.mix(2), [[1], [-1]])


@pytest.mark.parametrize(
    "silence",
    [
        lambda voice, mixer: setattr(voice, "volume", 0),
        lambda voice, mixer: setattr(voice, "pan", 1),
        lambda voice, mixer: setattr(mixer, "volume", 0),
        lambda voice, mixer: voice.pause(),
        lambda voice, mixer: voice.stop(),
        lambda voice, mixer: mixer.stop(),
    ],
)
def test_no_change_clicks(mixer, silence):
    voice = steady().play(mixer=mixer)
    mixer.mix(10)
    silence(voice, mixer)
    close(mixer.mix(1000)[:, 0], 0.5 * np.maximum(1 - np.arange(1, 1001) / GLIDE, 0))


def test_a_pause_keeps_the_place_and_fades_take_their_time(mixer):
    ramp = np.arange(RATE) / RATE
    voice = ge.Sound(ramp).play(mixer=mixer)
    mixer.mix(100)
    voice.pause()
    mixer.mix(5000)
    assert (voice.playing, voice.ended) == (False, False)
    voice.resume()
    close(mixer.mix(1000)[GLIDE:, 0], ramp[100 + 2 * GLIDE : 1100 + GLIDE])
    voice = steady(1).play(0, mixer=(mixer := ge.Mixer()))
    voice.fade_to(1, 0.1)
    close(mixer.mix(4410)[:, 0], np.arange(1, 4411) / 4410)
    voice.stop(fade=0.1)
    close(mixer.mix(4410)[:, 0], 1 - np.arange(1, 4411) / 4410)


def test_the_voice_limit_drops_the_oldest_and_spares_music(mixer):
    mixer.max_voices, sound = 3, steady(0.1)
    music = sound.play(loop=True, mixer=mixer)
    shots = [sound.play(mixer=mixer) for _ in range(500)]
    assert mixer.voices == (music, *shots[-2:])
    close(mixer.mix(10), 0.3)


def test_a_voice_waits_for_its_owner_and_follows_it(mixer):
    stage, scene = ge.Stage(), ge.Scene()
    node = scene.add(ge.Container())
    voice = steady().play(loop=True, owner=node, mixer=mixer)
    close(mixer.mix(10), 0)
    stage.scenes.switch(scene)
    scene.add(ge.Container()).add(node)
    close(mixer.mix(10), 0.5)
    stage.scenes.push(ge.Scene)
    close(mixer.mix(1000)[GLIDE:], 0)
    stage.scenes.pop()
    close(mixer.mix(1000)[GLIDE:], 0.5)
    stage.scenes.push(ge.Scene)
    stage.scenes.switch(scene)
    assert voice.ended
    close(mixer.mix(1000)[GLIDE:], 0)
    other = steady().play(owner=node, mixer=mixer)
    node.remove()
    assert other.ended


@pytest.mark.parametrize("content", [None, b"", b"RIFF" + bytes(99), b"OggS" * 99])
def test_a_bad_file_is_named(tmp_path, content):
    if content is not None:
        (tmp_path / "bad.wav").write_bytes(content)
    with pytest.raises(ge.AssetError, match=r"bad\.wav"):
        ge.Sound(tmp_path / "bad.wav")


@pytest.mark.parametrize(
    "call",
    [
        lambda: ge.Sound(3),
        lambda: ge.Sound(np.zeros(0)),
        lambda: ge.Sound(np.zeros((2, 9))),
        lambda: ge.Sound(np.arange(9)),
        lambda: ge.Sound(np.array([np.nan])),
        lambda: steady().play(volume=-1),
        lambda: steady().play(pan=2),
        lambda: steady().play(owner="hero"),
    ],
)
def test_bad_arguments(call):
    with pytest.raises((TypeError, ValueError), match=r"must|a path"):
        call()


def test_a_voice_ends_on_the_silent_device():
    voice, deadline = steady(0, 441).play(), time.monotonic() + 30
    while voice.playing and time.monotonic() < deadline:
        time.sleep(0.005)
    assert voice.ended


@pytest.mark.skipif(not hasattr(os, "fork"), reason="forks")
def test_only_playing_opens_a_device_and_every_process_exits_cleanly():
    run_script("""
        import os, sys, warnings, numpy as np, glengine as ge
        sound = ge.Sound(np.zeros(999))
        assert "miniaudio" not in sys.modules
        sound.play(loop=True)
        warnings.simplefilter("ignore")
        if os.fork():
            assert os.wait()[1] == 0
        sound.play(loop=True)
    """)


def test_a_device_that_will_not_open_gives_silence():
    run_script(
        """
        import time, miniaudio, numpy as np, glengine as ge
        real = miniaudio.PlaybackDevice
        def no_card(*args, backends, **keywords):
            if backends is None:
                raise miniaudio.MiniaudioError("failed to init device")
            return real(*args, backends=backends, **keywords)
        miniaudio.PlaybackDevice = no_card
        voice = ge.Sound(np.zeros(999)).play()
        while voice.playing:
            time.sleep(0.005)
        """,
        GLENGINE_MUTE="",
    )


def test_a_voice_can_be_awaited(mixer):
    stage = ge.Stage()

    @stage.start_coroutine
    async def speech():
        await steady(frames=1000).play(mixer=mixer)

    for frames, waiting in (900, True), (200, False):
        mixer.mix(frames)
        stage.advance(0.1)
        assert speech.active == waiting


def test_a_voice_that_is_dying_away_outlasts_its_scene(mixer):
    stage = ge.Stage()
    stage.scenes.switch(ge.Scene)
    music = steady().play(loop=True, owner=stage.scenes.current, mixer=mixer)
    mixer.mix(100)
    music.stop(fade=1)
    stage.scenes.switch(ge.Scene)
    assert mixer.mix(RATE // 2)[-1] == pytest.approx(0.25, abs=0.01)


def test_a_fade_runs_its_course_through_a_pan_and_a_pause(mixer):
    voice = steady(1).play(0, loop=True, mixer=mixer)
    voice.fade_to(1, 1)
    ramp = np.arange(1, RATE + 1) / RATE
    mixer.mix(1000)
    voice.pan = -1
    close(mixer.mix(1000)[:, 0], ramp[1000:2000])
    voice.pause()
    close(mixer.mix(RATE)[GLIDE:], 0)
    voice.resume()
    close(mixer.mix(1000)[GLIDE:], ramp[2000 + 2 * GLIDE : 3000 + GLIDE, None] * (1, 0))


@pytest.mark.parametrize("starts_frozen", [False, True])
def test_a_voice_ends_when_its_owner_is_removed_from_a_frozen_scene(mixer, starts_frozen):
    stage, scene = ge.Stage(), ge.Scene()
    group = scene.add(ge.Container())
    owners = group.add(ge.Container()), scene
    stage.scenes.switch(scene)
    if starts_frozen:
        stage.scenes.push(ge.Scene)
    lost, kept = (steady().play(loop=True, owner=owner, mixer=mixer) for owner in owners)
    if not starts_frozen:
        stage.scenes.push(ge.Scene)
    group.remove()
    stage.advance(0)
    assert (lost.ended, kept.ended) == (True, False)
    stage.scenes.pop()
    assert mixer.voices == (kept,)
    assert not stage._step_scheduler.tick_hooks.places
