"""What Particle Designer's values mean: as Starling plays a .pex, and Cocos2d-x a .plist."""

from glengine.display.emitter import EmitterOptions
from glengine.formats.particle_file import ParticleFile
from glengine.particles.recipe import MAX_COUNT
from glengine.particles.values import LARGEST, MAX_LIFE

_Range = tuple[float, float]
_SHORTEST_LIFE = 0.01
_SAME_AS_START = -1

_ZERO, _ONE, _SRC_COLOR, _ONE_MINUS_SRC_COLOR = 0, 1, 768, 769
_ONE_MINUS_SRC_ALPHA, _DST_ALPHA, _DST_COLOR, _ONE_MINUS_DST_COLOR = 771, 772, 774, 775


def emitter_options(file: ParticleFile) -> EmitterOptions:
    duration = file.number("duration", -1)
    start_size = _range(file, "startParticleSize", default=None)
    end_size = _range(file, "finishParticleSize")
    if file.is_plist and file.number("finishParticleSize") == _SAME_AS_START:
        size: EmitterOptions = {"size": (max(start_size[0], 0), max(start_size[1], 0))}
    else:
        unit = max(*start_size, *end_size, 1)
        keys = [(low / unit, high / unit) for low, high in (start_size, end_size)]
        size = {"size": unit, "size_over_life": keys}
    options: EmitterOptions = {
        "duration": None if duration < 0 else duration,
        "angle": _range(file, "rotationStart"),
        "end_angle": _range(file, "rotationEnd"),
        "color_over_life": [_colors(file, "startColor"), _colors(file, "finishColor")],
        "alpha_over_life": [
            _range(file, f"{key}Alpha", f"{key}VarianceAlpha", 1)
            for key in ("startColor", "finishColor")
        ],
        "blend": _blend(file),
    }
    return options | size | _stream(file) | _motion(file)


def _stream(file: ParticleFile) -> EmitterOptions:
    count, mean = file.number("maxParticles", None), file.number("particleLifespan", None)
    if not 0 <= count <= MAX_COUNT:
        raise file.error(f"its maxParticles is {count:g}. Make it from 0 to {MAX_COUNT:,}.")
    mean, variance = max(mean, _SHORTEST_LIFE), abs(file.number("particleLifespanVariance"))
    low, high = max(mean - variance, 0), mean + variance
    if high > MAX_LIFE:
        raise file.error(f"its particles live up to {high:g} s. Make that {MAX_LIFE:,} or less.")
    # Those that would be born with no life are not born.
    viable = (high - low) / (2 * variance) if variance > mean else 1
    rate = min(int(count) / mean * viable, LARGEST)
    return {"max_count": int(count), "life": (low, high), "rate": rate}


def _motion(file: ParticleFile) -> EmitterOptions:
    kind = file.number("emitterType")
    if kind not in (0, 1):
        raise file.error(f"its emitterType is {kind:g}. Make it 0 for gravity or 1 for radius.")
    down = -1 if file.is_plist else 1  # Cocos has y up, so its angles run the other way too.
    flip = -1 if file.is_plist and file.number("yCoordFlipped", 1) < 0 else 1
    angle, spread = file.number("angle"), 2 * abs(file.number("angleVariance"))
    if kind == 1:
        return {
            "direction": angle * down * flip + 180,
            "spread": spread,
            "radius": _range(file, "maxRadius"),
            "end_radius": _range(file, "minRadius"),
            "orbit": _range(file, "rotatePerSecond", factor=down * flip),
        }
    across, up = (2 * abs(file.number(f"sourcePositionVariance{axis}")) for axis in "xy")
    return {
        "direction": angle * down + (180 if flip < 0 else 0),
        "spread": spread,
        "box": (across, up),
        "speed": _range(file, "speed"),
        "gravity": (file.number("gravityx") * flip, file.number("gravityy") * down * flip),
        "radial_acceleration": _range(file, "radialAcceleration", "radialAccelVariance", 0, flip),
        "tangential_acceleration": _range(
            file, "tangentialAcceleration", "tangentialAccelVariance", 0, down * flip
        ),
    }


def _range(
    file: ParticleFile, name: str, variance: str = "", default: float | None = 0, factor: float = 1
) -> _Range:
    middle = file.number(name, default) * factor
    reach = abs(file.number(variance or f"{name}Variance"))
    return middle - reach, middle + reach


def _colors(file: ParticleFile, key: str) -> tuple[list[float], list[float]]:
    parts = [
        _range(file, f"{key}{part}", f"{key}Variance{part}", 1) for part in ("Red", "Green", "Blue")
    ]
    low, high = ([min(max(255 * part[end], -LARGEST), LARGEST) for part in parts] for end in (0, 1))
    return low, high


def _blend(file: ParticleFile) -> str:
    """The mode nearest to a pair of OpenGL factors, over the opaque screen they were chosen on."""
    source = file.number("blendFuncSource", _ONE)
    destination = file.number("blendFuncDestination", _ONE_MINUS_SRC_ALPHA)
    if destination == _ONE_MINUS_SRC_COLOR or (source, destination) == (_ONE_MINUS_DST_COLOR, _ONE):
        return "screen"
    if destination in (_ONE, _DST_ALPHA):
        return "add"
    if source == _DST_COLOR or (source, destination) == (_ZERO, _SRC_COLOR):
        return "multiply"
    return "erase" if (source, destination) == (_ZERO, _ONE_MINUS_SRC_ALPHA) else "normal"
