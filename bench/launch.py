"""Starts workers, each in the environment that its engine needs."""

import json
import os
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

from bench.worker import Job
from bench.workloads import WORKLOADS

ROOT = Path(__file__).resolve().parent.parent
REQUIREMENTS = ROOT / "bench" / "requirements-peers.txt"
PEER_ENVIRONMENT = ROOT / ".venv-peers"


class LaunchError(Exception):
    """A subprocess failed. The message holds what it said."""


def _run(what: str, *command: str | Path, env: dict[str, str] | None = None) -> str:
    try:
        done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    except OSError as error:
        raise LaunchError(f"{what} could not start: {error}") from error
    if done.returncode:
        raise LaunchError(f"{what} failed, status {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def peer_python() -> Path:
    """The peers' interpreter, set up on first use: Arcade pins an older Pillow than ours."""
    python = PEER_ENVIRONMENT / "bin" / "python"
    # Written last, so that an interrupted or outdated install is made again.
    installed = PEER_ENVIRONMENT / REQUIREMENTS.name
    wanted = REQUIREMENTS.read_text()
    if not (python.exists() and installed.exists() and installed.read_text() == wanted):
        print(f"Installing the peers in {PEER_ENVIRONMENT.name}", file=sys.stderr)
        _run("venv", sys.executable, "-m", "venv", "--clear", PEER_ENVIRONMENT)
        (PEER_ENVIRONMENT / ".gitignore").write_text("*\n")
        _run("pip", python, "-m", "pip", "install", "--quiet", "-r", REQUIREMENTS)
        installed.write_text(wanted)
    return python


def run_worker(job: Job, python: Path) -> dict[str, Any]:
    env = {name: value for name, value in os.environ.items() if name != "GALLIUM_NOOP"}
    if not (job.picture or WORKLOADS[job.workload].real_driver):
        # Mesa then accepts every call and draws nothing, which leaves the host's cost.
        env["GALLIUM_NOOP"] = "1"
    what = f"{job.workload} on {job.engine}"
    output = _run(what, python, "-m", "bench.worker", json.dumps(asdict(job)), env=env)
    result: dict[str, Any] = json.loads(output.splitlines()[-1])
    return result
