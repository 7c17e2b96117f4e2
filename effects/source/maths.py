"""Vectors, blending and noise."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

Colour = tuple[float, ...]


@dataclass(frozen=True)
class Vec:
    x: float = 0
    y: float = 0
    z: float = 0

    def __add__(self, other: Vec) -> Vec:
        return Vec(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Vec) -> Vec:
        return self + other * -1

    def __mul__(self, factor: float) -> Vec:
        return Vec(self.x * factor, self.y * factor, self.z * factor)

    def scaled(self, by: Vec) -> Vec:
        return Vec(self.x * by.x, self.y * by.y, self.z * by.z)

    def dot(self, other: Vec) -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: Vec) -> Vec:
        return Vec(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )

    def length(self) -> float:
        return math.sqrt(self.dot(self))

    def unit(self) -> Vec:
        return self * (1 / max(self.length(), 1e-9))


def around(turns: float, radius: float, height: float = 0) -> Vec:
    """A point on a level circle, anticlockwise from +X as seen from above."""
    return Vec(math.cos(turns * math.tau) * radius, height, -math.sin(turns * math.tau) * radius)


def clamp(value: float) -> float:
    return 0.0 if value < 0 else 1.0 if value > 1 else value


def ease(start: float, end: float, value: float) -> float:
    """0 at `start`, 1 at `end`, and smooth between."""
    share = clamp((value - start) / (end - start))
    return share * share * (3 - 2 * share)


def bell(value: float, width: float) -> float:
    return math.exp(-((value / width) ** 2))


def mix(first: Colour, second: Colour, share: float) -> Colour:
    return tuple(a + (b - a) * share for a, b in zip(first, second))


def ramp(colours: Sequence[Colour], share: float) -> Colour:
    """Runs through evenly spaced colours."""
    place = clamp(share) * (len(colours) - 1)
    index = min(int(place), len(colours) - 2)
    return mix(colours[index], colours[index + 1], place - index)


_generator = random.Random(1)
_LATTICE = [_generator.uniform(-1, 1) for _ in range(32**3)]


def noise(x: float, y: float, z: float = 0) -> float:
    """Smooth value noise from -1 to 1."""
    i, j, k = math.floor(x), math.floor(y), math.floor(z)
    u, v, w = x - i, y - j, z - k
    u, v, w = u * u * (3 - 2 * u), v * v * (3 - 2 * v), w * w * (3 - 2 * w)
    left, right = i & 31, (i + 1) & 31
    total = 0.0
    for row, layer, weight in (
        (j, k, (1 - v) * (1 - w)),
        (j + 1, k, v * (1 - w)),
        (j, k + 1, (1 - v) * w),
        (j + 1, k + 1, v * w),
    ):
        start = (layer & 31) << 10 | (row & 31) << 5
        total += weight * (_LATTICE[start + left] * (1 - u) + _LATTICE[start + right] * u)
    return total


def rough(x: float, y: float, z: float = 0, octaves: int = 3) -> float:
    """Noise with finer noise on top. Each octave is turned, which hides the lattice."""
    total, weight = 0.0, 0.7
    for _ in range(octaves):
        total += weight * noise(x, y, z)
        x, y, z, weight = (
            1.7 * x + 1.1 * y + 5.2,
            1.7 * y - 1.1 * x + 1.3,
            z * 1.5 + 7.7,
            weight / 2,
        )
    return total
