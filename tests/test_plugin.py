"""The pytest plugin, used as a user would: by running pytest on a project of their own."""

import shutil
import textwrap
import zipfile

import numpy as np
import pytest
from helpers import BLUE, RED, ROOT, filled, run_program
from PIL import Image

from glengine.testing.report import MARK

SCENE = """
    import os
    import numpy as np
    import glengine as ge

    def test_scene(assert_image):
        stage = ge.Stage(16, 8, "red")
        if os.environ.get("FAULT"):
            patch = ge.Texture(np.full((2, 3, 3), (0, 0, 255), np.uint8))
            stage.add(ge.Sprite(patch, x=5, y=2, anchor=0))
        assert_image(stage)
"""
REFERENCE = "references/test_game/test_scene.png"
SHEET = "render-failures/test_game/test_scene.sheet.png"


@pytest.fixture
def run(tmp_path):
    def run(source, *arguments, **environment):
        (tmp_path / "test_game.py").write_text(textwrap.dedent(source))
        command = ["-m", "pytest", "-q", "-W", "error", "-p", "no:hypothesispytest", *arguments]
        return run_program(command, cwd=tmp_path, **environment)

    return run


def read(path):
    with Image.open(path) as image:
        return np.asarray(image)


def test_a_reference_from_missing_to_written_to_broken_to_mended(run, tmp_path):
    reference, sheet = tmp_path / REFERENCE, tmp_path / SHEET
    missing = run(SCENE)
    assert missing.returncode == 1
    assert f"there is no reference {reference}" in missing.stdout
    assert "--update-references" in missing.stdout
    assert not reference.exists()

    written = run(SCENE, "--update-references")
    assert written.returncode == 0
    assert str(reference) in written.stdout
    assert np.array_equal(read(reference), filled(RED, 16, 8))

    broken = run(SCENE, FAULT="1")
    assert broken.returncode == 1
    assert "6 of 128 pixels differ by more than 1, in x 5-7, y 2-3" in broken.stdout
    assert str(sheet) in broken.stdout
    panels = np.array_split(read(sheet), 3, axis=1)
    counts = [[(p == color).all(axis=2).sum() / 400 for color in (RED, BLUE, MARK)] for p in panels]
    assert counts == [[128, 0, 0], [122, 6, 0], [0, 0, 6]]
    assert tuple(read(sheet.with_name("test_scene.actual.png"))[2, 5]) == BLUE

    assert run(SCENE).returncode == 0
    assert not list(sheet.parent.iterdir())


def test_xdist_workers_update_and_report_without_sharing_a_file(run, tmp_path):
    source = """
        import os
        import pytest
        import glengine as ge

        NAMES = ["a/b", "a:b", "../c", "x" * 300, "x" * 301]

        @pytest.mark.parametrize("name", NAMES)
        def test_red(assert_image, renderer, name):
            renderer.draw(ge.Stage(1, 1, (9 * NAMES.index(name), int(os.environ["GREEN"]), 0)))
            assert_image(renderer)

        class TestOther:
            def test_red(self, assert_image):
                assert_image(ge.Stage(1, 1, "red"))
    """
    written = run(source, "-n2", "--update-references", GREEN="0")
    assert "reference pictures written: 6" in written.stdout
    assert len(list(tmp_path.glob("references/test_game/*.png"))) == 6
    failed = run(source, "-n2", "--render-failures=out", GREEN="2")
    assert "5 failed, 1 passed" in failed.stdout
    sheets = list(tmp_path.glob("out/test_game/*.sheet.png"))
    assert [str(sheet) in failed.stdout for sheet in sheets] == [True] * 5


def test_sound_is_muted_gl_errors_fail_and_only_real_failures_get_sheets(
    run, tmp_path, monkeypatch
):
    source = """
        import os
        import pytest
        import glengine as ge
        from glengine.testing import assert_pixels

        def test_muted():
            assert os.environ["GLENGINE_MUTE"] == "1"

        def test_gl_error(renderer):
            with renderer.current():
                renderer.ctx.enable_direct(1)

        def test_caught():
            with pytest.raises(AssertionError):
                assert_pixels(ge.Stage(2, 2), "red")

        def test_calculated():
            assert_pixels(ge.Stage(2, 2), ge.Stage(3, 1))
    """
    monkeypatch.delenv("GLENGINE_MUTE")
    said = run(source).stdout
    assert "1 failed, 3 passed, 1 error" in said
    assert "GL_INVALID_ENUM" in said
    assert "the picture is 2x2, and 3x1 was expected" in said
    assert [path.name for path in tmp_path.rglob("*.sheet.png")] == ["test_calculated.sheet.png"]


def test_a_run_that_does_not_use_it_imports_and_writes_nothing(run, tmp_path):
    (tmp_path / "conftest.py").write_text(
        "import sys\n"
        "def pytest_unconfigure():\n"
        "    print(sorted({'glengine_pytest', 'glengine', 'numpy', 'PIL'} & set(sys.modules)))"
    )
    said = run("def test_good(): pass\ndef test_bad(): assert False").stdout
    assert "1 failed, 1 passed" in said
    assert said.splitlines()[-1] == "['glengine_pytest']"
    assert not (tmp_path / "render-failures").exists()


def test_it_comes_with_the_wheel(run, tmp_path_factory, tmp_path):
    built = tmp_path_factory.mktemp("wheel")
    skipped = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "tests")
    shutil.copytree(ROOT, built / "source", ignore=skipped)
    build = "from setuptools import build_meta; build_meta.build_wheel('..')"
    assert run_program(["-c", build], cwd=built / "source").returncode == 0
    with zipfile.ZipFile(next(built.glob("*.whl"))) as wheel:
        wheel.extractall(site := built / "site")
    source = f"""{SCENE}
    def test_from_the_wheel(pytestconfig):
        plugins = dict(pytestconfig.pluginmanager.list_plugin_distinfo())
        import glengine_pytest, glengine.testing
        assert str(plugins[glengine_pytest].locate_file("")) == {str(site)!r}
        assert glengine_pytest.__file__.startswith({str(site)!r})
        assert glengine.testing.__file__.startswith({str(site)!r})
    """
    done = run(source, "--update-references", PYTHONPATH=str(site))
    assert "2 passed" in done.stdout, done.stdout
    assert np.array_equal(read(tmp_path / REFERENCE), filled(RED, 16, 8))


def test_a_test_may_close_the_renderer_it_was_given(renderer):
    with renderer:
        assert renderer.size == (64, 64)


def test_what_a_test_does_to_the_mixer_ends_with_it(run):
    source = """
        import numpy as np
        import pytest

        @pytest.mark.parametrize("turn", range(3))
        def test_noise(turn):
            import glengine as ge

            assert (ge.mixer.volume, ge.mixer.max_voices, ge.mixer.voices) == (1, 32, ())
            ge.Sound(np.zeros(44100)).play(loop=True)
            ge.mixer.volume, ge.mixer.max_voices = 0.5, 3
    """
    assert "3 passed" in run(source).stdout
