"""The numbers that a particle is born with. shaders/particle.vert reads the same layout.

A record is never written again as the particle ages: all that it does follows from these. From
OFFSET on they are in the emitter's own coordinates, as those lay at the birth.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Records: TypeAlias = NDArray[np.float32]

TEXELS_PER_RECORD = 6
FLOATS = 4 * TEXELS_PER_RECORD

# Columns of the records as floats. Angles are radians, and SIZE is a scale.
LIFE, BIRTH = 0, 1
DRAG, ORBIT, ANGLE, SPIN = 16, 17, 18, 19
SIZE, RGB, ALPHA = 20, 21, 22
SEED = 23  # Negative for a particle of a burst, which shows from the moment it is asked for.

# Columns of the records as points. SWIRL is the radial and the tangential acceleration.
ORIGIN, X_AXIS, Y_AXIS, OFFSET, VELOCITY, GRAVITY, SWIRL = range(1, 8)

TIME_NOISE = 2e-5  # Seconds. A life of 0.5 s must end after thirty steps of 1/60 s.
NO_RECORDS: Records = np.zeros((0, FLOATS), np.float32)


def points_of(records: Records) -> NDArray[np.complex64]:
    return records.view(np.complex64)
