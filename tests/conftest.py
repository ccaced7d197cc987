import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

# Mesa then offers no more than the oldest OpenGL that we support.
os.environ.setdefault("MESA_GL_VERSION_OVERRIDE", "3.3")
os.environ.setdefault("MESA_GLSL_VERSION_OVERRIDE", "330")
# No test may open a window on the user's screen.
for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE"):
    os.environ.pop(name, None)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(params=["pooled", "alone"])
def each_batch_route(request, monkeypatch):
    """A small batch is drawn with the sprites. The second run sends it the way of a large one."""
    if request.param == "alone":
        monkeypatch.setattr("glengine.display.sprite_batch.MOST_POOLED", 0)


@pytest.fixture(scope="session")
def display():
    """The name of a private Xvfb screen."""
    if sys.platform != "linux" or not (shutil.which("Xvfb") and shutil.which("xdotool")):
        if os.environ.get("CI"):
            pytest.fail("Xvfb and xdotool are missing")
        pytest.skip("needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp"]
    with subprocess.Popen(
        [*command, "-noreset"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()
