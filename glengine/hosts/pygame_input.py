"""Carries pygame's keys and mouse to a stage."""

import pygame

from glengine.display.stage import Stage
from glengine.hosts.forwarding import feed_pointer, key_names
from glengine.render.renderer import Renderer

_KEYS = key_names(
    vars(pygame),
    "KSCAN_",
    """
    return=enter equals=equal grave=grave_accent numlockclear=num_lock
    kpperiod=kp_decimal kpminus=kp_subtract kpplus=kp_add kpequals=kp_equal
    lshift=left_shift rshift=right_shift lctrl=left_control rctrl=right_control
    lalt=left_alt ralt=right_alt lgui=left_super rgui=right_super
    """,
)
_BUTTONS = {
    pygame.BUTTON_LEFT: "left",
    pygame.BUTTON_MIDDLE: "middle",
    pygame.BUTTON_RIGHT: "right",
}


def forward_event(event: pygame.event.Event, stage: Stage, renderer: Renderer) -> None:
    """Feed `event` to the stage, if it is input. `renderer` draws that stage over the window."""
    target = stage.input
    match event.type:
        case pygame.KEYDOWN | pygame.KEYUP if getattr(event, "scancode", None) in _KEYS:
            name = "key_down" if event.type == pygame.KEYDOWN else "key_up"
            target.feed(name, key=_KEYS[event.scancode])
        case pygame.TEXTINPUT:
            target.feed("text", text=event.text)
        case pygame.MOUSEMOTION:
            feed_pointer(target, "pointer_move", renderer.to_stage(*event.pos))
        case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
            name = "pointer_down" if event.type == pygame.MOUSEBUTTONDOWN else "pointer_up"
            place = renderer.to_stage(*event.pos)
            feed_pointer(target, name, place, button=_BUTTONS.get(event.button))
        case pygame.MOUSEWHEEL:
            target.feed("wheel", wheel_x=event.precise_x, wheel_y=0.0 - event.precise_y)
        case pygame.WINDOWLEAVE:
            target.feed("pointer_leave")
        case pygame.WINDOWFOCUSLOST:
            target.release_all()
