"""A node that gives off particles."""

from __future__ import annotations

import math
import random
import weakref
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeAlias, Unpack

import numpy as np
from numpy.typing import NDArray

from glengine.core import checks
from glengine.core.affine import Affine
from glengine.core.errors import describe_unknown
from glengine.core.misuse import not_assignable
from glengine.core.rect import Rect
from glengine.display.attributes import NodeOptions
from glengine.display.children import OwnKeys
from glengine.display.container import Container
from glengine.display.emitters import compose, undo
from glengine.display.group import Group
from glengine.display.node import Node
from glengine.display.store import Store
from glengine.display.table import USE_PIVOT
from glengine.particles.births import Births
from glengine.particles.flight import box_around, places_at
from glengine.particles.look import Look
from glengine.particles.recipe import DEFAULTS, Concern, Frames, Recipe, RecipeOptions
from glengine.particles.records import SEED, TIME_NOISE
from glengine.particles.stream import Due, Stream, Trail
from glengine.particles.swarm import Swarm
from glengine.particles.values import MAX_LIFE, ends

if TYPE_CHECKING:
    from glengine.display.stage import Stage

Space: TypeAlias = Literal["parent", "local", "stage"] | Container
_PREWARM_STEPS = 32  # Enough for `max_count` to act much as it would have.


class EmitterOptions(RecipeOptions, NodeOptions, total=False):
    x: float
    y: float
    space: Space
    emitting: bool
    burst: int
    prewarm: float
    remove_when_complete: bool
    seed: int | None


class Emitter(Recipe, Group):
    """Gives off particles, at a `rate` or in bursts, that show a texture or some frames.

        smoke = world.add(Emitter(puff, rate=30, direction=-90, spread=20, size_over_life=[1, 3]))
        world.add(Emitter(spark, x=x, y=y, burst=40, remove_when_complete=True))

    Every setting is a keyword and an attribute. A particle keeps the motion, size and colour that
    it was born with; the frames and the `..._over_life` keys apply to all at once. Only a birth
    costs host time, as the GPU works out the rest from each particle's age.
    """

    __slots__ = (
        *("__births", "__carried", "__due", "__look", "__owes_complete", "__space", "__stream"),
        *("__pose", "__trail", "_particle_swarm", "_stepped_in"),
    )

    events: ClassVar[tuple[str, ...]] = ("complete",)

    _tree_children: OwnKeys

    def __init__(self, frames: Frames, **options: Unpack[EmitterOptions]) -> None:
        for keyword in options:
            if keyword not in EmitterOptions.__annotations__:
                problem = describe_unknown("keyword", keyword, EmitterOptions.__annotations__)
                raise TypeError(f"{type(self).__name__}() got an {problem}")
        given: dict[str, Any] = dict(options)
        seed = given.pop("seed", None)
        seed = random.getrandbits(64) if seed is None else checks.whole("seed", seed, 0)
        burst = checks.whole("burst", given.pop("burst", 0), 0)
        prewarm = checks.number("prewarm", given.pop("prewarm", 0), 0, MAX_LIFE)
        super().__init__(OwnKeys(), given.pop("x", 0.0), given.pop("y", 0.0))
        self._particle_swarm = Swarm()
        self._stepped_in = -1  # The stage's step in which the swarm's clock last moved.
        self.__births, self.__stream, self.__trail = Births(seed), Stream(), Trail()
        self.__due: Due | None = None
        self.__pose: object = None  # What its row held when the trail last followed it.
        self.__look: Look | None = None
        self.__space: Space = "parent"
        self.__carried = True  # The particles are in its own coordinates until it has a place.
        self.__owes_complete = False
        self.__join_store()

        self.remove_when_complete = bool(given.pop("remove_when_complete", False))
        """Whether it leaves the tree after "complete"."""
        vars(self).update(DEFAULTS)
        self.frames = frames
        if "burst" in options:
            self.rate = 0
        self.emitting = given.pop("emitting", True)
        for name in [name for name in given if name in DEFAULTS or name == "space"]:
            setattr(self, name, given.pop(name))
        self._apply_keywords(given)
        if prewarm and self.emitting:
            self.__prewarm(prewarm)
        if "burst" in options:
            self.__burst(burst, Affine())

    def __del__(self) -> None:
        if hasattr(self, "_particle_swarm"):
            del self._store_table.store.emitters[self._store_row]
        super().__del__()

    @property
    def count(self) -> int:
        """How many particles are alive."""
        return self._particle_swarm.count

    @property
    def positions(self) -> NDArray[np.float64]:
        """A new (count, 2) array of where they are in `space`, oldest first."""
        swarm = self._particle_swarm
        places = places_at(*swarm.living()) + swarm.origin
        if self.__carried:
            places = compose(self.__path_to_space()).apply(places)
        return np.asarray(places.view(np.float64).reshape(-1, 2))

    @property
    def space(self) -> Space:
        """What particles stay put in once born: "parent", "local", "stage", or an ancestor."""
        return self.__space

    @space.setter
    def space(self, space: Space) -> None:
        if not isinstance(space, Container):
            if not isinstance(space, str):
                raise TypeError(f"space must be a name or a Container, not {space!r}")
            checks.choice("space", space, ("parent", "local", "stage"))
        if space != self.__space:
            if not self.__carried:
                self._particle_swarm.transform(undo(compose(self.__path_to_space())))
            self.__space, self.__carried, self.__trail.last = space, True, None
            if self._stepped_in >= 0:
                self.__settle()

    @property
    def emitting(self) -> bool:
        """Whether the stream is on. Setting it is `start()` or `stop()`, if that is a change."""
        return self.__stream.running

    @emitting.setter
    def emitting(self, emitting: bool) -> None:
        if not emitting:
            self.stop()
        elif not self.emitting:
            self.start()

    def start(self) -> None:
        """Turn the stream on, and count its `duration` from now."""
        self.__stream.start()
        self.__wake()

    def stop(self) -> None:
        """Turn the stream off. The particles live out their lives."""
        self.__stream.running = False

    @not_assignable("call it, as in emitter.burst(20), or pass burst=20 to Emitter")
    def burst(self, count: int) -> None:
        """Give off `count` particles now, from where the emitter is."""
        count = checks.whole("count", count, 0)
        if self._tree_stage is not None or self.__space == "parent":
            self.__settle()
        self.__burst(count, compose(self._path_to_particles()))

    def clear(self) -> None:
        """End all the particles now."""
        self._particle_swarm.clear()
        self.__due = None

    # Stepping, for display/emitters.py

    def _begin_step(self, step: int, seconds: float) -> bool:
        """Age the particles, and return whether that completes the emitter."""
        if self.__carried:
            self.__settle()
        self._stepped_in, swarm = step, self._particle_swarm
        swarm.advance(seconds)
        stream, trail = self.__stream, self.__trail
        if stream.running and (rate := self.rate):
            self.__owes_complete, self.__due = True, stream.advance(seconds, rate, self.duration)
            if trail.last is None:
                trail.last, self.__pose = compose(self.__path_to_space()), None
            if stream.running:
                return False
        else:
            trail.last = None
            if stream.running:
                stream.advance(seconds, 0, self.duration)
        return swarm.last_death <= swarm.clock + TIME_NOISE and self.__is_complete()

    def _complete(self) -> None:
        if self.__is_complete():  # An earlier listener may have started it again.
            self.__owes_complete = False
            self.emit("complete")
            if self.remove_when_complete and not (self.__owes_complete or self.__is_streaming()):
                self.remove()

    def _end_step(self, seconds: float, teleported: set[int]) -> bool:
        """Give birth along the way that the step has led. Return whether more steps are needed."""
        due, self.__due, trail = self.__due, None, self.__trail
        # Most emitters stand still, and comparing a row costs a fraction of composing it.
        pose = trail.last and self.__space == "parent" and _pose_of(self)
        if trail.last and pose and pose == self.__pose:
            trail.stride = 0.0
            if due:
                self.__give_birth(due, trail.last, 0j, 0.0)
        elif due or trail.last:
            path, self.__pose = self.__path_to_space(), pose
            for node in path:
                if node._store_row in teleported or not node.interpolate:
                    trail.last = None
            now = compose(path)
            motion, turn = trail.follow(now, seconds)
            if due:
                self.__give_birth(due, now, motion, turn)
        if self.__owes_complete or self._particle_swarm.length:
            return True
        if self.__stream.running and (self.rate or self.duration is not None):
            return True
        trail.last = None
        return False

    # Drawing

    @property
    def _particle_look(self) -> Look:
        if self.__look is None:
            unset = self._store_table.anchor.cells[0][self._store_row] == USE_PIVOT
            self.__look = Look(self, None if unset else self.anchor)
        return self.__look

    def _path_to_particles(self) -> list[Node]:
        """The nodes whose transforms lead from its own coordinates to the particles'."""
        return [] if self.__carried else self.__path_to_space()

    def _particles_owner(self) -> Node | None:
        """The node in whose coordinates they are, if that is simply its parent."""
        return self._tree_parent if self.__space == "parent" and not self.__carried else None

    def _particle_box(self, from_records: Affine, lag: float = 0.0) -> Rect | None:
        living, frame = self._particle_swarm.living(lag), self._particle_look.frame_box
        return box_around(*living, from_records, frame, self.face_motion)

    def _box_under(self, transform: Affine) -> Rect | None:
        to_particles = compose(self._path_to_particles())
        if not (self._particle_swarm.length and to_particles.determinant):
            return None
        from_records = to_particles.inverse().after(Affine(origin=self._particle_swarm.origin))
        return self._particle_box(transform.after(from_records))

    # Internals

    def _recipe_changed(self, concern: Concern) -> None:
        if concern == "stream":
            self.__wake()
        else:
            self.__births.forget()  # A size depends on the first frame.
            if concern == "look":
                self.__look = None

    def _store_anchor(self, anchor: tuple[float, ...]) -> None:
        super()._store_anchor(anchor)
        self.__look = None

    def _default_anchor(self) -> tuple[float, float]:
        return self._particle_look.textures[0].pivot

    def _set_tree_stage(self, stage: Stage | None) -> None:
        if self._tree_stage is not None:
            self._tree_stage._stepped_emitters.discard(self)
        super()._set_tree_stage(stage)
        self.__due, self.__trail.last, self._stepped_in = None, None, -1
        self.__wake()

    def _move_to_store(self, store: Store) -> None:
        del self._store_table.store.emitters[self._store_row]
        super()._move_to_store(store)
        self.__join_store()

    def __join_store(self) -> None:
        self._store_table.store.emitters[self._store_row] = weakref.ref(self)
        self._tree_children.set(np.array([~self._store_row], np.intp))

    def __wake(self) -> None:
        if self._tree_stage is not None:
            self._tree_stage._stepped_emitters.add(self)

    def __is_streaming(self) -> bool:
        return self.__stream.running and self.rate > 0

    def __is_complete(self) -> bool:
        swarm = self._particle_swarm
        if swarm.last_death > swarm.clock + TIME_NOISE or not self.__owes_complete:
            return False
        return not (self.__due or self.__is_streaming())

    def __path_to_space(self) -> list[Node]:
        space, path = self.__space, list[Node]((self,))
        if space == "parent":
            return path
        if space == "local":
            return []
        node = self._tree_parent
        while node is not None and node is not space and node is not node._tree_stage:
            path.append(node)
            node = node._tree_parent
        return path

    def __settle(self) -> None:
        if self.__carried:
            self.__carried = False
            if self._particle_swarm.length:
                self._particle_swarm.transform(compose(self.__path_to_space()))

    def __room_for(self, count: int) -> int:
        swarm = self._particle_swarm
        if swarm.length + count <= self.max_count:
            return count
        return int(min(count, max(self.max_count - swarm.count, 0)))

    def __burst(self, count: int, now: Affine) -> None:
        if count := self.__room_for(count):
            records = self.__births.take(self, count)
            records[:, SEED] *= -1
            self._particle_swarm.add(records, 0.0, 0.0, now, 0j, 0.0)
        self.__owes_complete = True
        self.__wake()

    def __give_birth(self, due: Due, now: Affine, motion: complex, turn: float) -> None:
        if count := self.__room_for(due.births):
            interval = due.interval * due.births / count
            records = self.__births.take(self, count)
            self._particle_swarm.add(records, due.ago, interval, now, motion, turn)

    def __prewarm(self, seconds: float) -> None:
        stream, swarm = self.__stream, self._particle_swarm
        recent = min(seconds, max(ends(self.life)))
        stream.advance(seconds - recent, self.rate, self.duration)  # These would all be dead.
        steps = min(math.ceil(recent * 60), _PREWARM_STEPS)
        for _ in range(steps):
            swarm.advance(recent / steps)
            if stream.running and (due := stream.advance(recent / steps, self.rate, self.duration)):
                self.__give_birth(due, Affine(), 0j, 0.0)
        self.__owes_complete = self.rate > 0


def _pose_of(node: Node) -> tuple[float, ...]:
    table, row = node._store_table, node._store_row
    (across, down), turn = table.scale.cells, table.rotation.cells[0][row]
    pose = table.x[row], table.y[row], turn, across[row], down[row]
    return (*pose, node.skew_x, node.skew_y) if table.skew.allocated else pose
