"""Drives and watches a real window from outside, through the X server."""

import os
import subprocess
import time

import numpy as np
from PIL import ImageGrab


def xdotool(*words, display=None):
    env = os.environ | ({"DISPLAY": display} if display else {})
    command = ["xdotool", *map(str, words)]
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=60).stdout


def find_window(title, display=None):
    """Wait for the window, put it in the screen's corner, and give it the keyboard."""
    # xdotool cannot read SDL's titles, so pygame's windows are given theirs as a class too.
    search = "search", "--sync", "--onlyvisible", "--name", "--class", title
    found = xdotool(*search, display=display).split()[0]
    xdotool("windowmove", found, 0, 0, "windowfocus", "--sync", found, display=display)
    return found


def screen(width, height, display=None):
    grabbed = ImageGrab.grab((0, 0, width, height), xdisplay=display or os.environ["DISPLAY"])
    return np.asarray(grabbed.convert("RGBA"))


def wait_for(condition, step=lambda: time.sleep(0.02)):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        step()
