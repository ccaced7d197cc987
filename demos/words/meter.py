"""Measures what a frame costs."""

import time

PERIOD = 0.5


class FrameMeter:
    """Vsync holds the time between frames steady, so this gives the processor's time beside it.

    That is summed over threads, and a software driver's can exceed the time between frames.
    """

    def __init__(self) -> None:
        self.reading = ""
        self._start: tuple[float, float] | None = None
        self._frames = 0

    def count_frame(self) -> None:
        now = time.perf_counter(), time.process_time()
        if self._start is None:
            self._start = now
            return
        self._frames += 1
        if now[0] - self._start[0] >= PERIOD:
            wall_ms, cpu_ms = (
                1000 * (end - start) / self._frames
                for start, end in zip(self._start, now, strict=True)
            )
            self.reading = f"{wall_ms:.1f} ms a frame, {cpu_ms:.1f} ms of CPU"
            self._start, self._frames = now, 0
