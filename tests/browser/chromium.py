"""Record scenes as JavaScript, and have a headless Chromium draw them from a local file."""

import base64
import html
import io
import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import fontpkg_noto_sans
from PIL import Image

FLAGS = [
    "--headless",
    "--dump-dom",
    "--disable-gpu",
    "--no-first-run",
    # Stay off the network.
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    # Draw glyphs as their outlines are.
    "--disable-lcd-text",
    "--enable-font-subpixel-positioning",
    "--font-render-hinting=none",
]

# The engine's default font is the only one that the browser can see.
FONT_CONFIG = """<fontconfig>
  <dir>{fonts}</dir>
  <cachedir>{cache}</cachedir>
  <alias binding="same">
    <family>sans-serif</family><prefer><family>Noto Sans</family></prefer>
  </alias>
  <match target="font">
    <edit name="antialias"><bool>true</bool></edit>
    <edit name="hinting"><bool>false</bool></edit>
    <edit name="rgba"><const>none</const></edit>
  </match>
</fontconfig>"""

PAGE = """<!doctype html><meta charset="utf-8"><body><script>
const out = {};
const make = (width, height) =>
  Object.assign(document.createElement("canvas"), {width, height}).getContext("2d");
let error = null;
try { %s } catch (thrown) { error = String(thrown); }
document.body.textContent = JSON.stringify({out, error});
</script></body>"""


class Recorder:
    """Stands in for a canvas, gradient or pattern, and writes each use as JavaScript."""

    def __init__(self, lines, expression):
        vars(self).update(_lines=lines, _name=f"v{len(lines)}")
        lines.append(f"const {self._name} = {expression};")

    def __setattr__(self, name, value):
        self._lines.append(f"{self._name}.{camel(name)} = {literal(value)};")

    def __getattr__(self, name):
        return lambda *args: Recorder(
            self._lines, f"{self._name}.{camel(name)}({', '.join(map(literal, args))})"
        )


def camel(name):
    return re.sub(r"_(.)", lambda match: match[1].upper(), name)


def literal(value):
    if isinstance(value, Recorder):
        return f"({value._name}.canvas ?? {value._name})"
    return json.dumps(value)


def evaluate(script):
    """Run JavaScript in Chromium, and return what it stored in the object `out`."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        raise SystemExit("chromium is not on PATH")
    flags = [*FLAGS, "--no-sandbox"] if os.geteuid() == 0 else FLAGS
    fonts = Path(fontpkg_noto_sans.__file__).with_name("files")
    with tempfile.TemporaryDirectory() as folder:
        page, config = Path(folder, "page.html"), Path(folder, "fonts.conf")
        page.write_text(PAGE % script, "utf-8")
        config.write_text(FONT_CONFIG.format(fonts=html.escape(str(fonts)), cache=folder), "utf-8")
        dom = subprocess.run(
            [program, *flags, f"--user-data-dir={folder}/profile", page.as_uri()],
            env=os.environ | {"FONTCONFIG_FILE": str(config)},
            capture_output=True,
            text=True,
            check=True,
            timeout=120,
        ).stdout
    result = json.loads(html.unescape(re.search(r"<body>(.*)</body>", dom, re.S)[1]))
    if result["error"]:
        raise RuntimeError(result["error"])
    return result["out"]


def browser_pictures(scenes):
    """Return {name: image}, as Chromium draws each scene."""
    lines = []
    for name, draw in scenes.items():
        canvas = draw(lambda width, height: Recorder(lines, f"make({width}, {height})"))
        lines.append(f"out[{json.dumps(name)}] = {literal(canvas)}.toDataURL();")
    return {
        name: Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2])))
        for name, url in evaluate("\n".join(lines)).items()
    }
