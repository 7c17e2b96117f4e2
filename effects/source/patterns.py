"""Textures that materials scroll, bend and colour others with: tiling noise and ramps."""

import math
from collections.abc import Sequence

from maths import Colour, clamp, ease, noise, ramp
from picture import Painter


def tiling(x: float, y: float, across: int, up: int, seed: int) -> float:
    """Gradient noise from about -1 to 1 that repeats, with so many cells from -1 to 1."""
    x, y = (x + 1) / 2 * across + 0.37 * seed, (y + 1) / 2 * up + 0.61 * seed
    total = 0.0
    for i in (math.floor(x), math.floor(x) + 1):
        for j in (math.floor(y), math.floor(y) + 1):
            angle = 40 * noise(i % across, j % up, seed)
            slope = (x - i) * math.cos(angle) + (y - j) * math.sin(angle)
            total += slope * ease(1, 0, abs(x - i)) * ease(1, 0, abs(y - j))
    return total * 1.6


def clouds(x: float, y: float) -> Colour:
    """Smooth noise, which is different in each channel."""

    def channel(seed: int) -> float:
        layers = (tiling(x, y, 4 << n, 4 << n, seed + n) * 0.45**n for n in range(3))
        return 0.5 + 0.5 * math.tanh(1.3 * sum(layers))

    return (channel(1), channel(5), channel(9))


def streaks(x: float, y: float) -> Colour:
    """Noise that is combed along U."""
    level = tiling(x, y, 2, 7, 2) + 0.7 * tiling(x, y, 3, 15, 3) + 0.3 * tiling(x, y, 6, 29, 4)
    return (0.5 + 0.5 * math.tanh(1.3 * level),)


def veins(x: float, y: float) -> Colour:
    """A net of thin bright lines, like the light on the floor of a pool."""
    level = tiling(x, y, 4, 4, 12) + 0.4 * tiling(x, y, 8, 8, 13)
    return (clamp(1 - abs(level) * 1.4) ** 3,)


def gradient(colours: Sequence[Colour]) -> Painter:
    return lambda x, y: ramp(colours, (x + 1) / 2)


# Each starts clear, and goes through a deep colour that shows against a bright scene.
fire = gradient(
    [
        (0.5, 0.03, 0, 0),
        (0.65, 0.09, 0.01, 0.4),
        (0.85, 0.2, 0.01, 0.65),
        (1, 0.33, 0.03, 0.78),
        (1, 0.48, 0.09, 0.85),
        (1, 0.66, 0.25, 0.9),
        (1, 0.9, 0.62, 0.95),
    ]
)
plasma = gradient(
    [
        (0.1, 0, 0.4, 0),
        (0.18, 0.02, 0.5, 0.6),
        (0.35, 0.02, 0.62, 0.85),
        (0.6, 0.05, 0.7, 0.95),
        (0.85, 0.1, 0.72, 1),
        (1, 0.25, 0.8, 1),
        (1, 0.55, 0.95, 1),
    ]
)
