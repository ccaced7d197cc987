"""One small atlas, written out in each format by that format's rules."""

import json
import plistlib

import numpy as np
from helpers import noise
from PIL import Image

BLOCK = noise(4, 2, seed=1)
FRAME = np.pad(BLOCK, ((5, 1), (1, 5), (0, 0)))  # 10x8, with the block at (1, 5).
NAMES = ["龙_2", "龙_10"]  # Upright at (2, 1), and turned at (9, 3).
SHEET = "art/лист.png"


def sheet(clockwise_turns=1):
    pixels, turned = noise(20, 12), np.rot90(BLOCK, -clockwise_turns)
    pixels[1:3, 2:6] = BLOCK
    pixels[3 : 3 + turned.shape[0], 9 : 9 + turned.shape[1]] = turned
    return pixels


def box(*numbers, keys="xywh"):
    return dict(zip(keys, numbers, strict=True))


def json_frame(turned=False, **more):
    return {
        "frame": box(*((9, 3) if turned else (2, 1)), 4, 2),
        "rotated": turned,
        "trimmed": True,
        "spriteSourceSize": box(1, 5, 4, 2),
        "sourceSize": box(10, 8, keys="wh"),
    } | more


def sparrow(image):
    trim = 'frameX="-1" frameY="-5" frameWidth="10" frameHeight="8"'
    return f"""<TextureAtlas imagePath="{image}">
  <SubTexture name="龙_10" x="9" y="3" width="2" height="4" rotated="true" {trim}/>
  <SubTexture name="龙_2" x="2" y="1" width="4" height="2" {trim}/>
</TextureAtlas>"""


def json_hash(image):
    frames = {"龙_10": json_frame(True), "龙_2": json_frame()}
    return {"frames": frames, "meta": {"image": image}}


def json_array(image):
    frames = [json_frame(True, filename="龙_10"), json_frame(filename="龙_2")]
    return {"frames": frames, "animations": {"龙": NAMES}, "meta": {"image": image, "scale": "1"}}


def phaser(image):
    return {"textures": [{"image": image, "frames": [f]} for f in json_array(image)["frames"]]}


def aseprite(image):
    key = {"frame": 0, "bounds": box(1, 5, 4, 2), "center": box(1, 0, 2, 1)}
    meta = {
        "image": image,
        "frameTags": [{"name": "龙", "from": 0, "to": 1, "direction": "forward", "repeat": "1"}],
        "slices": [{"name": "block", "keys": [key | {"pivot": box(1, 2, keys="xy")}]}],
    }
    frames = {"龙_2": json_frame(duration=50), "龙_10": json_frame(True, duration=70)}
    return {"frames": frames, "meta": meta}


def libgdx_old(image):
    rest = "  size: 4, 2\n  orig: 10, 8\n  offset: 1, 1\n"
    return (
        f"\n{image}\nsize: 20, 12\nfilter: Linear, Linear\n"
        f"龙\n  rotate: true\n  xy: 9, 3\n{rest}  index: 10\n"
        f"龙\n  rotate: false\n  xy: 2, 1\n{rest}  index: 2\n"
    )


def libgdx_new(image, rotate=90):
    return (
        f"{image}\nsize:20,12\nfilter:Linear,Linear\n"
        f"龙_10\nbounds:9,3,4,2\noffsets:1,1,10,8\nrotate:{rotate}\n"
        "龙_2\nbounds:2,1,4,2\noffsets:1,1,10,8\n"
    )


def cocos(image, version):
    def frame(x, y, turned):
        if version == 0:
            keys = ["x", "y", "width", "height", "offsetX", "offsetY"]
            size = {"originalWidth": -10, "originalHeight": -8}
            return box(2, 1, 4, 2, -2, -2, keys=keys) | size
        if version < 3:
            place = f"{x}, {y}" if version == 2 else "2,1"
            fields = {"frame": f"{{{{{place}}}, {{4, 2}}}}", "offset": "{-2.0,-2}"}
            return fields | {"sourceSize": "{10,8}"} | ({"rotated": turned} if version == 2 else {})
        return {
            "textureRect": f"{{{{{x},{y}}},{{{'2,4' if turned else '4,2'}}}}}",
            "textureRotated": turned,
            "spriteSize": "{4,2}",
            "spriteOffset": "{-2,-2}",
            "spriteSourceSize": "{10,8}",
            "aliases": [],
        }

    meta = {"textureFileName": image} | ({"format": version} if version else {})
    return {"frames": {"龙_10": frame(9, 3, True), "龙_2": frame(2, 1, False)}, "metadata": meta}


DOCUMENTS = {
    "sparrow.xml": sparrow,
    "hash.json": json_hash,
    "array.json": json_array,
    "phaser.json": phaser,
    "aseprite.json": aseprite,
    "old.atlas": libgdx_old,
    "new.atlas": libgdx_new,
    **{f"format{n}.plist": lambda image, n=n: cocos(image, n) for n in range(4)},
}


def as_text(name, document, **options):
    if isinstance(document, str):
        return document
    if name.lower().endswith(".plist"):
        return plistlib.dumps(document, sort_keys=options.get("sort_keys", False)).decode()
    return json.dumps(document, ensure_ascii=False, **({"indent": 1} | options))


def write(folder, name, document=None, pixels=None):
    """The sample of that name, or `document`, with its sheet."""
    (folder / SHEET).parent.mkdir(parents=True, exist_ok=True)
    if pixels is None:
        pixels = sheet(3 if name.endswith(".atlas") else 1)
    Image.fromarray(pixels).save(folder / SHEET)
    text = as_text(name, DOCUMENTS[name](SHEET) if document is None else document)
    (folder / name).write_text(text, "utf-8")
    return folder / name
