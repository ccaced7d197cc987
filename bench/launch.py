"""Starts workers, each in the environment that its engine needs."""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import IO, Any

from bench.catalogue import WORKLOADS
from bench.engines import ENGINES
from bench.worker import Job

ROOT = Path(__file__).resolve().parent.parent
REQUIREMENTS = ROOT / "bench" / "requirements-peers.txt"
PEER_ENVIRONMENT = ROOT / ".venv-peers"
_XVFB = "Xvfb -displayfd 1 -screen 0 1280x800x24 -nolisten tcp -noreset"
_DISPLAYS = "DISPLAY", "WAYLAND_DISPLAY"


class LaunchError(Exception):
    """A subprocess failed. The message holds what it said."""


def _run(what: str, *command: str | Path) -> None:
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if done.returncode:
        raise LaunchError(f"{what} failed, status {done.returncode}:\n{done.stdout}{done.stderr}")


def install_peers() -> Path:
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


class Launcher(ExitStack):
    """Keeps a worker for each engine, and Xvfb where one needs a window and there is no display."""

    def __init__(self, peer_python: Path) -> None:
        super().__init__()
        self._peer_python = peer_python
        self._workers: dict[tuple[str, bool], tuple[subprocess.Popen[str], IO[str]]] = {}

    def _start(self, command: list[Any], **options: Any) -> "subprocess.Popen[str]":
        try:
            process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options)
        except OSError as error:
            raise LaunchError(f"{command[0]} could not start: {error}") from error
        self.enter_context(process)
        self.callback(process.terminate)
        return process

    @cached_property
    def _display(self) -> str:
        if display := os.environ.get("DISPLAY"):
            return display
        server = self._start(_XVFB.split(), stderr=subprocess.DEVNULL)
        return f":{server.stdout.readline().strip()}"

    def _worker(self, engine: str, on_display: bool) -> tuple["subprocess.Popen[str]", IO[str]]:
        env = {name: value for name, value in os.environ.items() if name not in _DISPLAYS}
        if on_display:
            env["DISPLAY"] = self._display
        python = self._peer_python if ENGINES[engine].peer else sys.executable
        log = self.enter_context(tempfile.TemporaryFile("w+"))  # noqa: SIM115 (closed with self)
        command = [python, "-m", "bench.worker", engine]
        return self._start(command, cwd=ROOT, env=env, stdin=subprocess.PIPE, stderr=log), log

    def run(self, job: Job) -> dict[str, Any]:
        entry, workload = ENGINES[job.engine], WORKLOADS[job.workload]
        key = job.engine, entry.needs_display or job.via == "window" or workload.needs_display
        if key not in self._workers or self._workers[key][0].poll() is not None:
            self._workers[key] = self._worker(*key)
        worker, log = self._workers[key]
        log.seek(0)
        log.truncate()
        os.write(worker.stdin.fileno(), f"{json.dumps(asdict(job))}\n".encode())
        line = worker.stdout.readline()
        reply = json.loads(line) if line else {"error": f"It ended with status {worker.wait()}."}
        if "error" in reply:
            log.seek(0)
            raise LaunchError(f"{job.workload} on {job.engine}:\n{log.read()}{reply['error']}")
        return reply
