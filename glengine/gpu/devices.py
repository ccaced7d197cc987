"""A context and the one way into it. All OpenGL work happens inside `with device:`."""

from __future__ import annotations

import os
import threading
from collections import deque
from typing import Any

import moderngl

from glengine.core.errors import GraphicsError
from glengine.gpu.contexts import create_headless, wrap_current
from glengine.gpu.foothold import Foothold
from glengine.gpu.platforms import Binding, current_binding, switch, switch_to
from glengine.gpu.raw import Gl

UPLOAD_UNIT = 23  # moderngl binds a texture here to write to it. Shaders use those beneath.
_CONTEXTS_REMEMBERED = 8


class Device:
    ctx: moderngl.Context

    _forked = False  # Whether this process is a copy of one that had used OpenGL.
    _ever_made = False
    _abandoned: deque[Device] = deque()  # noqa: RUF012

    def __init__(self, binding: Binding) -> None:
        Device._ever_made = True
        self.binding = binding
        self.gl = Gl(binding.api)
        self.thread = threading.get_ident()
        self.closed = False
        self._depth = 0

    def __enter__(self) -> None:
        if self.closed:
            raise GraphicsError("this renderer is closed; make a new one")
        if Device._forked or self.thread != threading.get_ident():
            refuse_after_fork()
            self.check_thread()
        if not self._depth:
            self._take_over()
            self.ctx.gc()
        self._depth += 1

    def __exit__(self, *exception: object) -> None:
        self._depth -= 1
        if not self._depth:
            self._hand_back()

    def check_thread(self) -> None:
        if self.thread != threading.get_ident():
            raise GraphicsError(
                "a renderer works only on the thread that made it; make one for each thread, "
                "or use snapshot(), which works on any"
            )

    def bind(self, unit: int, texture: Any) -> None:
        texture.use(unit)

    def abandon(self) -> None:
        """Its owner was collected, on any thread. The next device to be made frees it."""
        Device._abandoned.append(self)

    def close(self) -> None:
        """Free the objects whose owners are gone, and the context if it is ours."""
        if not self.closed:
            if self._reachable():
                with self:
                    self.ctx.gc()
                self._destroy()
            self.closed = True

    def _adopt(self, ctx: moderngl.Context) -> None:
        self.ctx = ctx
        ctx.default_texture_unit = UPLOAD_UNIT

    def _reachable(self) -> bool:
        return not Device._forked

    def _destroy(self) -> None:
        self.ctx.release()

    def _take_over(self) -> None:
        raise NotImplementedError

    def _hand_back(self) -> None:
        raise NotImplementedError


class OwnDevice(Device):
    """A context that nobody else draws in. It is made current for each piece of work."""

    def __init__(self, binding: Binding, stays_current: bool) -> None:
        super().__init__(binding)
        self._stays_current = stays_current
        self._previous: Binding | None = None

    @classmethod
    def headless(cls) -> OwnDevice:
        refuse_after_fork()
        _free_abandoned()
        previous = current_binding()
        switch(previous, None)
        try:
            ctx = create_headless()
            # Not left current: a toolkit that then opened a GLX window would end the process.
            device = cls(_require_binding(), stays_current=False)
            device._adopt(ctx)
            device.gl.take_error()
        finally:
            switch_to(previous)
        return device

    @classmethod
    def of_window(cls) -> OwnDevice:
        """The current context, which belongs to a window of ours."""
        device = cls(_require_binding(), stays_current=True)
        device._adopt(wrap_current(device.binding.api, device.gl))
        return device

    def _take_over(self) -> None:
        if self._stays_current and self.binding.api.current_context() == self.binding.context:
            self._previous = self.binding  # As it is in every frame of a window.
        else:
            self._previous = current_binding()
            switch(self._previous, self.binding)

    def _hand_back(self) -> None:
        if self._previous is not None or not self._stays_current:
            switch(self.binding, self._previous)

    def _destroy(self) -> None:
        previous = current_binding()
        super()._destroy()
        switch_to(None if previous == self.binding else previous)


class HostDevice(Device):
    """Another program's context. It must be current, and its state is put back afterwards.

    Unless the context was named, this moves to whichever is current, and `ctx` then changes.
    """

    def __init__(self, named: moderngl.Context | None) -> None:
        refuse_after_fork()
        super().__init__(_require_binding())
        if named is not None:
            _check_is_current(named, self.binding)
        _free_abandoned()
        self._is_named = named is not None
        # Nothing tells a dead context from one that will be back, to have its objects freed.
        self._known: deque[Foothold] = deque(maxlen=_CONTEXTS_REMEMBERED)
        self._move_to(self.binding)
        self._hand_back()

    def bind(self, unit: int, texture: Any) -> None:
        self._foothold.state.save_unit(unit)
        texture.use(unit)

    def _take_over(self) -> None:
        if not self._foothold.enter():
            if self._is_named or (binding := current_binding()) is None:
                raise GraphicsError(
                    "the context that this renderer was attached to is not current; make it "
                    "current first, or attach again if the host has replaced it"
                )
            self._move_to(binding)
        self._foothold.state.save_unit(UPLOAD_UNIT)

    def _move_to(self, binding: Binding) -> None:
        """Leaves the host's state set aside."""
        foothold = next(filter(Foothold.enter, self._known), None)
        if foothold is None:
            self._known.append(foothold := Foothold(binding))
            foothold.state.save()
        self._foothold: Foothold = foothold
        self.binding, self.gl = binding, foothold.gl
        self._adopt(foothold.ctx)

    def _hand_back(self) -> None:
        self._foothold.state.restore()

    def _reachable(self) -> bool:
        if Device._forked or not self._foothold.enter():
            return False
        self._hand_back()
        return True

    def _destroy(self) -> None:
        self._foothold.remove_mark()
        super()._destroy()


def _check_is_current(ctx: moderngl.Context, current: Binding) -> None:
    switch(current, None)
    try:
        with ctx:  # This does nothing for a wrapper that does not know its context.
            its_own = current_binding()
    finally:
        switch_to(current)
    if its_own is not None and its_own.context != current.context:
        raise GraphicsError("another context is current; attach and draw inside `with ctx:`")


def _require_binding() -> Binding:
    if (binding := current_binding()) is None:
        raise GraphicsError(
            "no OpenGL context is current on this thread; attach after the host has made one "
            "current, or use Renderer.offscreen()"
        )
    return binding


def refuse_after_fork() -> None:
    if Device._forked:
        raise GraphicsError(
            "this process was forked from one that had used OpenGL, and drawing would hang; "
            'start workers with multiprocessing.get_context("spawn")'
        )


def _note_fork() -> None:
    Device._forked = Device._ever_made


def _free_abandoned() -> None:
    while True:
        try:
            device = Device._abandoned.popleft()
        except IndexError:
            return
        device.thread = threading.get_ident()
        device.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_note_fork)
