"""How tiles move, each as a function of the seconds since it began. All rest outside their span."""

import math

POP_SECONDS = 0.08
FLIP_SECONDS, FLIP_STAGGER = 0.25, 0.15
SHAKE_SECONDS = 0.5
BOUNCE_SECONDS, BOUNCE_STAGGER = 0.4, 0.06


def _swell(elapsed: float, seconds: float) -> float:
    """From 0 up to 1 and back."""
    return math.sin(math.pi * elapsed / seconds) if 0 < elapsed < seconds else 0


def pop(elapsed: float) -> float:
    """The size of a tile that has just been typed."""
    return 1 + 0.1 * _swell(elapsed, POP_SECONDS)


def flip(elapsed: float, column: int) -> tuple[float, bool]:
    """The height of a turning tile, and whether its mark shows yet."""
    turned = min(max((elapsed - FLIP_STAGGER * column) / FLIP_SECONDS, 0), 1)
    return abs(math.cos(math.pi * turned)), turned >= 0.5


def shake(elapsed: float) -> int:
    """How far to the right a refused row is."""
    reach = 6 * _swell(elapsed, SHAKE_SECONDS)
    return round(reach * math.sin(60 * elapsed)) if reach else 0


def bounce(elapsed: float, column: int) -> int:
    """How high a tile of the winning row is."""
    return round(26 * _swell(elapsed - BOUNCE_STAGGER * column, BOUNCE_SECONDS))
