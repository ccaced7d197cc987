"""Steady streams of particles, which fly straight out and do not fade."""

from dataclasses import replace

from bench.workload import Workload, faster, under

LIFE = 2  # Seconds.
TOP_SPEED = 150
FEW = 50  # Alive in each small emitter.

_PARTICLES = Workload(
    "one-emitter", "particles.particles", 200_000, "{n} live particles", faster(100)
)

ROWS = (
    _PARTICLES,
    Workload("emitters", "particles.emitters", 200, f"{{n}} emitters of {FEW}", faster(2)),
    replace(
        _PARTICLES,
        name="upload-particles",
        description="Only uploading {n} particles",
        target=under(4),
        measure="uploads",
        only=(),
    ),
)
