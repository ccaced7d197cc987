"""The knight's keyframes."""

from dataclasses import replace

from .rig import Pose, breathing

GUARD = Pose(
    hip=-1 - 41j,
    near_hand=-14 - 45j,
    far_hand=24 - 56j,
    near_foot=-18 - 7j,
    far_foot=15 - 7j,
    lean=4,
    weapon=17,
    wind=0.35,
)
LIFT = replace(
    GUARD, hip=-4 - 39j, near_hand=-15 - 58j, lean=-1, weapon=-62, wind=0.2, flutter=0.8, fury=0.3
)
COIL = replace(
    GUARD,
    hip=-7 - 37j,
    near_hand=-29 - 84j,
    far_hand=19 - 62j,
    lean=-11,
    nod=-3,
    weapon=-122,
    wind=0.05,
    flutter=2.2,
    fury=1,
)
RAISE = replace(COIL, hip=-6 - 40j, near_hand=-27 - 80j, lean=-6, weapon=-104, flutter=1.5)
SWING = replace(
    COIL,
    hip=5 - 42j,
    near_hand=33 - 76j,
    far_hand=20 - 52j,
    far_foot=28 - 14j,
    lean=9,
    twist=9,
    weapon=-56,
    wind=0.7,
    flutter=3.2,
)
STRIKE = replace(
    SWING,
    hip=11 - 33j,
    near_hand=35 - 55j,
    far_hand=4 - 52j,
    far_foot=34 - 7j,
    lean=19,
    nod=7,
    twist=10,
    weapon=4,
    wind=1.15,
    flutter=4.2,
)
FOLLOW = replace(
    STRIKE, hip=13 - 30j, near_hand=32 - 37j, lean=25, nod=12, weapon=35, wind=1, flutter=5.2
)
SETTLED = replace(GUARD, flutter=8)
STAGGER = replace(
    GUARD,
    hip=-9 - 40j,
    near_hand=-33 - 45j,
    far_hand=18 - 64j,
    far_foot=15 - 16j,
    lean=-19,
    nod=-22,
    weapon=24,
    wind=-0.25,
    flutter=2,
    fury=-1,
)
BRACE = replace(
    STAGGER, hip=-8 - 35j, far_hand=20 - 52j, far_foot=GUARD.far_foot, lean=-5, nod=9, weapon=27
)

IDLE = breathing(GUARD, frames=8, depth=1.3)
ATTACK = [
    GUARD.towards(LIFT, 0.4),
    LIFT.towards(RAISE, 0.25),
    RAISE,
    COIL,
    SWING,
    STRIKE,
    FOLLOW,
    FOLLOW.towards(SETTLED, 0.15),
    replace(FOLLOW.towards(SETTLED, 0.55), far_foot=25 - 11j, far_hand=27 - 51j),
    FOLLOW.towards(SETTLED, 0.9),
]
HURT = [
    GUARD.towards(STAGGER, 0.8),
    STAGGER,
    STAGGER.towards(BRACE, 0.8),
    BRACE.towards(GUARD, 0.7),
]
