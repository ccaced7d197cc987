"""Keeps a loop to a frame rate where vsync does not."""

import time


class FrameLimiter:
    def __init__(self, fps: float) -> None:
        self._interval = 1 / fps if fps else 0.0
        self._due = 0.0

    def wait(self) -> None:
        """Sleep until the next frame is due. An oversleep is made up, and a stall is not."""
        now = time.perf_counter()
        if self._due > now:
            time.sleep(self._due - now)
        elif now - self._due > self._interval:
            self._due = now
        self._due += self._interval
