"""Dresses the skeleton as a knight."""

import math

from PIL import Image

from . import knight_poses
from .canvas import Canvas, blend
from .effects import Sweep, draw_sweep
from .geometry import Bone, bezier, curve, ellipse, heading, polygon, ribbon, star
from .rig import Build, Limb, Pose, Skeleton
from .shading import AZURE, CRIMSON, DARK_STEEL, GOLD, INK, MAIL, STEEL, Material, rounded

FRAME_SIZE = (150, 150)
FEET = 60 + 140j
BUILD = Build(
    neck=2 - 32j,
    near_shoulder=-11 - 26j,
    far_shoulder=10 - 26j,
    hip_spread=5,
    arm=(14, 15),
    leg=(19, 19),
)
LINING = Material("#c22d48", "#a3203f", "#5c1439", "#ee6a58")
SPELL = "#6fe3ff"
SLASH = ("#3f8dff70", "#8aeaffd0", "#ffffff")
SLASHES = {
    knight_poses.SWING: Sweep(68 + 72j, 74, 63, start=-135, end=-44, width=15),
    knight_poses.STRIKE: Sweep(80 + 82j, 66, 69, start=-105, end=7, width=24),
    knight_poses.FOLLOW: Sweep(88 + 92j, 58, 62, start=-35, end=41, width=9),
}


def _wave(pose: Pose, lag: float) -> float:
    return math.sin(pose.flutter - lag)


def _cape(canvas: Canvas, torso: Bone, pose: Pose) -> None:
    collar = torso.at(-7 - 31j)
    # Overlapping folds, each lagging the last, make the hem ripple.
    for fold, (spread, length) in enumerate([(-14, 54), (0, 57), (13, 55), (26, 50)]):
        fall = heading(92 + spread + pose.wind * 52 + 4 * _wave(pose, fold))
        sway = 6j * _wave(pose, fold * 0.7 + 1)
        controls = [0, length * 0.35 - 5j, length * 0.7 + sway, length - sway * 0.4]
        spine = Bone(collar, fall)(bezier(controls, 16))
        cloth = list(ribbon(spine, [7, 12, 16, 18]))
        cloth.insert(len(spine), spine[-1] + fall * 4)
        rounded(canvas, cloth, CRIMSON if fold == 3 else LINING, depth=3.5, ink=1.5)


def _plume(canvas: Canvas, head: Bone, pose: Pose) -> None:
    for lock, (tip, width) in enumerate([(-23 - 10j, 7), (-30 - 17j, 9), (-33 - 27j, 11)]):
        tip += pose.wind * (-5 - 9j) + 2.5j * _wave(pose, 1.5 + lock * 0.7)
        controls = [-1 - 27j, -4 - (41 + lock * 4) * 1j, -23 - (37 + lock * 3) * 1j, tip + 9, tip]
        spine = head(bezier(controls, 18))
        rounded(canvas, ribbon(spine, [4, width, width, width * 0.7, 0]), CRIMSON, 2.5, ink=1.5)


def _helmet(canvas: Canvas, head: Bone, pose: Pose) -> None:
    _plume(canvas, head, pose)
    rounded(canvas, head(polygon("-5,-26 -5,-31 2,-32 4,-26")), GOLD, 1.5)
    dome = curve("-12,-2! -14,-14 -10,-24 0,-28 10,-24 14,-15 13,-2! 2,1")
    rounded(canvas, head(dome), STEEL, 5.5)
    canvas.fill(head(curve("1,-25! 7,-23.5 10,-20! 6,-21.5")), STEEL.light)
    visor = curve("-7,-16! 4,-16.5 15,-18! 18,-9! 12,2! 2,0 -5,-6")
    rounded(canvas, head(visor), STEEL, 2.5, ink=1.4)
    canvas.fill(head(polygon("11,-16 15,-18 18,-9 12,2 11.5,-8")), "#ffffff90")
    canvas.fill(head(curve("-2,-15! 8,-14.5 16,-16! 17,-11! 9,-9! 0,-11")), INK)
    for vent in (3, 6, 9):
        canvas.line(head([vent - 6.5j, vent + 0.3 - 2.8j]), MAIL.shade, 1.1)
    brow = curve("-8,-19! 3,-18.5 9,-18! 15,-20.5! 16.3,-17! 9,-14.5! 2,-15.5 -8,-16!")
    rounded(canvas, head(brow), GOLD, 1.2, ink=1.2)
    rounded(canvas, head(ellipse(-7.5 - 14j, 3.4)), GOLD, 1.5, ink=1.3)
    for eye, width in ((5.5 - 12j, 2.4), (13.3 - 12.4j, 1.6)):
        canvas.glow(head.at(eye), 5, SPELL, 0.45 + 0.2 * pose.fury)
        canvas.fill(head(ellipse(eye, width, 1.1 + 0.5 * min(pose.fury, 0))), "#eaffff")


def _leg(canvas: Canvas, leg: Limb, plate: Material) -> None:
    rounded(canvas, leg.upper(curve("-3,0 1,-7 12,-6 21,0 12,6 1,7")), MAIL)
    rounded(canvas, leg.upper(curve("3,-7! 16,-5.5! 16,2! 3,3!")), plate, 2)
    rounded(canvas, leg.lower(curve("0,-5! 10,-4.5 20,-4! 20,4! 8,6 0,5!")), plate)
    foot = Bone(leg.tip)
    rounded(canvas, foot(curve("-5,-2! 3,-2! 8,1.5 13,6! -6,6!")), plate, 2)
    canvas.line(foot(polygon("5.5,0.5 3.5,3 3.5,6")), plate.shade, 0.8)
    rounded(canvas, leg.lower(curve("-5,-2 -2,-6.5 6,-5! 3,2 -2,3")), GOLD, 2, ink=1.4)


def _body(canvas: Canvas, torso: Bone, pose: Pose) -> None:
    rounded(canvas, torso(curve("-10,-7! 10,-7! 14,5! 0,8 -15,6!")), DARK_STEEL)
    tabard = torso.child(3 - 4j, pose.wind * 16 - pose.lean + 3 * _wave(pose, 1))
    rounded(canvas, tabard(polygon("-6.5,0 6.5,0 7,19 0,25 -7,19")), GOLD, 1)
    canvas.fill(tabard(polygon("-5,0 5,0 5.4,18 0,22.6 -5.4,18")), AZURE.shade, AZURE.base)
    chest = torso(curve("-9,-6! -13,-18 -12,-30! 0,-32 11,-30! 16,-20 10,-6!"))
    rounded(canvas, chest, STEEL, 6)
    canvas.fill(torso(curve("6,-29! 12,-27 14,-19 7,-9! 8,-19")), "#ffffffb0")
    canvas.line(torso(polygon("-10,-11 -2,-12 5,-16 12,-12")), STEEL.shade, 0.9)
    rounded(canvas, torso(curve("-11,-8! 1,-7 11,-8! 11.5,-3.5! 1,-2.5 -11.5,-3.5!")), LINING, 1.5)
    rounded(canvas, torso(star(4 - 5j, [4.2] * 4)), GOLD, 1.5, ink=1.3)
    rounded(canvas, torso(curve("-13,-33 0,-35 13,-33 12,-28 4,-24 -8,-27")), CRIMSON, 2.5)


def _arm(canvas: Canvas, arm: Limb, plate: Material) -> None:
    rounded(canvas, arm.upper(curve("-2,0 2,-5 12,-4 17,0 12,4 2,5")), MAIL, 2)
    rounded(canvas, arm.lower(curve("-3,0 1,-5.2! 12,-3.5! 12,3.5! 1,5.2!")), plate, 2.5)
    # A pauldron only half follows the arm, as it is strapped to the chest.
    hang = arm.upper.axis + 1.3j
    pauldron = Bone(arm.upper.origin, hang / abs(hang) * -1j)
    rounded(canvas, pauldron(curve("-8,1! 8,1! 7,7! 0,8.5 -7,7!")), plate, 2, ink=1.4)
    rounded(canvas, pauldron(curve("-10,3.5! -7,-4 0,-7 7,-4 10,3.5! 0,5")), GOLD, 1.5)
    rounded(canvas, pauldron(curve("-9,1! -6,-4.5 0,-7 6,-4.5 9,1! 0,2.4")), plate, 3, ink=0.8)


def _sword(canvas: Canvas, grip: Bone, pose: Pose) -> None:
    blade = grip(polygon("6,-3 41,-3.8 51,0 41,3.8 6,3"))
    canvas.line(blade, INK, 1.7, closed=True)
    canvas.fill(blade, STEEL.light)
    canvas.fill(grip(polygon("6,0 51,0 41,3.8 6,3")), blend(["#93aedb", SPELL], pose.fury))
    canvas.line(grip([8, 35]), "#3fb4f0", 1.2)
    rounded(canvas, grip(ellipse(-7, 2.5)), GOLD, 1, ink=1.4)
    rounded(canvas, grip(curve("9,-9! 8,-3 10,0! 8,3 9,9! 5,6 4,0 5,-6")), GOLD, 1.2, ink=1.5)
    rounded(canvas, grip(curve("-4.5,-3 0,-4.6 4,-3.5 4,3.5 0,4.6 -4.5,3")), STEEL, 2, ink=1.5)


def _shield(canvas: Canvas, centre: Bone) -> None:
    outline = curve("-12,-14! -5,-15.5 2,-19! 7,-16 12,-15! 11,4 2,21! -10,5")
    rounded(canvas, centre(outline), GOLD, 2)
    field = centre.child(0.3, scale=0.78)(outline)
    rounded(canvas, field, AZURE, 4, ink=1)
    canvas.fill(centre(star(1 - 1j, [7, 2.4, 4, 2.4, 11, 2.4, 4, 2.4] * 2)), GOLD.light, GOLD.base)


def _frame(pose: Pose) -> Image.Image:
    canvas = Canvas(FRAME_SIZE)
    skeleton = Skeleton(BUILD, pose, FEET)
    _cape(canvas, skeleton.torso, pose)
    _arm(canvas, skeleton.far_arm, DARK_STEEL)
    shield = Bone(skeleton.far_arm.tip, heading(pose.lean * 0.7 - 6))
    shield_in_front = pose.twist < 3
    if not shield_in_front:
        _shield(canvas, shield)
    _leg(canvas, skeleton.far_leg, DARK_STEEL)
    _leg(canvas, skeleton.near_leg, STEEL)
    _body(canvas, skeleton.torso, pose)
    _helmet(canvas, skeleton.head, pose)
    if shield_in_front:
        _shield(canvas, shield)
    if pose in SLASHES:
        draw_sweep(canvas, SLASHES[pose], SLASH)
    _arm(canvas, skeleton.near_arm, STEEL)
    _sword(canvas, Bone(skeleton.near_arm.tip, heading(pose.weapon)), pose)
    return canvas.finish()


def knight_frames() -> list[Image.Image]:
    return [_frame(pose) for pose in knight_poses.IDLE + knight_poses.ATTACK + knight_poses.HURT]
