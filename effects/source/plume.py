"""A flipbook of smoke that can be lit from any side: two six-way maps, and motion vectors."""

import functools
import math
import random

from maths import Colour, Vec, clamp, ease, mix, noise
from picture import Rows, sample

SIZE = 88
CELLS = 9
# The longest move from one cell to the next, in widths of a cell. It is the material's `strength`.
STRENGTH = 0.02


def density() -> list[float]:
    """A cube of voxels, with X running fastest, that holds lumps upon lumps."""
    generator = random.Random(6)
    voxels = [0.0] * SIZE**3

    def span(middle: float, radius: float) -> range:
        return range(max(int(middle - radius), 0), min(int(middle + radius) + 1, SIZE))

    def lump(centre: Vec, radius: float, depth: int) -> None:
        outer = radius + 2
        for z in span(centre.z, outer):
            for y in span(centre.y, outer):
                for x in span(centre.x, outer):
                    inside = outer - math.hypot(x - centre.x, y - centre.y, z - centre.z)
                    index = (z * SIZE + y) * SIZE + x
                    voxels[index] = max(voxels[index], min(inside / 5, 1))
        for _ in range((0, 7, 9, 16)[depth]):
            way = Vec(*(generator.gauss(0, 1) for _ in range(3))).unit()
            lump(centre + way * radius * 0.95, radius * generator.uniform(0.36, 0.56), depth - 1)

    lump(Vec(1, 1, 1) * (SIZE / 2), SIZE * 0.255, 3)
    return voxels


def light_along(voxels: list[float], stride: int, backwards: bool) -> list[float]:
    """How much of a light that shines along one axis reaches each voxel."""
    depths = [0.0] * len(voxels)
    step = -stride if backwards else stride
    first = SIZE - 1 if backwards else 0
    for index in range(len(voxels))[:: -1 if backwards else 1]:
        if index // stride % SIZE != first:
            depths[index] = depths[index - step] + voxels[index - step]
    # This falls more slowly than an exponential, as light that scatters does.
    return [1 / (1 + 0.11 * depth) ** 2 for depth in depths]


@functools.cache
def still() -> Rows:
    """As lit from the right, above, behind, the left, below and in front; and then thickness."""
    voxels = density()
    strides = (1, SIZE, SIZE * SIZE)
    lights = [light_along(voxels, stride, back) for back in (True, False) for stride in strides]

    def look(column: int, row: int) -> Colour:
        ray = range(row * SIZE + column, len(voxels), SIZE * SIZE)
        clear, weights = 1.0, []
        for index in ray:
            if voxels[index] > 0 and clear > 0.02:
                weights.append((index, clear * voxels[index] * 0.3))
                clear -= weights[-1][1]
        if not weights:
            return (0.85,) * 6 + (0,)
        seen = [sum(light[at] * weight for at, weight in weights) / (1 - clear) for light in lights]
        return (*seen, sum(voxels[index] for index in ray) / SIZE)

    return [[look(column, row) for column in range(SIZE)] for row in range(SIZE)]


def drift(x: float, y: float) -> tuple[float, float]:
    """How far the smoke at a place moves from one cell to the next: it swells, and it curls."""

    def swirl(u: float, v: float) -> float:
        return noise(u * 2.6 + 9, v * 2.6 + 4, 3)

    return (
        0.008 * x + 0.05 * (swirl(x, y + 0.04) - swirl(x, y - 0.04)),
        0.008 * y - 0.05 * (swirl(x + 0.04, y) - swirl(x - 0.04, y)),
    )


@functools.cache
def cell(age: float) -> Rows:
    rows = still()

    def paint(x: float, y: float) -> Colour:
        margin = ease(1, 0.88, math.hypot(x, y))
        for _ in range(round(age * (CELLS - 1))):
            right, up = drift(x, y)
            x, y = x - right, y - up
        u, v = (clamp((value + 1) / 2) * (SIZE - 1.001) for value in (x, y))
        low, high = (mix(row[int(u)], row[int(u) + 1], u % 1) for row in rows[int(v) : int(v) + 2])
        *lights, thickness = mix(low, high, v % 1)
        cover = ease(0, 0.2 + 0.45 * age, thickness) * margin
        return (*(round(light * 63) / 63 for light in lights), cover)

    return sample(paint, SIZE, SIZE)


def positive(age: float) -> Rows:
    return [[(*pixel[:3], pixel[6]) for pixel in row] for row in cell(age)]


def negative(age: float) -> Rows:
    return [[pixel[3:6] for pixel in row] for row in cell(age)]


def motion(_: float) -> Rows:
    def paint(x: float, y: float) -> Colour:
        right, up = drift(x, y)
        return (0.502 + right / 4 / STRENGTH, 0.502 - up / 4 / STRENGTH, 0.5)

    return sample(paint, 24, 24)
