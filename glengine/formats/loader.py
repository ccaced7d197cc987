"""Loads a named bag of files while the game goes on."""

from __future__ import annotations

import inspect
import time
from collections import deque
from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Self, overload

from glengine.core import checks
from glengine.core.errors import AssetError, Error, unknown_name
from glengine.core.events import Callback, Handle, Listeners
from glengine.display.node import Node
from glengine.formats.asset_kinds import KINDS, kind_of
from glengine.formats.background import Job, Worker, cache_key, cached, remember
from glengine.images.pixels import PathLike, size_of_file
from glengine.images.sheet import UPLOAD_AHEAD_BYTES
from glengine.images.stand_in import stand_in_for
from glengine.images.texture import Texture
from glengine.timing.futures import Cancelled
from glengine.timing.routines import wait_until

EVENTS = ("item", "progress", "error", "ready", "complete")
_PATIENCE = 30  # Polls with no upload, after which nothing can be drawing the stage.


@dataclass(eq=False)
class _Load:
    name: str
    job: Job
    key: object = None
    stands_in: bool = False
    rows_left: int | None = None  # To be uploaded. None until a renderer has been asked.
    idle_polls: int = 0


class Loader:
    """Reads images, atlases, maps, fonts, emitters and sounds on another thread.

        assets = Loader(stage, {"hero": "hero.xml", "jump": "jump.wav"})
        assets.on("complete", lambda: stage.add(MovieClip(assets["hero"])))

    Results and events come in the steps of `owner`, a stage or any node, so none comes after that
    has left. A file that is still in use from an earlier load is not read again.

    Events: "item" passes a name and its asset, "progress" the share that is usable, and "error" an
    AssetError, which with no listener is raised. "ready" comes when all is usable, if only as a
    stand-in, and "complete" when all is loaded. A failure holds up neither.
    """

    def __init__(
        self, owner: Node, files: Mapping[str, PathLike] | None = None, *, folder: PathLike = ""
    ) -> None:
        if not isinstance(owner, Node):
            raise TypeError(f"a Loader's first argument is a stage or a node, not {owner!r}")
        if not isinstance(files, Mapping | None):
            raise TypeError(f"files must be a dict of names and paths, not {files!r}")
        self.errors: dict[str, AssetError] = {}
        """The failures so far, by name."""
        self._owner: Node | None = owner
        self._folder = Path(folder)
        self._names: dict[str, None] = {}
        self._assets: dict[str, Any] = {}
        self._loads: deque[_Load] = deque()
        self._settled: set[str] = set()  # Usable, or past hope.
        self._news: deque[tuple[str, tuple[object, ...]]] = deque()
        self._listeners = Listeners()
        self._awaiters = Listeners()  # They get the errors that no listener does.
        # Full pictures have a thread of their own, so that nothing else waits behind them.
        self._worker, self._slow_worker = Worker(), Worker()
        self._owed = ["ready", "complete"]
        self._stepper = owner.on_update(self._step)
        for name, path in (files or {}).items():
            self.add(name, path)

    def add(
        self,
        name: str,
        path: PathLike,
        *,
        kind: str | None = None,
        stand_in: PathLike | None = None,
        **options: Any,
    ) -> None:
        """Start loading. `kind` overrides the guess, and `options` go to the reader.

        `stand_in` is a small copy of an image. The item is then usable as soon as that is, as a
        texture of the full size, which turns sharp by itself when the image arrives.
        """
        if self._owner is None:
            raise Error("this loader was cancelled; make a new one")
        if not isinstance(name, str):
            raise TypeError(f"an item's name must be a string, not {name!r}")
        if name in self._names:
            raise ValueError(f"this loader has an item named {name!r} already")
        path = (self._folder / path).absolute()
        kind = kind_of(path, kind)
        if stand_in is not None and kind != "image":
            raise ValueError(f"only an image can have a stand-in, and {path} is a {kind}")
        small = None if stand_in is None else (self._folder / stand_in).absolute()
        read = KINDS[kind].read
        if options:
            inspect.signature(read).bind(path, **options)
        key, worker = cache_key(kind, path, options), self._worker
        if (known := cached(key)) is not None:
            self._loads.append(_Load(name, job := Job(path, lambda: known, known)))
            job.finished.set()
        else:
            if small is not None:
                job = worker.submit(Job(small, partial(_read_stand_in, small, path, options)))
                self._loads.append(_Load(name, job, stands_in=True))
                worker = self._slow_worker
            job = worker.submit(Job(path, partial(read, path, **options)))
            self._loads.append(_Load(name, job, key))
        self._names[name], self._owed = None, ["ready", "complete"]
        if not self._stepper.active:
            self._stepper = self._owner.on_update(self._step)

    def __getitem__(self, name: str) -> Any:
        """The asset. One that failed raises its AssetError."""
        if name in self._assets:
            return self._assets[name]
        if name in self.errors:
            raise self.errors[name]
        if name in self._names:
            raise Error(f'{name!r} has not loaded yet; use it on "ready", or call wait() first')
        raise unknown_name("item", name, self._names)

    def __contains__(self, name: object) -> bool:
        """Whether that item is usable now."""
        return name in self._assets

    def __await__(self) -> Generator[Any, None, Self]:
        """Until it is ready. It gives this loader, or raises a failure that no listener hears."""
        return self._arrival().__await__()

    @property
    def progress(self) -> float:
        """The share of the items that are usable or have failed, from 0 to 1."""
        return len(self._settled) / len(self._names) if self._names else 1.0

    @property
    def ready(self) -> bool:
        """Whether nothing is awaited but the full pictures of stand-ins."""
        return self.done or len(self._settled) == len(self._names)

    @property
    def done(self) -> bool:
        """Whether every file has been loaded in full, or has failed."""
        return not self._loads

    @overload
    def on(self, event: str) -> Callable[[Callback], Handle]: ...
    @overload
    def on(self, event: str, callback: Callback) -> Handle: ...
    def on(self, event: str, callback: Callback | None = None) -> Any:
        """Call `callback` at each `event`. With no callback, this is a decorator."""
        listen = partial(self._listeners.add, checks.choice("Loader event", event, EVENTS))
        return listen if callback is None else listen(callback)

    def wait(self, timeout: float = 60.0) -> None:
        """Block until all is loaded, and send the events now. For tests and tools."""
        deadline = time.monotonic() + checks.number("timeout", timeout, 0, 1e6)
        self._deliver(patient=False)
        while self._loads:
            job = self._loads[0].job
            if not job.finished.wait(max(deadline - time.monotonic(), 0)):
                raise TimeoutError(f"{job.path} had not loaded after {timeout} s")
            self._deliver(patient=False)

    def poll(self) -> None:
        """Take in what has arrived, and send its events. The owner's steps call this."""
        self._deliver(patient=True)

    def cancel(self) -> None:
        """Load nothing more, and send no more events. What has arrived stays usable."""
        self._stepper.cancel()
        self._loads.clear()
        self._news.clear()
        self._owner, self._owed = None, []

    async def _arrival(self) -> Self:
        failures: list[AssetError] = []

        def is_over() -> bool:
            self.poll()  # Its owner may be off the stage.
            return self.ready or bool(failures)

        listener = self._awaiters.add("error", failures.append)
        try:
            await wait_until(is_over)
        finally:
            listener.cancel()
        if failures:
            raise failures[0]
        if self._owner is None:
            raise Cancelled
        return self

    def _step(self, dt: float) -> None:
        self.poll()

    def _deliver(self, patient: bool) -> None:
        """The state changes before each event, so a listener may raise, add, wait or cancel."""
        passed_over: set[_Load] = set()
        while self._owner is not None:
            if self._news:
                self._send(*self._news.popleft())
            elif self._owed and (self.ready if self._owed[0] == "ready" else self.done):
                self._send(self._owed.pop(0), ())
            elif (load := self._next_finished(passed_over)) is None:
                if self.done:
                    self._stepper.cancel()
                return
            elif patient and self._is_uploading(load, self._owner):
                passed_over.add(load)
            else:
                self._loads.remove(load)
                self._take_in(load)

    def _next_finished(self, passed_over: set[_Load]) -> _Load | None:
        """Items come in the order added, except that none waits for another's full picture."""
        for load in self._loads:
            if load not in passed_over and load.job.finished.is_set():
                return load
            if load.name not in self._settled:
                break
        return None

    def _is_uploading(self, load: _Load, owner: Node) -> bool:
        """Have the renderer take its sheets a strip a frame, or the first to show them stalls."""
        arriving, sheets = owner._store_table.store.arriving, load.job.sheets
        if load.rows_left is None:
            arriving.update({sheet: len(sheet.stored) for sheet in sheets})
        if sum(sheet.stored.nbytes for sheet in sheets) <= UPLOAD_AHEAD_BYTES:
            return False
        rows_left = sum(arriving.values())
        load.idle_polls = load.idle_polls + 1 if rows_left == load.rows_left else 0
        load.rows_left = rows_left
        return load.idle_polls < _PATIENCE and any(sheet in arriving for sheet in sheets)

    def _take_in(self, load: _Load) -> None:
        name, asset, error = load.name, load.job.value, load.job.error
        if error is not None:
            if name not in self.errors:
                self._news.append(("error", (error,)))
            self.errors[name] = error
        elif name in self._assets:
            self._assets[name]._sheet.become(asset._sheet)
            remember(load.key, self._assets[name])
        else:
            self._assets[name] = asset
            self._news.append(("item", (name, asset)))
            remember(load.key, asset)
        if name not in self._settled and not (load.stands_in and error):
            self._settled.add(name)
            self._news.append(("progress", (self.progress,)))

    def _send(self, event: str, args: tuple[Any, ...]) -> None:
        listeners = self._listeners if self._listeners.has_any([event]) else self._awaiters
        if event == "error" and not listeners.has_any([event]):
            raise args[0]
        for callback in listeners.callbacks(event):
            callback(*args)


def _read_stand_in(small: Path, full: Path, options: dict[str, Any]) -> Texture:
    return stand_in_for(Texture(small, **options), size_of_file(full), str(full))
