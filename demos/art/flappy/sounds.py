"""Five short sounds."""

from ..fields import Array
from ..synth import air, bell, contour, struck, together, tone


def sounds() -> dict[str, tuple[Array, float]]:
    """Each with its peak level; those heard most often are the quietest."""
    flutter = struck(air(0.16, 500, 1300, 900), 0.05, attack=0.02)
    chirp = struck(tone(0.1, 330, 700), 0.04, attack=0.01)
    thud = struck(tone(0.25, 260, 90, 60, 50, harmonics=(1, 0.5, 0.3)), 0.06)
    clang = struck(tone(0.3, 523) + tone(0.3, 1370) * 0.6, 0.05)
    whistle = tone(0.65, 1050, 900, 620, 380, 220, harmonics=(1, 0.15, 0.1))
    return {
        "swoosh": (air(0.38, 450, 1900, 800) * contour(0.38, 0, 0.7, 1, 0.5, 0.2, 0) ** 2, 0.45),
        "wing": (together((0, flutter), (0, chirp * 0.4)), 0.45),
        "point": (together((0, bell(84, 0.25)), (0.08, bell(91, 0.45))), 0.45),
        "hit": (together((0, thud), (0, clang * 0.3), (0, struck(air(0.1, 1500), 0.02))), 0.7),
        "fall": (struck(whistle, 0.5, attack=0.03), 0.4),
    }
