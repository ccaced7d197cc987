"""The stage that every example shows. Nothing here knows about the host."""

import glengine as ge


def make_hud() -> ge.Stage:
    stage = ge.Stage(480, 320, fit="resize")

    plate = ge.Canvas(180, 56)
    plate.round_rect(0, 0, 180, 56, 12)
    plate.fill_style = "#f2b632"
    plate.fill()
    button = stage.add(ge.Sprite(plate, x=110, y=48, filters=[ge.DropShadow()]))
    button.hover_cursor = "hand"
    label = stage.add(ge.Text("Click me", font_size=24, color="#222", x=110, y=48, anchor=0.5))

    # "difference" reads what is beneath it, which here is the host's own picture.
    disc = ge.Canvas(80, 80)
    disc.arc(40, 40, 40, 0, 7)
    disc.fill_style = "white"
    disc.fill()
    lens = stage.add(ge.Sprite(disc, x=70, y=150, blend="difference", draggable=True))

    clicks = 0

    def count_click(event: ge.Event) -> None:
        nonlocal clicks
        clicks += 1
        label.text = f"Clicks: {clicks}"

    def steer(dt: float) -> None:
        lens.x += 200 * dt * (stage.input.is_down("right") - stage.input.is_down("left"))

    button.on("click", count_click)
    stage.on_update(steer)
    return stage
