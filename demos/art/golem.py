"""Dresses the skeleton as a golem of boulders held together by fire."""

from PIL import Image, ImageOps

from . import golem_poses
from .canvas import Canvas, blend
from .effects import FIRE, Sweep, draw_sweep
from .geometry import Bone, curve, ellipse, heading, polygon, ribbon, star
from .rig import Build, Limb, Pose, Skeleton
from .shading import INK, Material, faceted, rounded

FRAME_SIZE = (300, 260)
PIVOT = (186, 250)
# Drawn facing right like the knight, then mirrored, so both are lit from the arena's middle.
FEET = complex(FRAME_SIZE[0] - PIVOT[0], PIVOT[1])
BUILD = Build(
    neck=28 - 98j,
    near_shoulder=-44 - 86j,
    far_shoulder=48 - 84j,
    hip_spread=17,
    arm=(44, 56),
    leg=(29, 29),
)
STONE = Material("#c9d2e2", "#727a9c", "#34345a", "#d4795f")
FAR_STONE = Material("#98a0c0", "#535880", "#282648", "#9c5455")
MOSS = Material("#b5e08a", "#5aa565", "#2f6558", "#5a8a58", ink="#1c2f3a")
CRYSTAL = Material("#fff0b0", "#ff9a35", "#c23a2c", "#ffc060")
TRAIL = ("#ff4a2a60", "#ff9a35c0", "#fff0b0")
TRAILS = {
    golem_poses.SWING: Sweep(124 + 110j, 104, 104, start=-152, end=-66, width=30),
    golem_poses.SMASH: Sweep(160 + 160j, 112, 146, start=-92, end=6, width=42),
    golem_poses.FOLLOW: Sweep(170 + 170j, 92, 104, start=-40, end=38, width=18),
}


class Golem:
    def __init__(self, pose: Pose) -> None:
        self.pose = pose
        self.canvas = Canvas(FRAME_SIZE, oversample=3)
        self.heat = 0.5 + pose.fury * 0.28

    def draw(self) -> Image.Image:
        skeleton = Skeleton(BUILD, self.pose, FEET)
        self._arm(skeleton.far_arm, FAR_STONE)
        self._shoulder(skeleton.far_arm, FAR_STONE, scale=0.8)
        self._leg(skeleton.far_leg, FAR_STONE)
        self._leg(skeleton.near_leg, STONE)
        self._torso(skeleton.torso)
        self._head(skeleton.head)
        if self.pose in TRAILS:
            draw_sweep(self.canvas, TRAILS[self.pose], TRAIL)
        self._shoulder(skeleton.near_arm, STONE, scale=1)
        self._arm(skeleton.near_arm, STONE)
        return ImageOps.mirror(self.canvas.finish())

    def _rock(self, bone: Bone, outline: str, stone: Material = STONE) -> None:
        faceted(self.canvas, bone(polygon(outline)), stone)

    def _crack(self, bone: Bone, path: str, width: float = 2.6) -> None:
        spine = bone(polygon(path))
        for scale, colour in ((2.8, "#ff5a2a38"), (1.6, "#5a1c2c"), (1, blend(FIRE, self.heat))):
            self.canvas.fill(ribbon(spine, [width * scale, width * scale * 0.8, 0]), colour)

    def _magma(self, centre: complex, radius: float) -> None:
        molten = ellipse(centre, radius)
        self.canvas.line(molten, INK, 2.4, closed=True)
        self.canvas.fill(molten, FIRE[0], FIRE[1], FIRE[0])
        self.canvas.glow(centre, radius * 1.2, FIRE[2], self.heat * 1.6)

    def _leg(self, leg: Limb, stone: Material) -> None:
        self._rock(leg.upper, "-9,-10 2,-18 22,-16 31,-4 26,14 2,18 -8,9", stone)
        self._magma(leg.lower.origin, 12)
        self._rock(leg.lower, "0,-12 8,-18 32,-19 35,18 12,18 2,10", stone)
        foot = Bone(leg.tip)
        self._rock(foot, "-22,15 -20,2 -8,-4 12,-3 22,5 23,15", stone)
        self._rock(foot, "13,15 14,5 24,3 31,9 31,15", stone)
        self._rock(foot, "-1,15 0,6 10,3 17,9 17,15", stone)

    def _torso(self, torso: Bone) -> None:
        for root, degrees, scale in ((-8 - 108j, 2, 0.8), (-26 - 104j, -20, 1)):
            self._crystal(torso.child(root, degrees, scale))
        self._magma(torso.at(-22j), 25)
        self._rock(torso, "-30,-10 -6,-13 29,-11 26,5 8,19 -8,19 -27,5")
        self._rock(torso, "-33,-44 -3,-42 -2,-19 -24,-17 -32,-26", FAR_STONE)
        self._rock(torso, "2,-42 34,-44 31,-26 23,-17 3,-19")
        self._rock(torso, "-54,-86 -36,-112 -4,-120 28,-113 50,-90 44,-56 10,-36 -38,-42")
        self._rock(torso, "-40,-82 -12,-92 14,-80 14,-50 -4,-39 -34,-48")
        self._rock(torso, "18,-80 38,-88 53,-76 48,-52 32,-41 18,-50")
        core = torso.child(16 - 58j)
        for path in (
            "0,0 -16,-4 -22,-13 -36,-14",
            "0,0 -14,9 -25,7 -34,13",
            "0,0 16,-3 21,-11 31,-13",
        ):
            self._crack(core, path, 3.4)
        faceted(self.canvas, core(star(0, [17] * 6, 30)), FAR_STONE, plateau=0.7)
        self.canvas.glow(core.origin, 42, FIRE[1], 0.15 + 0.45 * self.heat)
        self.canvas.fill(core(star(0, [11] * 6, 30)), blend(FIRE, self.heat), FIRE[1], FIRE[0])
        self.canvas.glow(core.origin, 13, FIRE[-1], 0.3 + self.heat * 1.4)

    def _crystal(self, root: Bone) -> None:
        faceted(self.canvas, root(polygon("-6,4 -9,-18 0,-33 8,-19 6,4")), CRYSTAL, plateau=0.3)

    def _head(self, neck: Bone) -> None:
        head = neck.child(0, scale=1.1)
        self._rock(head, "-20,-14 -11,-28 12,-29 24,-17 24,8 -16,8")
        self.canvas.fill(head(polygon("-10,-14 24,-14 23,-3 10,-5 -7,-3")), INK)
        self.canvas.fill(head(polygon("-11,3 23,2 21,14 -9,14")), INK, FIRE[0], FIRE[1], FIRE[2])
        for tooth in (-2, 6, 14):
            self.canvas.fill(head.child(tooth)(polygon("0,2 6,2 3,7.5")), STONE.base)
        jaw = head.child(-16 + 4j, 13 * abs(self.pose.fury))
        self._rock(jaw, "-3,-3 7,-3 11,3 32,3 36,-2 43,-1 41,13 30,19 6,16")
        for eye in ("-7,-12 6,-8 4,-4.5 -4,-5.5", "13,-8 22,-12 21,-6 15,-4.5"):
            slit = head(polygon(eye))
            self.canvas.glow(sum(slit) / len(slit), 12, FIRE[1], 0.75 * self.heat)
            self.canvas.fill(slit, blend(FIRE, 0.3 + self.heat))
        wince = head.child(-4.5j * min(self.pose.fury + 0.3, 0))
        brow = wince(polygon("-16,-22 -4,-23 10,-18 22,-23 29,-20 27,-14 10,-9 -14,-15"))
        faceted(self.canvas, brow, STONE, plateau=0.5)

    def _shoulder(self, arm: Limb, stone: Material, scale: float) -> None:
        cap = Bone(arm.upper.origin, heading(self.pose.lean) * scale)
        self._rock(arm.upper, "0,-15 30,-16 41,-8 41,9 28,16 0,16", stone)
        if stone is STONE:
            self._crystal(cap.child(-14 - 14j, -38, 0.62))
        self._rock(cap, "-30,-2 -22,-22 0,-29 22,-21 29,0 19,18 -4,22 -24,16", stone)
        fringe = "16,-17 11,-11 5,-16 -2,-13 -8,-7 -13,-15 -19,-11"
        moss = f"-25,-14! -21,-23 0,-30.5 21,-23 24,-15! {fringe}"
        rounded(self.canvas, cap(curve(moss)), MOSS, 2.5, ink=1.4)
        self._crack(cap, "2,20 4,10 -3,5 0,-3", 2.2)

    def _arm(self, arm: Limb, stone: Material) -> None:
        self._magma(arm.lower.origin, 12)
        self._rock(arm.lower, "-1,-12 12,-21 38,-24 44,-12 44,14 36,24 10,20 -2,10", stone)
        self._crack(arm.lower, "42,2 31,-3 24,5 16,-2 8,1", 3.2)
        fist = Bone(arm.tip, arm.lower.axis)
        self._rock(fist, "-13,-18 -2,-24 14,-21 17,20 -2,24 -13,17", stone)
        for knuckle in (16j, 3j + 2, -10j + 1):
            self._rock(fist.child(knuckle), "4,-6 16,-7 22,-3 22,4 16,7 4,6", stone)
        self._rock(fist, "-7,-24 2,-29 15,-26 18,-18 8,-14 -5,-15", stone)


def golem_animations() -> dict[str, list[Image.Image]]:
    poses = {"idle": golem_poses.IDLE, "attack": golem_poses.ATTACK, "hurt": golem_poses.HURT}
    return {name: [Golem(pose).draw() for pose in frames] for name, frames in poses.items()}
