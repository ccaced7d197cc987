import glengine as ge
from bench.data import Data, pairs
from bench.engines.base import Update
from bench.engines.with_glengine import Runner
from bench.scenes.setters import set_rotations
from bench.scenes.trees import CHAIN_START, PARTS, joint_angles, link_angles, link_length


def _joint(parent: ge.Container, texture: ge.Texture, place: complex) -> ge.Container:
    joint = parent.add(ge.Container(x=place.real, y=place.imag))
    joint.add(ge.Sprite(texture))
    return joint


def characters(engine: Runner, data: Data) -> Update:
    joints, parents = [], {parent for parent, _ in PARTS}
    for x, y in pairs(data.positions):
        parts = [_joint(engine.stage, engine.texture, complex(x, y))]
        for part, (parent, at) in enumerate(PARTS[1:], 1):
            if part in parents:
                parts.append(_joint(parts[parent], engine.texture, at))
            else:
                parts.append(parts[parent].add(ge.Sprite(engine.texture, x=at.real, y=at.imag)))
        joints += parts
    return set_rotations(joints, joint_angles(data))


def deep_tree(engine: Runner, data: Data) -> Update:
    joints = [_joint(engine.stage, engine.texture, CHAIN_START + link_length(data))]
    while len(joints) < data.size:
        joints.append(_joint(joints[-1], engine.texture, link_length(data)))
    return set_rotations(joints, link_angles(data))
