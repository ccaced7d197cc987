import ctypes
import gc

import moderngl
import numpy as np
import pytest
from helpers import BLUE, RED, assert_pixels, filled, linux_only, noise, shot, solid

import glengine as ge
from glengine.gpu.platforms import LIBEGL, LIBGL, current_binding
from glengine.gpu.raw import Gl

pytestmark = linux_only

DEPTH_TEST, CULL_FACE, SCISSOR_TEST, BLEND, DISCARD = 0x0B71, 0x0B44, 0x0C11, 0x0BE2, 0x8C89
STENCIL_TEST, LOGIC_OP, PRIMITIVE_RESTART, SEAMLESS = 0x0B90, 0x0BF2, 0x8F9D, 0x884F
SWITCHES = [DEPTH_TEST, CULL_FACE, SCISSOR_TEST, DISCARD, STENCIL_TEST, LOGIC_OP]
UNPACK_ROW_LENGTH, PACK_ROW_LENGTH, ACTIVE_TEXTURE, TEXTURE0 = 0x0CF2, 0x0D02, 0x84E0, 0x84C0
# Program, vertex array, buffers, framebuffers, viewport, scissor, mask, blending, pixel store.
QUERIES = [0x8B8D, 0x85B5, 0x8894, 0x88EF, 0x88ED, 0x8CAA, 0x8CA6, 0x8CA7, 0x0BA2, 0x0C10, 0x0C23]
QUERIES += [0x80C8, 0x80C9, 0x80CA, 0x80CB, 0x8009, 0x883D, 0x0CF2, 0x0CF5, 0x0D02, 0x0D05]
QUERIES += [0x0C22, 0x0B40, 0x8F9E, 0x0C02, ACTIVE_TEXTURE]
PER_UNIT = [0x8069, 0x8C1D, 0x8919]  # The 2D texture, the array texture and the sampler.


class Host:
    def __init__(self):
        self.ctx = moderngl.create_context(
            standalone=True, backend="egl", libgl=LIBGL, libegl=LIBEGL
        )
        self.gl = Gl(current_binding().api)
        self.gl.take_error()
        self.resize(32, 32)

    def resize(self, width, height):
        size = width, height
        self.color = self.ctx.texture(size, 4, filled(BLUE, *size))
        self.ctx.framebuffer(self.color, self.ctx.depth_renderbuffer(size)).use()

    def pixels(self):
        return np.frombuffer(self.color.read(), np.uint8).reshape(*self.color.size[::-1], 4)[::-1]

    def state(self):
        def query(name):
            values = (ctypes.c_int * 4)()
            self.gl.GetIntegerv(name, values)
            return values[:]

        state = {name: query(name) for name in QUERIES}
        for name in (*SWITCHES, BLEND, PRIMITIVE_RESTART, SEAMLESS):
            state[name] = self.gl.IsEnabled(name)
        for unit in range(32):
            self.gl.ActiveTexture(TEXTURE0 + unit)
            state["unit", unit] = [query(name) for name in PER_UNIT]
        self.gl.ActiveTexture(state[ACTIVE_TEXTURE][0])
        return state

    def live_textures(self):
        is_texture = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_uint)(
            current_binding().api.load_opengl_function("glIsTexture")
        )
        return sum(map(is_texture, range(1, 2000)))


@pytest.fixture
def host():
    made = Host()
    yield made
    assert made.ctx.error == "GL_NO_ERROR"
    current_binding().release()
    made.ctx.release()


def stage_showing(pixels):
    stage = ge.Stage(*pixels.shape[1::-1])
    stage.add(ge.Sprite(ge.Texture(pixels), anchor=0))
    return stage


@pytest.mark.parametrize("named", [False, True])
def test_it_composites_into_the_bound_framebuffer_and_viewport(host, named):
    stage, expected = stage_showing(filled((255, 0, 0, 128), 8, 4)), filled(BLUE, 32, 32)
    with ge.Renderer.attach(host.ctx if named else None) as renderer:
        host.ctx.viewport = 4, 20, 16, 8
        renderer.draw(stage)
        expected[4:12, 4:20] = 128, 0, 127, 255
        assert_pixels(host.pixels(), expected)
        assert_pixels(renderer.read(), expected[4:12, 4:20])
        host.resize(16, 8)
        renderer.draw(stage, clear=True)
        assert_pixels(renderer.read(), filled((255, 0, 0, 128), 16, 8))
        assert (renderer.ctx is host.ctx) == named
    assert moderngl.get_context() is host.ctx
    assert host.ctx.gc_mode is None


def test_state_leaks_neither_way(host):
    ctx, gl, pixels = host.ctx, host.gl, noise(32, 32)
    stage = stage_showing(pixels)
    sampler = ctx.sampler(filter=(moderngl.NEAREST_MIPMAP_LINEAR, moderngl.NEAREST))
    array, buffer = ctx.texture_array((1, 1, 1), 4), ctx.buffer(reserve=16)
    for unit in range(32):
        sampler.use(unit)
        array.use(unit)
    ctx.blend_func, ctx.blend_equation = (ctx.ZERO, ctx.DST_COLOR), ctx.FUNC_REVERSE_SUBTRACT
    ctx.wireframe, ctx.cull_face = True, "front_and_back"
    for switch in SWITCHES:
        gl.Enable(switch)
    gl.Disable(PRIMITIVE_RESTART)
    gl.Disable(SEAMLESS)
    gl.PrimitiveRestartIndex(2)
    gl.Scissor(0, 0, 1, 1)
    gl.ColorMask(0, 1, 0, 0)
    gl.ClearColor(0.25, 0.5, 0.75, 1)
    gl.ActiveTexture(TEXTURE0 + 3)
    for name in (UNPACK_ROW_LENGTH, PACK_ROW_LENGTH):
        gl.PixelStorei(name, 7)
    for target in (0x88EB, 0x88EC, 0x8892):
        gl.BindBuffer(target, buffer.glo)
    before = host.state()
    with ge.Renderer.attach() as renderer:
        assert host.state() == before
        renderer.draw(stage, clear=True)
        stage.add(ge.Sprite(solid(RED, 600, 600), x=-900))  # The pages grow.
        canvas = ge.Canvas(32, 32)
        canvas.arc(16, 16, 99, 0, 7)
        canvas.clip()
        canvas.global_composite_operation = "multiply"
        canvas.draw_image(ge.Texture(pixels), 0, 0)
        stage.add(ge.Container(cache=True)).add(ge.Sprite(canvas, anchor=0))
        renderer.draw(stage, clear=True)
        assert host.state() == before
        assert_pixels(renderer.read(), pixels, within=0)
    assert host.state() == before


def test_a_snapshot_inside_a_host_leaves_its_context_current(host):
    binding = current_binding()
    with ge.Renderer.attach() as renderer:
        assert_pixels(shot(solid(RED)), RED)
        ge.Renderer.offscreen(4, 4).close()
        assert current_binding() == binding
        renderer.draw(stage_showing(filled(RED)))
    assert_pixels(host.pixels(), RED)


def test_closing_or_dropping_frees_our_objects_in_the_host(host):
    before = host.live_textures()
    for _ in range(5):
        ge.Renderer.attach().draw(stage_showing(filled(RED)))
        gc.collect()
    with ge.Renderer.attach() as renderer:
        counts = set()
        for _ in range(20):
            gc.collect()
            renderer.draw(stage_showing(filled(RED)))
            counts.add(host.live_textures())
        assert max(counts) <= 2 * min(counts)
    assert host.live_textures() == before


def test_no_context_or_the_wrong_one_is_an_error(host):
    binding = current_binding()
    with ge.Renderer.attach() as renderer:
        binding.release()
        with pytest.raises(ge.GraphicsError, match="no OpenGL context is current"):
            ge.Renderer.attach()
        with pytest.raises(ge.GraphicsError, match="not current"):
            renderer.draw(ge.Stage())
        binding.make_current()


def test_draws_inside_one_block_share_the_hosts_viewport(host):
    with ge.Renderer.attach() as renderer, renderer.current():
        for x in (0, 16):
            renderer.draw(ge.Stage(16, 32, "red"), viewport=(x, 0, 16, 32))
    assert_pixels(host.pixels(), RED)


def test_naming_a_context_that_is_not_current_is_an_error(host):
    binding, other = current_binding(), Host()
    with pytest.raises(ge.GraphicsError, match="another context is current"):
        ge.Renderer.attach(host.ctx)
    binding.make_current()
    other.ctx.release()
