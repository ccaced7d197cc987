"""Events on nodes: what catches the pointer, bubbling, hover, drags, tooltips and keys."""

import gc
import weakref

import pytest
from helpers import STEP, WHITE, covered, drawn, shot, solid

import glengine as ge
from glengine.display import hit_search

BOX = solid(WHITE, 20, 20)


def box(parent, x=50, y=50, **options):
    return parent.add(ge.Sprite(BOX, x=x, y=y, **options))


def listen(log, name, node, *events):
    for event in events:
        node.on(event, lambda event: log.append((name, event.type)))
    return node


def click(stage, x=50, y=50):
    stage.input.feed("pointer_down", x=x, y=y)
    stage.input.feed("pointer_up")


def move(stage, x, y=50):
    stage.input.feed("pointer_move", x=x, y=y)


@pytest.fixture(params=[0, 40], ids=["few", "many"])
def stage(request):
    """With many listening nodes it searches in another way."""
    stage = ge.Stage(400, 300)
    for _ in range(request.param):
        box(stage, 390, 290).on("click", print)
    return stage


def test_events_bubble_with_their_target_until_stopped(stage):
    group, log = stage.add(ge.Container()), []
    sprite = box(group)
    for node in (stage, group):
        node.on("click", lambda event: log.append((event.current, event.target)))
    click(stage)
    click(stage, 200)
    assert log == [(group, sprite), (stage, sprite), (stage, None)]
    sprite.on("click", lambda event: event.stop())
    sprite.on("click", lambda event: log.append("too"))
    click(stage)
    assert log[3:] == ["too"]


def test_decorations_let_the_pointer_through_and_a_dialog_does_not(stage):
    log = []
    level = listen(log, "level", stage.add(ge.Container()), "click")
    listen(log, "button", box(level), "click")
    level.add(ge.Text("label", x=40, y=40))
    box(stage, scale=50)
    click(stage)
    assert log == [("button", "click"), ("level", "click")]
    dialog = level.add(ge.Container(hit_area="everywhere", blocks_pointer=True))
    box(dialog, 100).on("click", lambda event: dialog.remove())
    click(stage)
    click(stage, 100)
    assert len(log) == 2
    click(stage)
    assert len(log) == 4


def test_a_layer_hears_empty_space_and_keys_only_while_enabled_and_on_the_stage(stage):
    log = []
    layer = stage.add(ge.Container(hit_area="everywhere"))
    sprite = listen(log, "sprite", box(layer), "key_down")
    listen(log, "layer", layer, "key_down").on("click", lambda event: log.append(event.target))

    def heard():
        log.clear()
        click(stage), click(stage, 200)
        stage.input.feed("key_down", key="a"), stage.input.feed("key_up", key="a")
        return log

    everything = [sprite, layer, ("sprite", "key_down"), ("layer", "key_down")]
    assert heard() == everything
    layer.input_enabled = False
    assert heard() == []
    layer.input_enabled = True
    layer.remove()
    assert heard() == []
    stage = ge.Stage()
    stage.add(layer)
    assert heard() == everything


def test_keys_go_from_the_front_and_not_to_a_node_that_they_add():
    stage, log = ge.Stage(sort="z"), []
    front, _ = (listen(log, z, box(stage, z=z), "key_down") for z in (2, 1))
    stage.on("key_down", lambda event: log.append("stage"))
    front.on("key_down", lambda event: listen(log, "new", box(stage), "key_down"))
    stage.input.feed("key_down", key="a")
    assert log == [(2, "key_down"), (1, "key_down"), "stage"]
    front.on("key_down", lambda event: event.stop())
    stage.input.feed("key_down", key="b")
    assert log[3:] == [(2, "key_down")]


def test_a_release_elsewhere_or_a_loss_of_focus_is_no_click(stage):
    log = []
    listen(log, "", box(stage), "pointer_up", "click")
    stage.input.feed("pointer_down", x=50, y=50)
    stage.input.feed("pointer_up", x=90, y=50)
    stage.input.feed("pointer_down", x=50, y=50)
    stage.input.release_all()
    assert log == [("", "pointer_up")] * 2


def test_hover_follows_nodes_under_a_still_pointer(stage):
    log, hover = [], ("pointer_enter", "pointer_leave")
    group = listen(log, "group", stage.add(ge.Container(hover_cursor="hand")), *hover)
    first, second = (listen(log, x, box(group, x), *hover) for x in (50, 70))

    def after_a_step():
        log.clear()
        stage.advance(STEP)
        return [(name, event[8:]) for name, event in log]

    move(stage, 50)
    assert (log, stage.input.cursor) == ([("group", hover[0]), (50, hover[0])], "hand")
    group.x = -20
    assert after_a_step() == [(50, "leave"), (70, "enter")]
    second.remove()
    assert (after_a_step(), stage.input.cursor) == ([(70, "leave"), ("group", "leave")], "arrow")
    first.x = 70
    assert (after_a_step(), stage.input.hovered) == ([("group", "enter"), (50, "enter")], first)
    first.visible = False
    assert after_a_step() == [(50, "leave"), ("group", "leave")]
    first.visible = True
    stage.input.feed("pointer_leave")
    assert (after_a_step(), stage.input.hovered) == ([], None)


def test_a_drag_captures_the_pointer_and_keeps_its_grip(stage):
    log = []
    slot = box(stage, 200, 100, blocks_pointer=True)
    world = stage.add(ge.Container(scale=2))
    card = box(world, 25, 25, draggable=True)
    for name in ("drag_start", "drag", "drag_end", "click"):
        card.on(name, lambda e: log.append((e.type, e.dx, e.drop_target)))
    stage.input.feed("pointer_down", x=54, y=50)
    move(stage, 56)
    assert (card.position, log) == ((25, 25), [])
    move(stage, 200, 100)
    assert card.position == (98, 50)
    world.x = 20
    stage.advance(STEP)
    assert card.to_global() == (196, 100)
    stage.add(card)
    move(stage, 201, 100)
    stage.input.feed("pointer_up")
    assert card.position == (197, 100)
    assert log == [
        *[("drag_start", 0, None), ("drag", 146, None)],
        *[("drag", 1, None), ("drag_end", 0, slot)],
    ]


def test_a_listener_may_correct_a_drag_and_removal_ends_it(stage):
    log = []
    knob = listen(log, "", box(stage, draggable=True), "drag_end", "click")
    knob.on("drag", lambda event: setattr(knob, "y", 50))
    stage.input.feed("pointer_down", x=50, y=50)
    move(stage, 80, 90)
    stage.advance(STEP)
    knob.remove()
    stage.advance(STEP)
    move(stage, 120)
    stage.input.feed("pointer_up")
    assert (knob.position, log) == ((80, 50), [("", "drag_end")])


def test_the_wheel_and_the_item_of_a_batch(stage):
    batch, log = stage.add(ge.SpriteBatch(BOX, 3)), []
    batch.positions = [(10, 50), (50, 50), (90, 50)]
    batch.on("wheel", lambda event: log.append((event.target, event.index, event.wheel_y)))
    stage.input.feed("wheel", x=88, y=50, wheel_y=2)
    assert log == [(batch, 2, 2)]


def test_ten_listeners_and_ten_nodes_that_remove_themselves():
    stage, calls, handles = ge.Stage(), [], []
    sprite = box(stage)
    for n in range(10):
        handles.append(sprite.on("click", lambda e, n=n: (calls.append(n), handles[n].cancel())))
        box(stage, 200).on("text", lambda event: (calls.append("node"), event.current.remove()))
    for _ in range(2):
        click(stage)
        stage.input.feed("text", text="a")
    assert calls == [*range(10), *["node"] * 10]
    assert (stage.children, stage.input.hovered) == ((sprite,), None)


def test_with_nothing_to_catch_it_the_pointer_makes_no_search(monkeypatch):
    stage, log = ge.Stage(), []
    box(stage).on("pointer_enter", print).cancel()
    listen(log, "", stage, "click", "pointer_move")
    monkeypatch.delattr(hit_search._Search, "__init__")
    move(stage, 50), click(stage), stage.advance(1)
    assert len(log) == 2


def test_a_class_with_its_own_click_event_is_not_sent_ours():
    class Switch(ge.Sprite):
        events = ("click",)

    stage, log = ge.Stage(), []
    switch = stage.add(Switch(BOX, x=50, y=50))
    switch.on("click", lambda: log.append("own"))
    switch.on("pointer_down", lambda event: switch.emit("click"))
    click(stage)
    assert log == ["own"]


@pytest.mark.parametrize("sort", [None, "y", "z"])
def test_a_tooltip_waits_stays_inside_the_stage_and_goes(sort):
    stage = ge.Stage(200, 100, sort=sort)
    portal = box(stage, 190, 90, tooltip="To the forest", alpha=0)
    move(stage, 195, 95)
    stage.advance(23 * STEP)
    assert stage.input.tooltips.text is None
    stage.advance(STEP)
    assert stage.children == (portal,)
    left, right, top, bottom = covered(shot(stage))
    assert 60 < left < right < 197
    assert 40 < top < bottom < 95
    assert stage.hit_test(150, 75) is None
    box(stage, 100, 99, scale=20, z=5, tint="red")
    stage.advance(STEP)
    assert shot(stage)[top + 3, left + 20, 0] < 60
    portal.tooltip = "Closed"
    stage.advance(STEP)
    assert stage.input.tooltips.text == "Closed"
    click(stage, 195, 95)
    stage.advance(1)
    assert (stage.input.tooltips.text, len(stage._tree_children.nodes)) == (None, 2)


def test_two_hundred_hovered_nodes_leave_nothing_behind(renderer):
    stage, gone, sizes = ge.Stage(64, 64), [], []
    stage.input.tooltips.delay = 0
    move(stage, 10, 10)
    for number in range(200):
        node = box(stage, 10, 10, tooltip=str(number % 10), draggable=True)
        node.on("key_down", print)
        stage.advance(STEP)
        drawn(renderer, stage)
        node.remove()
        gone.append(weakref.ref(node))
        if number % 50 == 49:
            del node
            stage.advance(STEP)
            gc.collect()
            sizes.append(len(ge.images.sheet.Sheet.by_id))
    assert not any(node() for node in gone)
    assert not stage._tree_children.nodes
    assert sizes[-1] <= sizes[0]


def test_only_the_top_scene_has_input(stage):
    log, events = [], ("click", "key_down")
    level, menu = (listen(log, name, ge.Scene(), *events) for name in ("level", "menu"))
    listen(log, "button", box(level), "click", "pointer_leave")

    def heard():
        log.clear()
        click(stage, 200), click(stage)
        stage.input.feed("key_down", key="a"), stage.input.feed("key_up", key="a")
        return [name for name, event in log if event in events]

    stage.scenes.switch(level)
    assert heard() == ["level", "button", "level", "level"]
    stage.scenes.push(menu)
    stage.advance(STEP)
    assert log[-1] == ("button", "pointer_leave")
    assert heard() == ["menu"] * 3
    menu.on("key_down", lambda event: stage.scenes.pop())
    assert heard() == ["menu"] * 3
    assert heard() == ["level", "button", "level", "level"]


def test_clicks_and_drags_go_through_a_camera_to_a_map(stage):
    camera, log = stage.add(ge.Camera(x=50, y=50, zoom=2)), []
    camera.add(ge.TileMap([BOX], [[0] * 5] * 5)).on("click", lambda event: log.append("map"))
    card = box(camera, draggable=True)
    stage.input.feed("pointer_down", x=200, y=150)
    stage.input.feed("pointer_move", x=260, y=150)
    stage.input.feed("pointer_up")
    click(stage, 200, 150), click(stage, 90, 150)
    assert (card.position, log) == ((80, 50), ["map"])
