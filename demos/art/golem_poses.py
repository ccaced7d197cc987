"""The golem's keyframes."""

from dataclasses import replace

from .rig import Pose, breathing

LOOM = Pose(
    hip=-4 - 66j,
    near_hand=-52 - 56j,
    far_hand=70 - 68j,
    near_foot=-36 - 16j,
    far_foot=28 - 16j,
    lean=6,
)
CROUCH = replace(
    LOOM, hip=-6 - 58j, near_hand=-62 - 54j, far_hand=60 - 56j, lean=11, nod=8, fury=0.3
)
HEAVE = replace(
    LOOM, hip=-6 - 64j, near_hand=-78 - 88j, far_hand=68 - 78j, lean=4, nod=-3, twist=4, fury=0.6
)
REAR = replace(
    LOOM,
    hip=-6 - 70j,
    near_hand=-66 - 196j,
    far_hand=72 - 100j,
    far_foot=34 - 26j,
    lean=-2,
    twist=8,
    elbow=-1,
    nod=-10,
    fury=1,
)
PEAK = replace(REAR, near_hand=-62 - 217j, far_hand=72 - 116j, far_foot=38 - 34j, lean=-7, nod=-14)
SWING = replace(
    REAR,
    hip=10 - 62j,
    near_hand=50 - 216j,
    far_hand=58 - 80j,
    far_foot=54 - 26j,
    lean=14,
    nod=0,
    twist=18,
)
SMASH = replace(
    SWING,
    hip=22 - 56j,
    near_hand=139 - 72j,
    far_hand=40 - 62j,
    far_foot=60 - 16j,
    lean=24,
    nod=4,
    twist=30,
    elbow=1,
)
FOLLOW = replace(SMASH, hip=24 - 50j, near_hand=108 - 32j, lean=33, nod=16, fury=0.7)
REEL = replace(
    LOOM,
    hip=-12 - 66j,
    near_hand=-44 - 76j,
    far_hand=70 - 120j,
    far_foot=30 - 26j,
    lean=-13,
    nod=-24,
    fury=-1,
)
SLUMP = replace(LOOM, hip=-10 - 59j, far_hand=56 - 72j, lean=0, nod=12, fury=-0.6)

IDLE = breathing(LOOM, frames=10, depth=2.4)
ATTACK = [
    LOOM.towards(CROUCH, 0.5),
    CROUCH,
    HEAVE,
    REAR,
    REAR.towards(PEAK, 0.6),
    PEAK,
    SWING,
    SMASH,
    FOLLOW,
    FOLLOW.towards(LOOM, 0.1),
    replace(FOLLOW.towards(LOOM, 0.5), far_foot=44 - 22j),
    FOLLOW.towards(LOOM, 0.87),
]
HURT = [LOOM.towards(REEL, 0.75), REEL, REEL.towards(SLUMP, 0.75), SLUMP.towards(LOOM, 0.6)]
