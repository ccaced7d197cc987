"""A stage's stack of scenes, and the changes to it."""

from __future__ import annotations

import gc
import weakref
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, ClassVar, NamedTuple, TypeAlias

from glengine.core.errors import Error
from glengine.core.events import Handle, checked_callback
from glengine.display.container import Container
from glengine.display.scene import Scene
from glengine.display.transitions import Change, Transition, as_transition
from glengine.images.sheet import RasterSheet, Sheet

if TYPE_CHECKING:
    from glengine.display.stage import Stage

SceneSource: TypeAlias = Scene | Callable[[], Scene]
_MOST_CHAINED_CHANGES = 1000
_MOST_LINGERING = 2  # Scenes that have left and are not yet freed.
_MOST_GROWTH = 32 << 20  # Bytes of pictures, before it is worth a pause to free those scenes.
_LEAST_WEIGHT = _MOST_GROWTH // 64  # Or thousands of small ones would crowd the GPU's pages.
_AT_ONCE = Transition(0)


@dataclass(eq=False)
class _Request:
    source: SceneSource | None  # None pops. A factory gives way to the scene that it has made.
    transition: Transition
    replaces: bool = False
    hides: bool = False
    withdrawn: Scene | None = None  # What a pop takes, if that may not be the top.


class _Entry(NamedTuple):
    scene: Scene
    holder: Container  # Transitions move this, so the scene's own attributes stay the user's.
    hides: bool


class Scenes(Container):
    """`stage.scenes`. It joins the stage at the first change, in front of what is there by then.

    A change starts at once, or else when the one under way has ended. Each sends "start" and
    "end". In place of a scene, pass its class or any function that makes it, and it is built
    only when it is about to be seen.
    """

    events: ClassVar[tuple[str, ...]] = ("start", "end")

    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self._home = stage
        self._entries: list[_Entry] = []
        self._shown = self.add(Container())
        self._requests: deque[_Request] = deque()
        self._promised: list[_Request] = []  # The stack once all requests are carried out.
        self._steps: Iterator[None] | None = None
        self._stepper: Handle | None = None
        self._driving = False
        self._lingering: weakref.WeakValueDictionary[int, Scene] = weakref.WeakValueDictionary()
        self._least_weight = _weight_of_pictures()  # Since the last collection.

    @property
    def current(self) -> Scene | None:
        """The top scene."""
        return self._entries[-1].scene if self._entries else None

    @property
    def stack(self) -> tuple[Scene, ...]:
        """The scenes from the bottom up."""
        return tuple(entry.scene for entry in self._entries)

    @property
    def busy(self) -> bool:
        """Whether a change is under way."""
        return self._steps is not None

    def switch(self, scene: SceneSource, transition: Transition | str | None = None) -> None:
        """Replace all the scenes with this one. Changes that have yet to start are dropped."""
        request = _Request(_checked(scene), as_transition(transition), replaces=True)
        self._requests.clear()
        self._promised = [request]
        self._ask(request)

    def push(
        self, scene: SceneSource, transition: Transition | str | None = None, *, hide: bool = False
    ) -> None:
        """Pause the top scene and put this one over it. `hide` stops those beneath being drawn."""
        request = _Request(_checked(scene), as_transition(transition), hides=bool(hide))
        if isinstance(scene, Scene) and any(each.source is scene for each in self._promised):
            raise ValueError(f"{scene!r} is in the stack already; push a new one")
        self._promised.append(request)
        self._ask(request)

    def pop(self, transition: Transition | str | None = None) -> None:
        """Remove the top scene, and resume the one beneath."""
        request = _Request(None, as_transition(transition))
        if not self._promised:
            raise Error("there is no scene to pop; push() or switch() to one first")
        self._promised.pop()
        self._ask(request)

    def _withdraw(self, scene: Scene) -> None:
        kept = [each for each in self._promised if each.source is not scene]
        if len(kept) < len(self._promised):  # Or it is on its way out already.
            self._promised = kept
            self._ask(_Request(None, _AT_ONCE, withdrawn=scene))

    def _ask(self, request: _Request) -> None:
        if self.parent is None:
            self._home.add(self)
        self._requests.append(request)
        if self._steps is None and not self._driving:
            self._drive()

    def _drive(self, dt: float = 0.0) -> None:
        """Go on until a transition waits for the next step, or nothing is left to do."""
        self._driving = True
        try:
            for _ in range(_MOST_CHAINED_CHANGES):
                if self._steps is None:
                    if not self._requests:
                        return
                    self._steps = self._carry_out(self._requests.popleft())
                for _ in self._steps:
                    return
                self._steps = None
            raise Error("the scenes' hooks keep asking for another change, without end")
        except BaseException:
            self._steps = None
            self._promised = [_Request(scene, _AT_ONCE) for scene in self.stack]
            self._requests.clear()
            raise
        finally:
            self._driving = False
            if self._steps is not None:
                self._stepper = self._stepper or self.on_update(self._drive)
            elif self._stepper is not None:
                self._stepper.cancel()
                self._stepper = None

    def _carry_out(self, request: _Request) -> Iterator[None]:
        if len(self._lingering) > _MOST_LINGERING:
            self._free_pictures()
        if self._home.input._delivering:  # Or the press that opens a scene might close it too.
            self._home.input._forget_presses()
        self.emit("start")
        for entry in self._entries[:-1]:
            if entry.scene is request.withdrawn:
                self._exit(entry)
                self._show_uncovered(self._entries)
                self.emit("end")
                return
        if self.current is not None:
            if request.source is not None and not request.replaces:
                _tell(self.current, "pause")
            # Frozen from the start, so that whatever asked for this change cannot ask again.
            self.current._set_tree_stage(None)
        change = self._lay_out(request)
        # The request lasts as long as its scene, and a cover holds a picture and a loader.
        transition, request.transition = request.transition, _AT_ONCE
        try:
            yield from transition.steps(change)
            change.clear_old()
            change.enter_new()
        except Exception:  # Not `finally`, which the collector would run for a dropped stage.
            self._finish(change)
            raise
        self._finish(change)
        self.emit("end")

    def _free_pictures(self) -> None:
        """A tree is a cycle, and Python's collector counts objects, not the size of pictures."""
        if (weight := _weight_of_pictures()) > self._least_weight + _MOST_GROWTH:
            self._lingering.clear()
            gc.collect()
            self._least_weight = _weight_of_pictures()
        else:
            self._least_weight = min(weight, self._least_weight)

    def _lay_out(self, request: _Request) -> Change:
        source, leaving = request.source, []
        if request.replaces:
            leaving, old, new = self._entries[::-1], self._shown, self.add(Container())
            self._shown = new
        elif source is None:
            leaving = self._entries[-1:]
            old, new = leaving[0].holder, self._shown.insert(0, Container())
            if leaving[0].hides:  # What it hid comes back as a new scene would.
                self._gather(self._entries[:-1], new)
        else:
            old, new = self._shown.add(Container()), self._shown.add(Container())
            if request.hides:
                self._gather(self._entries, old)

        @cache  # So that it happens once.
        def clear_old() -> None:
            while leaving:
                self._exit(leaving.pop(0))
            for entry in self._entries if request.hides else ():
                entry.holder.visible = entry.holder is new

        @cache
        def enter_new() -> None:
            if source is None:
                self._show_uncovered([each for each in self._entries if each not in leaving])
                return
            scene = source if isinstance(source, Scene) else source()
            if not isinstance(scene, Scene):
                raise TypeError(f"{source!r} must return a Scene, not {scene!r}")
            if scene in self.stack:
                if not request.replaces:
                    raise ValueError(f"{scene!r} is in the stack already; push a new one")
                clear_old()  # It starts again, and cannot be in two places.
            holder = new.add(Container()) if request.replaces else new
            holder.add(scene)
            request.source, scene._scene_stack = scene, self
            self._entries.append(_Entry(scene, holder, request.hides))
            _tell(scene, "enter")

        veil = self.add(Container())
        return Change(self._home, self, old, new, veil, request.replaces, clear_old, enter_new)

    def _gather(self, entries: list[_Entry], container: Container) -> None:
        for entry in entries:
            container.add(entry.holder)

    def _exit(self, entry: _Entry) -> None:
        entry.scene._set_tree_stage(self.stage)  # So that what waits for it hears that it has left.
        try:
            _tell(entry.scene, "exit")
        finally:
            self._entries.remove(entry)
            self._lingering[id(entry.scene)] = entry.scene
            entry.scene._scene_stack = None
            entry.scene.remove()
            entry.holder.remove()

    def _finish(self, change: Change) -> None:
        try:
            change.clear_old()
        finally:
            change.veil.clear()
            change.veil.remove()
            self._gather(self._entries, self._shown)
            change.old.remove()
            new, self.flatten = change.new, False
            new.teleport(0, 0)
            new.alpha, new.rotation, new.scale, new.tint, new.visible = 1, 0, 1, "white", True
            new.mask, new.blend, new.filters, new.flatten = None, None, (), False
            if new is not self._shown and not new.children:
                new.remove()
            self._show_uncovered(self._entries)
        if (top := self.current) is not None and top._tree_stage is None:
            top._set_tree_stage(self.stage)
            _tell(top, "resume")

    def _show_uncovered(self, entries: list[_Entry]) -> None:
        hidden = False
        for entry in reversed(entries):
            entry.holder.visible, hidden = not hidden, hidden or entry.hides


def _weight_of_pictures() -> int:
    """All that are in memory, but for glyphs."""
    sheets = [each() for each in Sheet.by_id.valuerefs()]  # A copy, as a loader may be adding.
    pictures = [sheet for sheet in sheets if sheet and not isinstance(sheet, RasterSheet)]
    return sum([max(picture.weight, _LEAST_WEIGHT) for picture in pictures])


def _tell(scene: Scene, event: str) -> None:
    checked_callback(getattr(scene, f"on_{event}"))()
    scene.emit(event)


def _checked(source: SceneSource) -> SceneSource:
    if not (isinstance(source, Scene) or callable(source)):
        raise TypeError(f"expected a Scene, or a function that makes one, not {source!r}")
    return source
