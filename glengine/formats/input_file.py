"""Recorded input as JSON. docs/input.md gives the format, which every later release must read."""

import json
import os
from pathlib import Path
from typing import Any

from glengine.core import checks
from glengine.core.errors import AssetError
from glengine.core.files import write_atomically
from glengine.display.feeds import Feed, InputRecording
from glengine.formats.data_file import MAX_BYTES, read_bytes

FORMAT, VERSION = "glengine-input", 1


def save_input(recording: InputRecording, path: str | os.PathLike[str]) -> None:
    """Write `recording` as far as it has got. A failure leaves any old file as it was."""
    if not isinstance(recording, InputRecording):
        raise TypeError(f"save_input() takes an InputRecording, not {recording!r}")
    head = {
        "format": FORMAT,
        "version": VERSION,
        "step_rate": recording.step_rate,
        "steps": recording.steps,
    }
    lines = ",\n".join(
        json.dumps({"step": step, "type": fed.type, **fed.fields}) for step, fed in recording.events
    )
    data = f'{json.dumps(head)[:-1]}, "events": [\n{lines}\n]}}\n'.encode()
    if len(data) > MAX_BYTES:
        raise AssetError(f"{path}: would pass the limit of {MAX_BYTES >> 20} MB. Record less.")
    write_atomically(Path(path), data)


def load_input(path: str | os.PathLike[str]) -> InputRecording:
    """Read a file that `save_input` wrote, for `stage.input.replay`."""
    try:
        document = json.loads(read_bytes(Path(path), MAX_BYTES, "recorded input"))
    except (ValueError, RecursionError) as error:
        raise AssetError(f"{path}: not valid JSON ({error}). Record it again.") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise AssetError(f"{path}: not recorded input. Choose a file that save_input() wrote.")
    try:
        if (version := checks.whole("version", document.get("version"), 1)) > VERSION:
            raise AssetError(
                f"{path}: is of version {version}, and this release reads up to {VERSION}. "
                "Upgrade glengine."
            )
        return _recording_of(document)
    except (TypeError, ValueError, OverflowError) as error:
        raise AssetError(f"{path}: {str(error).rstrip('.')}. Mend it, or record again.") from None


def _recording_of(document: dict[str, Any]) -> InputRecording:
    step_rate = checks.number("step_rate", document.get("step_rate"), 1, 10_000)
    recording = InputRecording(step_rate, checks.whole("steps", document.get("steps"), 0))
    if not isinstance(events := document.get("events"), list):
        raise TypeError("it has no list of events")
    step = 0
    for number, event in enumerate(events, 1):
        try:
            if not isinstance(event, dict):
                raise TypeError(f"it must be an object, not {event!r}")
            step = checks.whole("step", event.get("step"), step, recording.steps)
            recording.events.append((step, Feed.checked(event.get("type"), event)))
        except (TypeError, ValueError) as error:
            raise ValueError(f"event {number}: {error}") from None
    return recording
