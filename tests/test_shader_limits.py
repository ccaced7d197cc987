"""The shaders keep within the least that OpenGL 3.3 promises, however much this driver has."""

import re

import moderngl
import pytest
from helpers import RED, WHITE, drawn, solid

import glengine as ge

MOST_SAMPLERS, MOST_PASSED = 16, 60


def declarations(source):
    """The lines that the preprocessor would keep. It knows only the forms that our shaders use."""
    defines, kept, branches = {}, [], []
    for line in source.split("\n"):
        word, _, rest = line.split("//")[0].strip().partition(" ")
        if word in ("#if", "#ifdef", "#ifndef"):
            branches.append([])
        if word in ("#if", "#ifdef", "#ifndef", "#elif", "#else"):
            test = {"#ifdef": f"defined({rest})", "#ifndef": f"!defined({rest})", "#else": "1"}
            test = re.sub(
                r"defined\((\w+)\)", lambda at: str(at[1] in defines), test.get(word, rest)
            )
            test = test.replace("&&", "and").replace("||", "or").replace("!", "not ")
            branches[-1].append(not any(branches[-1]) and eval(test))
        elif word == "#endif":
            branches.pop()
        elif all(each[-1] for each in branches):
            if word == "#define":
                name, _, defines[name] = rest.partition(" ")
            kept.append(f"{word} {rest}")
    return re.sub(r"\[(\w+)\]", lambda at: f"[{defines.get(at[1], at[1])}]", "\n".join(kept))


def count(source, pattern):
    """How many numbers or samplers the matching declarations come to."""
    total = 0
    for kind, names in re.findall(rf"^{pattern} ([^;]+);", declarations(source), re.M):
        parts = int(kind[-1]) if "vec" in kind else 1
        total += parts * sum(int(n or 1) for n in re.findall(r"\w+(?:\[(\d+)\])?", names))
    return total


@pytest.mark.parametrize("tiled", [False, True])
def test_a_draw_with_every_feature_at_once(monkeypatch, tiled):
    sources, compile_program = [], moderngl.Context.program

    def note(ctx, vertex_shader, fragment_shader):
        sources.append(vertex_shader)
        return compile_program(ctx, vertex_shader, fragment_shader)

    monkeypatch.setattr(moderngl.Context, "program", note)
    stage, red = ge.Stage(64, 64), solid(RED, 8, 8, mipmaps=True)
    flashed = ge.TilingSprite(red, 8, 8) if tiled else ge.Sprite(red)
    stage.add(flashed).position, flashed.filters = (8, 8), [ge.ColorMatrix(flash=1)]
    stage.add(ge.Sprite(red, x=24, y=8, filters=[ge.Blur(1)], blend="add"))
    stage.add(ge.Sprite(red, x=40, y=8, mask=ge.Sprite(red)))
    stage.add(ge.Sprite(red, x=56, y=8, mask=(-3, -3, 6, 6), rotation=10))
    stage.add(ge.Emitter(red, y=50)).burst(1)
    with ge.Renderer.offscreen(64, 64) as renderer:
        pixels = drawn(renderer, stage)
    assert [*map(tuple, pixels[8, 8::16])] == [WHITE, RED, RED, RED]
    assert any("#define BUNDLED_COLORS" in source for source in sources)
    for source in sources:
        assert count(source, r"uniform (i?sampler\w+)") <= MOST_SAMPLERS
        clip_distances = 4 * ("gl_ClipDistance" in declarations(source))
        assert count(source, r"(?:flat )?out (\w+)") + clip_distances <= MOST_PASSED
