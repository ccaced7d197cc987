"""An attached renderer in a host's textures, and in the contexts that replace the first."""
# ruff: noqa: F811

import gc
import threading

import numpy as np
import pytest
from embedded_scene import effects_over, effects_stage
from helpers import BLUE, RED, assert_pixels, filled, linux_only, noise, premultiplied
from test_attach import SWITCHES, Host, host, stage_showing  # noqa: F401 (host is a fixture)

import glengine as ge
from glengine.gpu.platforms import current_binding

pytestmark = linux_only


def texels(texture):
    return np.frombuffer(texture.read(), np.uint8).reshape(texture.height, texture.width, 4)


def destroy(host):
    current_binding().release()
    host.ctx.release()


def test_effects_follow_the_bound_framebuffer_through_a_resize(host):
    stage = effects_stage()
    with ge.Renderer.attach() as renderer:
        for size in (32, 32), (50, 40):
            host.resize(*size)
            renderer.draw(stage)
            assert_pixels(host.pixels(), effects_over(BLUE, *size))


@pytest.mark.parametrize("by_number", [False, True])
def test_a_texture_gets_premultiplied_pixels_with_the_top_row_last(host, by_number):
    pixels = noise(16, 8, opaque=False)
    texture = host.ctx.texture((16, 8), 4, filled(RED, 16, 8))
    with ge.Renderer.attach() as renderer:
        renderer.draw(stage_showing(pixels), into=texture.glo if by_number else texture)
    assert abs(texels(texture)[::-1] - premultiplied(pixels)).max() <= 1
    assert_pixels(host.pixels(), BLUE)


def test_compositing_into_part_of_a_texture_under_hostile_state(host):
    texture = host.ctx.texture((48, 40), 4, filled(BLUE, 48, 40))
    for switch in SWITCHES:
        host.gl.Enable(switch)
    host.gl.Scissor(0, 0, 1, 1)
    before, stage = host.state(), effects_stage()
    with ge.Renderer.attach() as renderer:
        with renderer.current():
            renderer.draw(stage, into=texture, viewport=(8, 4, 30, 28), clear=False)
            assert renderer.size == (32, 32)
        assert host.state() == before
        assert stage.size == (30, 28)
        assert renderer.to_stage(8, 4) == (0, 0)
    expected = filled(BLUE, 48, 40)
    expected[4:32, 8:38] = effects_over(BLUE, 30, 28)
    assert_pixels(texels(texture)[::-1], expected)


def test_what_is_no_colour_texture_is_refused(host):
    ctx, stage = host.ctx, ge.Stage(4, 4, "red")
    unfit = [ctx.depth_texture((4, 4)), ctx.texture((4, 4), 4, dtype="u1"), 0, -1, 9999]
    unfit += [ctx.texture_array((4, 4, 1), 4).glo, ctx.texture((4, 4), 4, samples=4)]
    before = host.state()
    with ge.Renderer.attach() as renderer:
        for texture in unfit:
            with pytest.raises(ValueError, match="2D colour texture"):
                renderer.draw(stage, into=texture)
        with pytest.raises(TypeError, match="into must be"):
            renderer.draw(stage, into=ge.Canvas(4, 4))
        assert host.state() == before


def test_it_rebuilds_in_each_new_context_and_leaves_the_hosts_objects_alone():
    stage, host = effects_stage(), Host()
    with ge.Renderer.attach() as renderer:
        for _ in range(6):
            buffers = [host.ctx.buffer(b"host") for _ in range(8)]
            before = host.state()
            for _ in range(2):
                gc.collect()
                host.color.write(filled(BLUE, 32, 32))
                renderer.draw(stage)
                assert_pixels(host.pixels(), effects_over(BLUE, 32, 32))
            assert renderer.stats.bakes == 0
            assert host.state() == before
            assert {buffer.read() for buffer in buffers} == {b"host"}
            assert host.ctx.error == "GL_NO_ERROR"
            destroy(host)
            host = Host()
    assert_pixels(host.pixels(), BLUE)
    destroy(host)


def test_a_new_context_at_the_old_address_is_noticed(monkeypatch):
    first, stage = Host(), effects_stage()
    api, address = current_binding()[:2]
    with ge.Renderer.attach() as renderer:
        renderer.draw(stage)
        destroy(first)
        second = Host()
        with monkeypatch.context() as patch, ge.Renderer.attach() as namesake:
            namesake.draw(ge.Stage())  # It has objects with all of the same numbers.
            patch.setattr(api, "current_context", lambda: address)
            renderer.draw(stage)
            patch.undo()
        assert_pixels(second.pixels(), effects_over(BLUE, 32, 32))
    destroy(second)


def test_moving_between_two_live_contexts_does_not_leak(host):
    here, stage, counts = current_binding(), effects_stage(), []
    other, there = Host(), current_binding()
    with ge.Renderer.attach() as renderer:
        for _ in range(4):
            for binding in (there, here):
                gc.collect()
                binding.make_current()
                renderer.draw(stage)
            counts.append(host.live_textures())
    assert counts[-1] == counts[1]
    other.ctx.release()
    here.make_current()


def test_a_renderer_that_was_given_a_context_stays_with_it(host):
    binding = current_binding()
    with ge.Renderer.attach(host.ctx) as renderer:
        other = Host()
        with pytest.raises(ge.GraphicsError, match="not current"):
            renderer.draw(ge.Stage(4, 4, "red"))
        assert_pixels(other.pixels(), BLUE)
        destroy(other)
        binding.make_current()


def test_objects_dropped_on_another_thread_wait_for_the_next_frame(host):
    with ge.Renderer.attach() as renderer:
        renderer.draw(stage := stage_showing(filled(RED)))
        gc.collect()
        with renderer.current():
            before = host.live_textures()
            held = [renderer.ctx.texture_array((4, 4, 1), 4)]
        thread = threading.Thread(target=lambda: (held.clear(), gc.collect()))
        thread.start()
        thread.join()
        assert host.live_textures() == before + 1
        renderer.draw(stage)
        assert host.live_textures() == before


def test_a_textures_number_may_be_numpys(host):
    texture = host.ctx.texture((4, 4), 4)
    with ge.Renderer.attach() as renderer:
        renderer.draw(ge.Stage(4, 4, "red"), into=np.uint32(texture.glo))
    assert_pixels(texels(texture), RED)


def test_a_texture_whose_number_is_now_anothers_is_refused(host):
    stranger = host.ctx.texture((4, 4), 4, filled(BLUE, 4, 4))
    released, foreign = host.ctx.texture((4, 4), 4), host.ctx.texture((8, 8), 4)
    released.release()
    with ge.Renderer.attach() as renderer:
        for texture in released, foreign:
            texture._glo = stranger.glo  # Which numbers meet is up to the driver.
            with pytest.raises(ValueError, match="live 2D colour texture"):
                renderer.draw(ge.Stage(4, 4, "red"), into=texture)
    assert_pixels(texels(stranger), BLUE)
