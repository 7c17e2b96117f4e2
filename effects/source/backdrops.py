"""Skies and floors for the gallery's scenes."""

import math
from collections.abc import Sequence

from maths import Colour, bell, clamp, ease, mix, noise, ramp, rough
from picture import Painter


def sky(upwards: Sequence[Colour], cloud: Colour, cover: float) -> Painter:
    def paint(x: float, y: float) -> Colour:
        height = (y + 1) / 2
        # Clouds crowd together towards the horizon.
        clouds = rough(x * 3.2 / (height + 0.55), 5 / (height + 0.45), 8, 5)
        return mix(ramp(upwards, height), cloud, ease(-0.3, 0.7, clouds) * cover)

    return paint


night = sky(
    [(0.17, 0.14, 0.24), (0.05, 0.07, 0.16), (0.02, 0.03, 0.08), (0.01, 0.01, 0.04)],
    (0.08, 0.08, 0.14),
    0.4,
)
dusk = sky(
    [(0.93, 0.56, 0.36), (0.4, 0.33, 0.46), (0.13, 0.19, 0.37), (0.05, 0.09, 0.22)],
    (0.26, 0.22, 0.34),
    0.5,
)
storm = sky(
    [(0.95, 0.8, 0.52), (0.6, 0.6, 0.5), (0.22, 0.28, 0.3), (0.1, 0.13, 0.16)],
    (0.2, 0.24, 0.27),
    0.5,
)


def dirt(x: float, y: float) -> Colour:
    """Lit in the middle, and fading away at the rim."""
    grit = 0.16 * rough(x * 9, y * 9, 1, 4) + 0.1 * noise(x * 110, y * 110) * ease(
        -0.6, 0.6, noise(x * 20, y * 20)
    )
    edge = ease(1, 0.25, math.hypot(x, y))
    return (round((0.7 + grit) * 48) / 48 if edge > 0 else 0.7, edge)


def paving(x: float, y: float) -> Colour:
    row = math.floor(y * 15)
    along = x * 10 + row % 2 / 2
    to_joint = min((0.5 - abs(along % 1 - 0.5)) * 1.5, 0.5 - abs(y * 15 % 1 - 0.5))
    slab = 0.7 + 0.12 * noise(math.floor(along), row) + 0.16 * rough(x * 7, y * 7, 5)
    edge = ease(1, 0.2, math.hypot(x, y))
    return (
        round(clamp(slab * (0.45 + 0.55 * ease(0, 0.09, to_joint))) * 48) / 48 if edge > 0 else 0.7,
        edge,
    )


def skyline(x: float, y: float) -> Colour:
    """Two rows of towers with lit windows."""
    for depth, count in enumerate((23, 31)):
        tower = math.floor(x * count)
        roof = (
            -0.45
            + 0.25 * depth
            + 0.45 * noise(tower, 3 + depth)
            + 0.6 * bell(tower / count - 0.25, 0.25)
        )
        if y < roof:
            column, floor = math.floor(x * 256), math.floor(y * 32)
            if (
                column % 2 == 0
                and floor % 2 == 0
                and y < roof - 0.06
                and noise(column // 2, floor // 2, tower) > 0.55
            ):
                return (
                    *mix(
                        (0.85, 0.62, 0.3),
                        (0.3, 0.25, 0.22),
                        0.4 + 0.3 * depth + 0.3 * noise(column, floor),
                    ),
                    1,
                )
            return (*mix((0.015, 0.018, 0.035), (0.05, 0.055, 0.1), depth), 1)
    return (0.05, 0.055, 0.1, 0)
