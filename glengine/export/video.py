"""Streams frames through ffmpeg into an MP4."""

import contextlib
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path

import numpy as np

from glengine.core.errors import AssetError
from glengine.core.files import unwritable
from glengine.images.pixels import Pixels

# Converted as BT.709 and marked as that. Otherwise ffmpeg uses BT.601, and players guess.
_ENCODING = (
    "-vf scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,format=yuv420p "
    "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv "
    "-c:v libx264 -crf 18 -preset fast -movflags +faststart -f mp4"
)


def save_video(frames: Iterable[Pixels], size: tuple[int, int], fps: float, path: Path) -> None:
    """Alpha is ignored. An odd side, which players refuse, has its last pixels repeated."""
    program, (width, height) = _find_ffmpeg(path), size
    source = (
        f"-v error -f rawvideo -pixel_format rgba -video_size {width + width % 2}x"
        f"{height + height % 2} -framerate {Fraction(fps).limit_denominator(1001)} -i pipe:0"
    )
    padding = (0, height % 2), (0, width % 2), (0, 0)
    if width % 2 or height % 2:
        frames = (np.pad(frame, padding, "edge") for frame in frames)
    target = Path(os.path.realpath(path))
    # ffmpeg sees only this name, absolute and marked as a file, so never an option or a protocol.
    partial = target.with_name(f".{os.urandom(8).hex()}.partial")
    try:
        _encode([program, *source.split(), *_ENCODING.split(), f"file:{partial}"], frames, path)
        try:
            if target.exists():
                shutil.copymode(target, partial)
            partial.replace(target)
        except OSError as error:
            raise unwritable(path, error) from None
    finally:
        partial.unlink(missing_ok=True)


def _encode(command: list[str], frames: Iterable[Pixels], path: Path) -> None:
    with tempfile.TemporaryFile() as log:  # A pipe could fill, and then both sides would wait.
        try:
            process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=log, stderr=log)
        except OSError as error:
            raise AssetError(f"{path}: ffmpeg did not start ({error}). Install it again.") from None
        assert process.stdin is not None
        try:
            took_all = True
            for frame in frames:
                try:
                    process.stdin.write(frame.data)
                except OSError:  # It has ended, and the log says why.
                    took_all = False
                    break
            with contextlib.suppress(OSError):
                process.stdin.close()
            process.wait()
        finally:
            process.kill()
            with contextlib.suppress(OSError):
                process.stdin.close()
            process.wait()
        if process.returncode or not took_all:
            log.seek(0)
            said = " ".join(log.read(600).decode(errors="replace").split())
            raise AssetError(
                f"{path}: ffmpeg failed ({said or f'status {process.returncode}'}). "
                "Check that it has libx264, and that the disk has room."
            )


def _find_ffmpeg(path: Path) -> str:
    if program := shutil.which("ffmpeg"):
        return program
    try:
        import imageio_ffmpeg

        return str(imageio_ffmpeg.get_ffmpeg_exe())
    except (ImportError, RuntimeError):
        raise AssetError(
            f"{path}: MP4 needs ffmpeg. Put it on the PATH, or `pip install 'glengine[video]'`."
        ) from None
