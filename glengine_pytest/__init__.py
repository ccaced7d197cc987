"""glengine's pytest plugin. Every pytest run loads it, so it imports glengine only on use."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from glengine import Renderer
    from glengine.testing import References

_UPDATED = "updated_reference"
_MIXER_MODULE = "glengine.audio.mixer"


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("glengine", "glengine's render tests")
    group.addoption(
        "--update-references",
        action="store_true",
        dest="glengine_update",
        help="write the reference pictures that are missing or do not match",
    )
    group.addoption(
        "--render-failures",
        dest="glengine_failures",
        metavar="FOLDER",
        help="where the sheets of failed comparisons go (default: render-failures in the rootdir)",
    )


def pytest_configure(config: pytest.Config) -> None:
    # Not in a fixture: the sound device opens once, perhaps in a test that has none of ours.
    if "GLENGINE_MUTE" not in os.environ:
        patch = pytest.MonkeyPatch()
        patch.setenv("GLENGINE_MUTE", "1")
        config.add_cleanup(patch.undo)


@pytest.fixture(autouse=True)
def _glengine_mixer() -> Iterator[None]:
    """What a test does to glengine's one mixer ends with it."""
    module = sys.modules.get(_MIXER_MODULE)
    before = module and (module.mixer.volume, module.mixer.max_voices, module.mixer.voices)
    yield
    if module := sys.modules.get(_MIXER_MODULE):
        mixer, fresh = module.mixer, module.Mixer()
        volume, most, earlier = before or (fresh.volume, fresh.max_voices, ())
        for voice in set(mixer.voices).difference(earlier):
            voice.stop()
        mixer.volume, mixer.max_voices = volume, most


@pytest.fixture
def renderer() -> Iterator[Renderer]:
    """A new 64x64 offscreen glengine renderer, which must end with no OpenGL error."""
    from glengine import Renderer

    with Renderer.offscreen(64, 64) as made:
        yield made
        if made._device.closed:  # By the test.
            return
        with made.current():
            error = made.ctx.error
    if error != "GL_NO_ERROR":
        pytest.fail(f"the renderer ended with the OpenGL error {error}", pytrace=False)


@pytest.fixture
def assert_image(request: pytest.FixtureRequest) -> References:
    """Call it with a stage, node, texture, renderer or picture, to compare with a stored PNG."""
    from glengine.testing import References
    from glengine.testing.report import remove_report

    test = request.node
    remove_report(_report_stem(test))
    return References(
        test.path.parent / "references" / test.path.stem / _file_name(test),
        update=request.config.getoption("glengine_update"),
        # These reach the summary from an xdist worker too.
        on_update=lambda path: test.user_properties.append((_UPDATED, str(path))),
    )


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_makereport(item: pytest.Item, call: pytest.CallInfo[None]) -> None:
    if call.excinfo and hasattr(call.excinfo.value, "_glengine_pictures"):
        from glengine.testing.report import write_report

        error: Any = call.excinfo.value
        error.add_note(write_report(error._glengine_pictures, _report_stem(item)))


def pytest_terminal_summary(terminalreporter: Any, config: pytest.Config) -> None:
    if config.getoption("glengine_update"):
        paths = {
            path
            for reports in terminalreporter.stats.values()
            for report in reports
            for name, path in getattr(report, "user_properties", ())
            if name == _UPDATED
        }
        terminalreporter.section(f"reference pictures written: {len(paths)}")
        for path in sorted(paths):
            terminalreporter.line(path)


def _file_name(test: pytest.Item) -> str:
    from glengine.testing.references import safe_name

    classes = [node.name for node in test.listchain() if isinstance(node, pytest.Class)]
    return safe_name(".".join([*classes, test.name]))


def _report_stem(test: pytest.Item) -> Path:
    from glengine.testing.references import safe_name

    config = test.config
    chosen = config.getoption("glengine_failures")
    folder = (
        config.invocation_params.dir / chosen if chosen else config.rootpath / "render-failures"
    )
    module = test.nodeid.partition("::")[0].removesuffix(".py")
    return Path(folder, safe_name(module.replace("/", ".")), _file_name(test))
