"""Our names for Qt's keys."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from glengine.display.event import KEYS
from glengine.hosts.forwarding import SHIFTED_SYMBOLS, key_names

_NAMES = SHIFTED_SYMBOLS | key_names(
    Qt.Key.__members__,
    "Key_",
    """
    return=enter backtab=tab print=print_screen bracketleft=left_bracket
    bracketright=right_bracket quoteleft=grave_accent shift=left_shift control=left_control
    alt=left_alt altgr=right_alt meta=left_super superl=left_super superr=right_super
    """,
)
_KEYPAD: dict[int, str] = {
    Qt.Key.Key_Period: "kp_decimal",
    Qt.Key.Key_Comma: "kp_decimal",
    Qt.Key.Key_Slash: "kp_divide",
    Qt.Key.Key_Asterisk: "kp_multiply",
    Qt.Key.Key_Minus: "kp_subtract",
    Qt.Key.Key_Plus: "kp_add",
}


def key_name(event: QKeyEvent) -> str | None:
    name = _NAMES.get(event.key())
    if event.modifiers() & Qt.KeyboardModifier.KeypadModifier:
        return _KEYPAD.get(event.key(), f"kp_{name}" if f"kp_{name}" in KEYS else name)
    return name
