"""An isometric adventure: a village and a cave, joined by portals.

A click walks, to a chest too, which opens. A right click casts a spell, and M switches the music.

Read `files`, `hero`, `place`, `loading` and `game`, in that order.
"""

from .game import Game


def build() -> Game:
    return Game()


def pose(stage: Game) -> None:
    """Over the bridge, with a spell landing and the pointer resting on the portal."""
    stage.music.pause()
    place = stage.place
    place.hero.walk_to((23, 12))
    stage.advance(5)
    place.cast(*place.grid.to_world(20, 12))
    x, y = place.camera.to_stage(*place.grid.to_world(22, 6))
    stage.input.feed("pointer_move", x=x + 18, y=y - 50)
    stage.advance(0.3)
