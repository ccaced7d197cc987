"""The two-armed, two-legged skeleton both fighters share. Poses face right, feet at zero."""

import cmath
import math
from dataclasses import astuple, dataclass, replace

from .geometry import Bone, heading


@dataclass(frozen=True)
class Pose:
    hip: complex
    near_hand: complex
    far_hand: complex
    near_foot: complex
    far_foot: complex
    lean: float = 0
    nod: float = 0
    twist: float = 0  # Pixels the near shoulder swings forward and the far one back.
    elbow: float = 1  # The sign picks which way the near arm bends.
    weapon: float = 0
    wind: float = 0  # Cloth hangs at 0, streams back at 1 and swings forward below 0.
    flutter: float = 0
    fury: float = 0  # Brightness of eyes and fire: -1 snuffed, 1 blazing.

    def towards(self, other: "Pose", amount: float) -> "Pose":
        pairs = zip(astuple(self), astuple(other), strict=True)
        return Pose(*(start + (end - start) * amount for start, end in pairs))


@dataclass(frozen=True)
class Build:
    """Joint positions relative to the hip, and bone lengths."""

    neck: complex
    near_shoulder: complex
    far_shoulder: complex
    hip_spread: float
    arm: tuple[float, float]
    leg: tuple[float, float]


@dataclass(frozen=True)
class Limb:
    """Each bone starts at its joint, with x running along the limb."""

    upper: Bone
    lower: Bone
    tip: complex


class Skeleton:
    def __init__(self, build: Build, pose: Pose, feet: complex) -> None:
        self.torso = torso = Bone(feet + pose.hip, heading(pose.lean))
        self.head = torso.child(build.neck, pose.nod - pose.lean)
        near_shoulder = torso.at(build.near_shoulder + pose.twist)
        far_shoulder = torso.at(build.far_shoulder - pose.twist / 2)
        self.near_arm = _reach(near_shoulder, feet + pose.near_hand, build.arm, pose.elbow)
        self.far_arm = _reach(far_shoulder, feet + pose.far_hand, build.arm, bend=1)
        self.near_leg = _reach(torso.at(-build.hip_spread), feet + pose.near_foot, build.leg, -1)
        self.far_leg = _reach(torso.at(build.hip_spread), feet + pose.far_foot, build.leg, -1)


def _reach(root: complex, target: complex, lengths: tuple[float, float], bend: float) -> Limb:
    upper, lower = lengths
    distance, direction = cmath.polar(target - root)
    cosine = (upper**2 + distance**2 - lower**2) / (2 * upper * distance)
    swing = math.copysign(math.acos(max(-1, min(cosine, 1))), bend)
    upper_axis = cmath.rect(1, direction + swing)
    joint = root + upper_axis * upper
    lower_axis = (target - joint) / abs(target - joint)
    return Limb(Bone(root, upper_axis), Bone(joint, lower_axis), joint + lower_axis * lower)


def breathing(rest: Pose, frames: int, depth: float) -> list[Pose]:
    """An idle loop in which hands and head trail the chest, which gives them weight."""
    poses = []
    for frame in range(frames):
        phase = math.tau * frame / frames
        sink, trail = math.sin(phase), math.sin(phase - 0.9)
        poses.append(
            replace(
                rest,
                hip=rest.hip + sink * depth * 1j,
                near_hand=rest.near_hand + trail * depth * (0.3 + 1.3j),
                far_hand=rest.far_hand + trail * depth * (0.5 + 1.3j),
                lean=rest.lean + sink * 1.2,
                nod=rest.nod + trail * 2,
                weapon=rest.weapon + trail * 2.5,
                flutter=phase,
                fury=rest.fury - sink * 0.3,
            )
        )
    return poses
