"""Sets glengine up in .venv and runs something. It needs only Python 3.11 or later.

python3 start.py demo [NAME] [--out FILE]    a demo, or the gallery; `view` and `info` work too
python3 start.py test [PYTEST ARGUMENTS]     the tests
python3 start.py check                       ruff, mypy and the import direction
python3 start.py bench [ARGUMENTS]           the benchmarks
python3 start.py docs                        write the manual's pictures and API reference again
"""

from __future__ import annotations

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
SCRIPTS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / "python")
MESA = ["libegl1", "libegl-mesa0", "libgl1", "libglx-mesa0", "libgl1-mesa-dri"]
WINDOW_TESTS = ["xvfb", "xdotool"]
# What Qt and pygame load, and a font for Qt's own widgets.
TOOLKIT_TESTS = """
    fonts-dejavu-core libdbus-1-3 libfontconfig1 libglib2.0-0 libx11-xcb1 libxcb-cursor0
    libxcb-glx0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0
    libxcb-shape0 libxcb-sync1 libxcb-xfixes0 libxcb-xkb1 libxkbcommon-x11-0
    libxcursor1 libxext6 libxfixes3 libxi6 libxrandr2 libxss1
"""
COMMANDS = ("demo", "view", "info", "test", "check", "bench", "docs")
MODULES = {"test": "pytest", "bench": "bench", "docs": "manual"}
CHECKS = [
    ["ruff", "check", "."],
    ["ruff", "format", "--check", "."],
    ["mypy"],
    ["lint-imports"],
]


def install_system_packages(packages: list[str]) -> None:
    """On Debian and Ubuntu, install those that are missing. Elsewhere, leave it to the user."""
    if not (shutil.which("apt-get") and shutil.which("dpkg-query")):
        return
    if importlib.util.find_spec("ensurepip") is None:  # Debian's own Python lacks it.
        packages = [*packages, f"python{sys.version_info[0]}.{sys.version_info[1]}-venv"]
    missing = [package for package in packages if not is_installed(package)]
    if not missing:
        return
    print(f"Installing {' '.join(missing)} with apt-get", flush=True)
    sudo = ["sudo"] if os.geteuid() and shutil.which("sudo") else []
    apt_get = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.call([*apt_get, "update"])
    if subprocess.call([*apt_get, "install", "-y", "--no-install-recommends", *missing]):
        print(f"That failed; going on without. As root, run: apt-get install {' '.join(missing)}")


def is_installed(package: str) -> bool:
    names = package, f"{package}t64"  # Newer releases renamed some libraries.
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status} ", *names]
    return "installed" in subprocess.run(query, capture_output=True, text=True).stdout.split()


def make_environment(extras: str) -> None:
    """Install the project, unless this pyproject.toml has been installed here already."""
    stamp = ENVIRONMENT / f"installed{extras}"
    wanted = f"{ROOT}\n".encode() + (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing glengine in {ENVIRONMENT}", flush=True)
    subprocess.check_call([sys.executable, "-m", "venv", ENVIRONMENT])
    subprocess.check_call([PYTHON, "-m", "pip", "install", "-q", "-e", f".{extras}"], cwd=ROOT)
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    command = arguments[0] if arguments else None
    if command not in COMMANDS:
        print(__doc__)
        return 0 if command in (None, "-h", "--help") else 2
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is how people find that out)
        sys.exit(f"glengine needs Python 3.11 or later, and this is {sys.version.split()[0]}")
    # raylib and pygame-ce, among the benchmarks' peers, need a window too.
    windows = [*WINDOW_TESTS, *TOOLKIT_TESTS.split()] * (command in ("test", "bench"))
    install_system_packages(MESA + windows)
    make_environment("[dev]" if command in ("test", "check", "docs") else "")
    if command == "check":
        statuses = [subprocess.call([SCRIPTS / tool, *rest], cwd=ROOT) for tool, *rest in CHECKS]
        return int(any(statuses))
    if command in MODULES:
        return subprocess.call([PYTHON, "-m", MODULES[command], *arguments[1:]], cwd=ROOT)
    return subprocess.call([PYTHON, "-m", "glengine", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except subprocess.CalledProcessError as error:
        sys.exit(f"Set-up failed at: {' '.join(map(str, error.cmd))}")
    except KeyboardInterrupt:
        sys.exit(130)
