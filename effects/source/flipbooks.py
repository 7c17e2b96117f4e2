"""The animated textures: flame, smoke and fireball."""

import math
import random

from maths import Colour, clamp, ease, ramp, rough
from picture import Rows, sample

HEAT = [
    (0, 0, 0),
    (0.3, 0.05, 0.015),
    (0.75, 0.24, 0.03),
    (1, 0.55, 0.11),
    (1, 0.82, 0.36),
    (1, 0.97, 0.8),
]


def flame(age: float) -> Rows:
    """A tongue of flame that frays as it ages."""

    def paint(x: float, y: float) -> Colour:
        height = (y + 1) / 2
        bent = x + rough(x * 1.6 + 5, y * 1.7 - age * 2.2, age * 1.2) * (0.1 + 0.45 * height)
        width = 0.66 * (1 - height) ** 0.75 + 0.03
        body = 1 - math.hypot(bent / width, (y + 0.3) / (0.66 if y < -0.3 else 1.25))
        body += rough(bent * 4.2, y * 1.7 - age * 2.6, 9 + age) * (0.22 + 0.3 * age) - 0.3 * age
        # A flame is a thin skin, so it has a crisp edge, and veins where the skin is seen edge on.
        veins = 1 - abs(rough(bent * 3, y * 1.3 - age * 2.4, 4 + age, 2))
        level = ease(0, 0.2, body) * (0.2 + 0.55 * clamp(body) + 0.35 * veins**4)
        return (level * ease(-1, -0.35, y) * ease(1, 0.85, max(abs(x), y)),)

    return sample(paint, 96, 128)


def billows(age: float, size: int) -> Rows:
    """A cluster of swelling lumps, as light from above, cover, and how well it keeps heat."""
    generator = random.Random(3)
    lumps = [(0.0, 0.0, 0.12, 0.4)]
    for index in range(30):
        reach = math.sqrt((index + 1) / 30) * (0.5 + 0.08 * age)
        angle = index * 2.4 + generator.uniform(-0.5, 0.5) * (1 + 0.6 * age)
        radius = generator.uniform(0.14, 0.3)
        lumps.append((math.cos(angle) * reach, math.sin(angle) * reach, 0.5 - reach * 0.8, radius))

    def relief(x: float, y: float) -> Colour:
        fine = rough(x * 5, y * 5, age * 1.6 + 20, 4)
        u = x + rough(x * 3, y * 3, age * 1.3) * (0.08 + 0.08 * age)
        v = y + rough(x * 3, y * 3, age * 1.3 + 11) * (0.08 + 0.08 * age)
        total, inside, crown = 1.0, -1.0, 0.0
        for across, up, out, radius in lumps:
            gap = math.hypot(u - across, v - up)
            inside = max(inside, radius - gap)
            if gap < radius:
                bulge = 1 - (gap / radius) ** 2
                total += bulge * math.exp(14 * (out + radius * bulge))
                crown += bulge * bulge
        thickness = math.log(total) / 14
        cover = ease(
            -0.08, 0.55 + 0.5 * age, thickness + min(inside, 0) + fine * (0.12 + 0.25 * age)
        )
        cover *= ease(-0.06, 0.1, inside) * ease(1, 0.85, math.hypot(x, y))
        return (
            thickness + 0.035 * fine,
            cover,
            clamp(0.9 - 0.1 * crown + 0.45 * fine - 1.1 * (x * x + y * y) - 0.25 * y),
        )

    rows = sample(relief, size, size)

    def lit(row: int, column: int) -> Colour:
        height, cover, warmth = rows[row][column]
        slope = (height - rows[max(row - 2, 0)][max(column - 1, 0)][0]) * size / 4.5
        return (0.68 + 0.2 * math.tanh(slope * 0.8) + 0.35 * (0.5 - row / size), cover, warmth)

    return [[lit(row, column) for column in range(size)] for row in range(size)]


def smoke(age: float) -> Rows:
    return [
        [(light if cover > 0 else 0.68, cover) for light, cover, _ in row]
        for row in billows(age, 96)
    ]


def fireball(age: float) -> Rows:
    """Premultiplied: it starts as light that hides little, and cools to soot that hides much."""

    def burn(light: float, cover: float, warmth: float) -> Colour:
        heat = (
            0.9 - 1.45 * age + (0.6 + 0.9 * age) * (warmth - 0.55) + (1 + 2 * age) * (0.7 - light)
        ) * (0.5 + 0.5 * cover)
        soot = 0.3 * light**3 * ease(0.3, -0.1, heat)
        solid = clamp(cover * 1.35)
        return (
            *((glow + soot) * solid for glow in ramp(HEAT, heat)),
            solid * (0.8 + 0.2 * ease(0, 0.2, age)),
        )

    return [[burn(*pixel) for pixel in row] for row in billows(age, 128)]
