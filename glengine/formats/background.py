"""Reads files on another thread, and remembers what is still in use."""

from __future__ import annotations

import os
import threading
import weakref
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from glengine.core.errors import AssetError
from glengine.display.node import Node
from glengine.display.store import Store, build_in
from glengine.images.sheet import PixelSheet, collect_sheets

_in_use: weakref.WeakValueDictionary[object, object] = weakref.WeakValueDictionary()


@dataclass(eq=False)
class Job:
    """The thread fills in the outcome, and then sets `finished`."""

    path: Path
    read: Callable[[], object]
    value: Any = None
    error: AssetError | None = None
    sheets: list[PixelSheet] = field(default_factory=list)
    finished: threading.Event = field(default_factory=threading.Event)

    def run(self) -> None:
        # A map or an emitter is a node. Its store must not be one that another thread is using.
        _store = build_in(Store())
        try:
            with collect_sheets() as sheets:
                self.value = self.read()
            self.sheets = list(sheets)
        except Exception as error:
            message = str(error)
            if not isinstance(error, AssetError):
                message = f"{type(error).__name__}: {error}. Check the file and the options."
            named = str(self.path) in message
            self.error = AssetError(message if named else f"{self.path}: {message}")
            self.error.__cause__ = None if isinstance(error, AssetError) else error
        finally:
            self.finished.set()


class Worker:
    """Runs jobs in order, on a thread that lasts only while there are any.

    It skips a job that has been dropped, and does not keep the process from exiting.
    """

    def __init__(self) -> None:
        self._queue: deque[weakref.ref[Job]] = deque()
        self._lock = threading.Lock()
        self._running = False

    def submit(self, job: Job) -> Job:
        with self._lock:
            self._queue.append(weakref.ref(job))
            if not self._running:
                self._running = True
                threading.Thread(target=self._work, name="glengine loader", daemon=True).start()
        return job

    def _work(self) -> None:
        while True:
            with self._lock:
                if not self._queue:
                    self._running = False
                    return
                job = self._queue.popleft()()
            if job is not None:
                job.run()


def cache_key(kind: str, path: Path, options: dict[str, Any]) -> object:
    """None if there is no such file, or the options cannot be compared."""
    try:
        file = path.stat()
        key = kind, os.path.realpath(path), file.st_mtime_ns, file.st_size, *sorted(options.items())
        hash(key)
    except (OSError, TypeError, ValueError):
        return None
    return key


def cached(key: object) -> Any:
    return _in_use.get(key)


def remember(key: object, asset: object) -> None:
    """For as long as something else keeps it. A node has one parent, so it cannot be shared."""
    if key is not None and not isinstance(asset, Node):
        _in_use[key] = asset
