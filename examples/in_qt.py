"""A stage among Qt widgets. It needs `pip install glengine[qt]`."""

import signal

from hud import make_hud
from PySide6.QtWidgets import QApplication, QPushButton, QVBoxLayout, QWidget

from glengine.hosts.qt import StageWidget

signal.signal(signal.SIGINT, signal.SIG_DFL)  # Or Qt would swallow Ctrl-C.
app = QApplication([])
stage = make_hud()
stage.background = "#204060"

window = QWidget()
window.setWindowTitle("glengine in Qt")
quit_button = QPushButton("Quit")
quit_button.clicked.connect(window.close)
layout = QVBoxLayout(window)
layout.setContentsMargins(0, 0, 0, 0)
layout.addWidget(StageWidget(stage), stretch=1)
layout.addWidget(quit_button)
window.show()
app.exec()
