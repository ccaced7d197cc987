"""A stage as a Qt widget. It needs `pip install glengine[qt]`."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Iterator
from typing import Any

from PySide6 import QtGui
from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtOpenGLWidgets import QOpenGLWidget
from PySide6.QtWidgets import QWidget

from glengine.core.fit import fit_view
from glengine.core.rect import Rect
from glengine.display.stage import Stage
from glengine.gpu.platforms import current_binding, switch_to
from glengine.hosts.forwarding import checked_stage, feed_pointer, feed_repeat
from glengine.hosts.qt_keys import key_name
from glengine.render.renderer import Renderer

_BUTTONS = {
    Qt.MouseButton.LeftButton: "left",
    Qt.MouseButton.RightButton: "right",
    Qt.MouseButton.MiddleButton: "middle",
}
_CURSORS = {
    "arrow": Qt.CursorShape.ArrowCursor,
    "hand": Qt.CursorShape.PointingHandCursor,
    "text": Qt.CursorShape.IBeamCursor,
    "crosshair": Qt.CursorShape.CrossCursor,
    "resize_x": Qt.CursorShape.SizeHorCursor,
    "resize_y": Qt.CursorShape.SizeVerCursor,
    "hidden": Qt.CursorShape.BlankCursor,
}
_NOTCH = 120  # In the eighths of a degree that Qt measures a wheel in.


class StageWidget(QOpenGLWidget):
    """Runs a stage while it is shown, and feeds it keys, text and the pointer.

        layout.addWidget(StageWidget(stage))

    With `running=False` time stands still, and the stage is drawn when you call `update()`.
    """

    def __init__(
        self, stage: Stage, parent: QWidget | None = None, *, running: bool = True
    ) -> None:
        self._stage = checked_stage("a StageWidget", stage)
        super().__init__(parent)
        self.renderer: Renderer | None = None
        """None until it is first shown. Moving it to another window may make a new one."""
        self._running = running
        self._shape = "arrow"
        self._held: dict[int, str] = {}
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._step)
        surface = self.format()
        surface.setVersion(*max(surface.version(), (3, 3)))
        surface.setProfile(QtGui.QSurfaceFormat.OpenGLContextProfile.CoreProfile)
        self.setFormat(surface)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)

    @property
    def stage(self) -> Stage:
        """What it shows. Set another at any time; the old one waits, with its keys let go."""
        return self._stage

    @stage.setter
    def stage(self, stage: Stage) -> None:
        if checked_stage("a StageWidget", stage) is not self._stage:
            old, self._stage = self._stage, stage
            stage._step_scheduler.restart_clock()
            self.update()
            old.input.release_all()
            old.input.feed("pointer_leave")

    @property
    def running(self) -> bool:
        """Whether it ticks and redraws by itself. An exception in a frame turns this off."""
        return self._running

    @running.setter
    def running(self, running: bool) -> None:
        self._running = running
        if not (running and self.isVisible()):
            self._timer.stop()
        elif not self._timer.isActive():
            self._stage._step_scheduler.restart_clock()
            self._timer.start(int(1000 / (self.screen().refreshRate() or 60)))

    def to_stage(self, x: float, y: float) -> tuple[float, float]:
        """Turn the widget's coordinates, as in Qt's events, into the stage's."""
        ratio = self.devicePixelRatioF()
        pixels = self.size() * ratio
        if pixels.isEmpty():
            return self._stage.input.pointer
        area = Rect(0, 0, pixels.width(), pixels.height())
        return fit_view(*self._stage.size, self._stage.fit, area).to_stage(x * ratio, y * ratio)

    def sizeHint(self) -> QSize:
        return QSize(*map(round, self._stage.size))

    # Frames

    def initializeGL(self) -> None:
        self.renderer = Renderer.attach()
        free = functools.partial(_free, self.renderer)
        self.context().aboutToBeDestroyed.connect(free, Qt.ConnectionType.DirectConnection)

    def paintGL(self) -> None:
        if self.renderer is not None:
            with self._stopping_on_error():
                self.renderer.pixel_ratio = self.devicePixelRatioF()
                self.renderer.draw(self._stage, clear=True)

    def showEvent(self, event: QtGui.QShowEvent) -> None:
        self.running = self._running

    def hideEvent(self, event: QtGui.QHideEvent) -> None:
        self._timer.stop()

    def _step(self) -> None:
        self.update()
        with self._stopping_on_error():
            self._stage.tick()
            self._show_cursor()

    @contextlib.contextmanager
    def _stopping_on_error(self) -> Iterator[None]:
        """Qt prints an exception and carries on, which would print it again on every frame."""
        try:
            yield
        except BaseException:
            self.running = False
            raise

    def _show_cursor(self) -> None:
        if (shape := self._stage.input.cursor) != self._shape:
            self._shape = shape
            self.setCursor(_CURSORS[shape])

    # Input

    def keyPressEvent(self, event: QtGui.QKeyEvent) -> None:
        if (name := key_name(event)) and event.isAutoRepeat():
            feed_repeat(self._stage.input, name)
        elif name:
            # Its symbol may be another by the time it comes up, if Shift has changed.
            self._held[event.nativeScanCode() or event.key()] = name
            self._stage.input.feed("key_down", key=name)
        is_shortcut = event.modifiers() == Qt.KeyboardModifier.ControlModifier
        if not is_shortcut:
            self._type(event.text())

    def keyReleaseEvent(self, event: QtGui.QKeyEvent) -> None:
        code = event.nativeScanCode() or event.key()
        if not event.isAutoRepeat() and code in self._held:
            self._stage.input.feed("key_up", key=self._held.pop(code))

    def inputMethodEvent(self, event: QtGui.QInputMethodEvent) -> None:
        self._type(event.commitString())

    def focusOutEvent(self, event: QtGui.QFocusEvent) -> None:
        self._held.clear()
        self._stage.input.release_all()

    def mouseMoveEvent(self, event: QtGui.QMouseEvent) -> None:
        self._point("pointer_move", event)

    def mousePressEvent(self, event: QtGui.QMouseEvent) -> None:
        self._point("pointer_down", event, button=_BUTTONS.get(event.button()))

    def mouseReleaseEvent(self, event: QtGui.QMouseEvent) -> None:
        self._point("pointer_up", event, button=_BUTTONS.get(event.button()))

    def wheelEvent(self, event: QtGui.QWheelEvent) -> None:
        turn = event.angleDelta()
        self._point("wheel", event, wheel_x=-turn.x() / _NOTCH, wheel_y=-turn.y() / _NOTCH)

    def leaveEvent(self, event: QEvent) -> None:
        self._stage.input.feed("pointer_leave")

    def _type(self, text: str) -> None:
        if text and text.isprintable():
            self._stage.input.feed("text", text=text)

    def _point(self, name: str, event: QtGui.QSinglePointEvent, **fields: Any) -> None:
        place = event.position()
        feed_pointer(self._stage.input, name, self.to_stage(place.x(), place.y()), **fields)
        self._show_cursor()


def _free(renderer: Renderer) -> None:
    """Our textures would outlive the context, which shares them with its window's.

    Python may have lost the widget and its context by now, so Qt cannot do the switching.
    """
    previous = current_binding()
    switch_to(renderer._device.binding)
    try:
        renderer.close()
    finally:
        switch_to(previous)
