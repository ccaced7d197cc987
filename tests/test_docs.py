"""Every code block of the manual is run or checked, and one of an unknown kind fails.

- A page's `python` blocks run in order as one program, in a process and a folder of their own.
- One that opens with `# name.py` is that file. The page's `sh` blocks may run it; if they do not,
  it runs in a real window, as it stands.
- The reference's examples run one by one, with the names that they assume.
- `sh` lines run, unless they would install something, take minutes or start this test run again.
  Of those, as of the `run:` lines in `yaml`, only the commands and the files are checked.
- The `json` and `text` blocks are compared with what the engine reads and writes.

The tutorial's steps are in test_tutorial.py.
"""

import functools
import pkgutil
import re
import shlex
import shutil
import sys
from pathlib import Path

import atlas_samples
import fontpkg_noto_sans
import numpy as np
import pytest
import soundfile
from glengine.demos import ASSETS
from helpers import BLUE, RED, ROOT, filled, run_program

import glengine as ge
import start
from glengine.cli.main import main
from glengine.testing import ImageMismatch, assert_pixels
from manual import DOCS, api, pictures, reference, tutorial
from manual.markdown import blocks, parse

RUNNER = Path(__file__).with_name("doc_runner.py")
TOPICS = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.glob("*.md"))]
REFERENCE = sorted(reference.FOLDER.glob("*.md"))
ONE_OF_A_KIND = {("input.md", "json"), ("testing.md", "text"), ("testing.md", "yaml")}
NEED_NO_FILES = (ROOT / "README.md", tutorial.PAGE)


def each_page(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


def texts(page, language):
    return [block.text for block in blocks(page) if block.language == language]


def program(page):
    parts = [block for block in blocks(page) if block.language == "python" and not block.file_name]
    return "\n".join(block.text for block in parts)


def files(page):
    return {block.file_name: block.text for block in blocks(page) if block.file_name}


def commands(page):
    lines = "".join(texts(page, "sh")).replace("\\\n", " ").splitlines()
    return [words for line in lines if (words := shlex.split(line, comments=True))]


def windowed_files(page):
    run = {word for words in commands(page) for word in words}
    return [name for name in files(page) if name not in run and not name.startswith("test_")]


def inline(page):
    return [token for part in parse(page) for token in part.children or ()]


def succeeds(arguments, folder, **environment):
    done = run_program(arguments, folder, PYTHONPATH="", **environment)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Traceback" not in done.stderr, done.stderr


@pytest.fixture(scope="module")
def readers_files(tmp_path_factory):
    """The demos' assets, and stand-ins for the reader's own."""
    folder = shutil.copytree(ASSETS, tmp_path_factory.mktemp("docs") / "files")
    font = next((fontpkg_noto_sans.ROOT / "files").glob("NotoSans[[]*.ttf"))
    (folder / "art").mkdir()
    for source, names in {
        font: "Title-Regular.ttf Title-Bold.ttf",
        ASSETS / "bunnies.png": "ship.png tiles.png art/walk_1.png",
        ASSETS / "golem.xml": "hero.xml",
        ASSETS / "flappy_wing.wav": "jump.wav",
    }.items():
        for name in names.split():
            shutil.copy(source, folder / name)
    soundfile.write(folder / "theme.ogg", np.zeros(4410), 44100)
    (folder / "tiny.fnt").write_text(
        'info face="Tiny" size=8\ncommon lineHeight=8 base=8\npage id=0 file="ship.png"\n'
        "char id=65 x=0 y=0 width=8 height=8 xoffset=0 yoffset=0 xadvance=8 page=0\n"
    )
    sliced = atlas_samples.aseprite(atlas_samples.SHEET)
    sliced["meta"]["slices"][0]["name"] = "panel"
    atlas_samples.write(folder, "ui.json", sliced)
    return folder


@pytest.fixture
def folder(page, readers_files, tmp_path):
    if page not in NEED_NO_FILES:
        shutil.copytree(readers_files, tmp_path, dirs_exist_ok=True)
    if page == tutorial.PAGE:
        (tmp_path / tutorial.FINISHED.name).write_text(tutorial.finished(), "utf-8")
    for name, text in files(page).items():
        (tmp_path / name).write_text(text, "utf-8")
    return tmp_path


@each_page(TOPICS + REFERENCE)
def test_no_block_escapes(page):
    others = [block.language for block in blocks(page) if block.language not in ("python", "sh")]
    assert sorted(others) == sorted(kind for name, kind in ONE_OF_A_KIND if DOCS / name == page)
    if any(name.startswith("test_") for name in files(page)):
        assert ["pytest"] in commands(page)


@each_page([page for page in TOPICS if program(page) and page != tutorial.PAGE])
def test_the_examples_run(page, folder):
    if 'backend="egl"' in program(page) and sys.platform != "linux":
        pytest.skip("uses EGL")
    (folder / "page.py").write_text(program(page), "utf-8")
    succeeds(["-W", "error", RUNNER, "offscreen", "page.py"], folder)


@each_page([page for page in TOPICS if windowed_files(page)])
def test_the_whole_programs_run_in_a_window(page, folder, display):
    for name in windowed_files(page):
        succeeds([RUNNER, "window", name], folder, DISPLAY=display)


@each_page([page for page in REFERENCE if program(page)])
def test_the_references_examples_run(page, folder, display):
    paths = [folder / f"example_{number}.py" for number in range(len(blocks(page)))]
    for path, block in zip(paths, blocks(page), strict=True):
        path.write_text(block.text, "utf-8")
    succeeds([RUNNER, "fragments", *paths], folder, DISPLAY=display)


@each_page([page for page in TOPICS if commands(page)])
def test_the_commands_run(page, folder):
    for words in commands(page):
        if words[0] in ("glengine", "pytest"):
            succeeds(["-m", *words], folder)
        elif words[0] == "python" and words[1] in files(page):
            succeeds(words[1:], folder)
        else:
            check_without_running(words)


def check_without_running(words):
    match [Path(words[0]).name, *words[1:]]:
        case ["python3", "start.py", command, *_]:
            assert command in start.COMMANDS
        case ["python" | "python3", "-m", module, *_]:
            assert pkgutil.resolve_name(module)
        case ["pip", "install", "-r", requirements]:
            assert (ROOT / requirements).exists()
        case ["apt-get", "install", "-y", *packages]:
            assert set(packages) <= set(start.MESA)
        case ["pip", "install", *_] | ["apt-get", "update"] | ["glengine", "info"] | ["pytest", *_]:
            pass
        case _:
            pytest.fail(f"nothing checks `{shlex.join(words)}`")


def test_the_ci_recipe_has_known_commands():
    (recipe,) = texts(DOCS / "testing.md", "yaml")
    steps = " && ".join(re.findall(r"- run: (.*)", recipe)).split(" && ")
    assert len(steps) > 3
    for step in steps:
        check_without_running(shlex.split(step))


def test_the_sample_of_recorded_input_replays(tmp_path):
    (tmp_path / "a.json").write_text(*texts(DOCS / "input.md", "json"))
    stage = ge.Stage()
    stage.input.replay(ge.load_input(tmp_path / "a.json"))
    stage.advance(1.5)
    assert stage.input.is_down("space")
    assert stage.input.pointer == (10, 20)


def test_the_sample_of_a_failure_is_what_one_says():
    (sample,) = texts(DOCS / "testing.md", "text")
    pixels = filled(RED, 16, 8)
    pixels[2:4, 5:8] = BLUE
    with pytest.raises(ImageMismatch) as failure:
        assert_pixels(pixels, RED)
    assert sample.startswith(f"ImageMismatch: {failure.value}\n")


@each_page(TOPICS)
def test_the_options_in_the_text_are_the_commands(page, capsys):
    for token in inline(page):
        if token.type == "code_inline" and re.match(r"glengine \w", token.content):
            with pytest.raises(SystemExit, match="0"):
                main([token.content.split()[1], "--help"])
            known = capsys.readouterr().out.split()
            assert set(re.findall(r"--[\w-]+", token.content)) <= set(known)


@each_page(sorted(DOCS.glob("from-*.md")))
def test_the_mappings_name_what_exists(page):
    texture = ge.Texture(filled(RED))
    stage, clip = ge.Stage(), ge.MovieClip([texture])
    ours = {"ge": ge, "stage": stage, "clip": clip, "node": ge.Sprite(texture), "texture": texture}
    ours |= {"canvas": ge.Canvas(1, 1), "event": ge.Event, "handle": ge.Handle, "voice": ge.Voice}
    rows = [line.split(" | ", 1) for line in page.read_text("utf-8").splitlines() if " | " in line]
    names = re.findall(r"`(\w+)((?:\.\w+)+)", " ".join(row[1] for row in rows))
    assert len(names) > 25
    for owner, path in names:
        if owner in ours:
            functools.reduce(getattr, path.split(".")[1:], ours[owner])


@each_page(TOPICS + REFERENCE)
def test_the_links_lead_somewhere(page):
    for token in inline(page):
        link = token.attrs.get("href") or token.attrs.get("src")
        if link and "://" not in link:
            name, _, heading = link.partition("#")
            target = page.parent / name if name else page
            assert target.exists(), link
            assert not heading or heading in anchors(target), link


@functools.cache
def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_the_readme_leads_to_every_page_and_opens_with_ten_lines():
    readme = ROOT / "README.md"
    linked = {ROOT / token.attrs["href"] for token in inline(readme) if token.type == "link_open"}
    assert set(DOCS.glob("*.md")) <= linked
    assert len([line for line in files(readme)["hello.py"].splitlines() if line]) <= 10


def test_each_picture_is_generated_shown_and_small():
    shown = {
        page.parent / token.attrs["src"]
        for page in TOPICS
        for token in inline(page)
        if token.type == "image"
    }
    generated = {pictures.FOLDER / f"{name}.webp" for name in pictures.PICTURES}
    assert generated == set(pictures.FOLDER.iterdir()) <= shown
    assert max(path.stat().st_size for path in shown) < 100_000


@pytest.mark.parametrize("name", pictures.PICTURES)
def test_the_pictures_can_be_drawn_again(name):
    stored = ge.Texture(pictures.FOLDER / f"{name}.webp")
    assert pictures.PICTURES[name]().size == stored.size


def test_the_reference_is_current():
    stored = {page.name: page.read_text("utf-8") for page in REFERENCE}
    assert stored == reference.pages(), "run python3 start.py docs"


def test_all_that_is_public_has_a_docstring():
    assert api.undocumented() == []


def test_the_reference_has_every_public_attribute_of_what_users_hold():
    stage, texture = ge.Stage(), ge.Texture(filled(RED))
    held = [stage, stage.input, stage.scenes, stage.input.tooltips, stage.input.gamepad()]
    held += [stage.on("quit", print), stage.wait(1), ge.Sound(np.zeros(9)).play(mixer=ge.Mixer())]
    held += [ge.Emitter(texture), ge.Text(), ge.Canvas(1, 1), ge.Camera(), ge.MovieClip([texture])]
    by_name = {thing.name: thing for thing in api.public()}
    plumbing = {name.rpartition(".")[2] for name in api.PLUMBING}
    for thing in held:
        kinds = [by_name[kind.__name__] for kind in type(thing).__mro__ if kind.__name__ in by_name]
        listed = {member.name for kind in kinds for member in api.members(kind, api.public())}
        assert {name for name in dir(thing) if name[0] != "_"} - plumbing <= listed, thing
