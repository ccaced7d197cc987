"""Each example runs as it is, with its real toolkit, and is watched from outside."""

import subprocess
import sys

import pytest
from helpers import ROOT
from window_driver import find_window, screen, wait_for, xdotool

SKY, INVERTED_SKY, GRASS, PLATE = (32, 64, 96), (223, 191, 159), (0, 128, 0), (242, 182, 50)


def hosts_own_pixels_are_right(toolkit, pixels):
    height, width = pixels.shape[:2]
    if toolkit == "Qt":  # The button is grey.
        return pixels[-10, width - 20].min() > 200
    if toolkit == "moderngl":  # The cube is mid-screen, with white figures on its upper half.
        upper, lower = (pixels[rows, 200:] for rows in (slice(height // 2), slice(height // 2, -1)))
        is_green = abs(pixels[height * 9 // 16, width // 2] - GRASS).max() <= 1
        return is_green and upper.min(axis=2).max() > 250 > lower.min(axis=2).max()
    return (pixels[-40:] == GRASS).all() and (pixels[-41] == SKY).all()


@pytest.mark.parametrize("toolkit", ["Qt", "pygame", "pyglet", "moderngl"])
def test_it_shows_both_pictures_through_a_resize_and_takes_input(toolkit, display, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.setenv("SDL_VIDEO_X11_WMCLASS", f"glengine in {toolkit}")
    command = [sys.executable, ROOT / "examples" / f"in_{toolkit.lower()}.py"]

    def shows(size, lens):
        assert process.poll() is None, process.stderr.read()
        pixels = screen(*size)[..., :3].astype(int)
        expected = {(30, 48): PLATE, lens: INVERTED_SKY, (size[0] - 2, 2): SKY, (2, 2): SKY}
        return (
            all(abs(pixels[y, x] - color).max() <= 1 for (x, y), color in expected.items())
            and (pixels[77, 110] < SKY).all()  # The shadow.
            and hosts_own_pixels_are_right(toolkit, pixels)
        )

    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            window = find_window(f"glengine in {toolkit}")
            for size in (480, 320), (640, 440):
                xdotool("windowsize", window, *size)
                wait_for(lambda size=size: shows(size, (70, 150)))
            label = screen(200, 76)[30:, 40:180].tobytes()
            xdotool("mousemove", 110, 48, "click", 1)
            wait_for(lambda: screen(200, 76)[30:, 40:180].tobytes() != label)
            xdotool("mousemove", 70, 150, "mousedown", 1, "mousemove", 70, 250, "mouseup", 1)
            wait_for(lambda: shows(size, (70, 250)))
            if toolkit != "moderngl":
                xdotool("keydown", "Right")
                wait_for(lambda: (screen(71, 251)[250, 70, :3] == SKY).all())
        finally:
            xdotool("keyup", "Right")
            process.kill()
        assert "Traceback" not in process.stderr.read()
