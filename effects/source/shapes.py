"""The still textures of the combat effects. Most are grey, and take their colour from a ramp."""

import math
import random

from maths import Colour, Vec, bell, clamp, ease, noise, rough
from picture import Rows, sample

Point = tuple[float, float]


def to_line(x: float, y: float, start: Point, end: Point) -> float:
    """The distance to the nearest point between two ends."""
    x, y, run, rise = x - start[0], y - start[1], end[0] - start[0], end[1] - start[1]
    share = clamp((x * run + y * rise) / (run * run + rise * rise))
    return math.hypot(x - run * share, y - rise * share)


def polar(turns: float, radius: float) -> Point:
    return math.sin(turns * math.tau) * radius, math.cos(turns * math.tau) * radius


def glint(x: float, y: float) -> Colour:
    """A star of four hollow-sided points."""
    star = clamp(1.5 * (1 - abs(x) ** 0.45 - abs(y) ** 0.45))
    return (star + 0.4 * ease(0.5, 0, math.hypot(x, y)),)


def burst(x: float, y: float) -> Colour:
    """A star of uneven spikes."""
    turns = math.atan2(y, x) / math.tau % 1
    place = (turns + 0.022 * math.sin(turns * math.tau * 4)) * 13 % 13
    tip = (1, 0.55, 0.8, 0.5, 0.95, 0.62, 0.48, 0.9, 0.58, 1, 0.5, 0.78, 0.6)[int(place)]
    reach = 0.3 + (tip - 0.3) * (1 - abs(place % 1 * 2 - 1)) ** 1.7
    return (clamp(1.45 * (1 - math.hypot(x, y) / reach)) ** 0.85,)


def needle(x: float, y: float) -> Colour:
    """It is pointed at the top and the bottom."""
    return (clamp(1.3 * (1 - y * y - abs(x))),)


def halo(x: float, y: float) -> Colour:
    """A ring with a sharp outside, and rays that trail inwards."""
    radius = max(math.hypot(x, y), 1e-6)
    rays = clamp(0.5 + 0.8 * rough(x / radius * 7, y / radius * 7, 2, 2))
    return (ease(0.97, 0.93, radius) * math.exp(min(radius - 0.92, 0) / (0.02 + 0.075 * rays)),)


def band(x: float, y: float) -> Colour:
    """The section of a strip: a bright line in a wide glow."""
    return (0.62 * bell(y, 0.2) + 0.42 * clamp(1.03 - abs(y)) ** 1.3 * ease(1, 0.9, abs(y)),)


def ridge(x: float, y: float) -> Colour:
    """The section of a strip, falling evenly to each edge."""
    return (clamp(1.15 * ease(1.05, -0.1, abs(y)) - 0.02),)


def tongue(x: float, y: float) -> Colour:
    """A jet of flame, from the bottom up."""
    height = (y + 1) / 2
    width = 0.02 + 2.1 * height**0.8 * (1 - height) ** 1.1 * 1.3
    fray = rough(x / width * 2.6, height * 4.5, 7)
    body = 1 - abs(x) / width + fray * (0.2 + 0.7 * height)
    return (clamp(body * (1.5 - height)) * ease(1, 0.8, max(abs(x), y)) * ease(0, 0.03, height),)


def swell(x: float, y: float) -> Colour:
    """For haze: a round wave that pushes outwards on one slope, and inwards on the other."""
    radius = max(math.hypot(x, y), 1e-6)
    wave = bell(radius - 0.72, 0.15)
    push = wave * (radius - 0.72) * 7 / radius
    return (0.502 + x * push, 0.502 - y * push, 0.5, ease(0.02, 0.3, wave) * ease(1, 0.92, radius))


def cracks(size: int) -> Rows:
    """Cracks that fork as they run out from the middle."""
    generator = random.Random(8)
    levels = [[0.0] * size for _ in range(size)]

    def run(start: Point, turns: float, strength: float) -> None:
        if strength < 0.15 or math.hypot(*start) > 0.84:
            return
        step = polar(turns + generator.uniform(-0.12, 0.12), generator.uniform(0.06, 0.12))
        end = (start[0] + step[0], start[1] + step[1])
        columns, rows = (
            range(max(int((value + 0.8) / 2 * size), 0), min(int((value + 1.2) / 2 * size), size))
            for value in start
        )
        for row in rows:
            for column in columns:
                gap = to_line(column / size * 2 - 1, row / size * 2 - 1, start, end)
                level = (0.35 + 0.65 * strength) * bell(gap, 0.008 + 0.022 * strength)
                levels[row][column] = max(levels[row][column], level)
        run(end, turns, strength - 0.09)
        if generator.random() < 0.35:
            run(end, turns + generator.choice((-0.13, 0.13)), strength * 0.6)

    for spoke in range(8):
        run((0, 0), (spoke + generator.uniform(-0.3, 0.3)) / 8, 1)
    return [[(level,) for level in row] for row in levels]


def glow_of(gap: float) -> Colour:
    """A drawn line, at this distance from it."""
    return (0.75 * bell(gap, 0.009) + 0.25 * bell(gap, 0.035),)


def runes(x: float, y: float) -> Colour:
    """A band of made-up letters between circles."""
    radius, place = math.hypot(x, y), math.atan2(y, x) / math.tau % 1 * 28
    gaps = [abs(radius - 0.94) - 0.005, abs(radius - 0.9), abs(radius - 0.72)]
    if 0.72 < radius < 0.9:
        u, v = (place % 1 - 0.5) * 0.18, radius - 0.81
        gaps.append(to_line(u, v, (0, -0.052), (0, 0.052)))
        for stroke in range(3):
            side, low, high = (round(1.4 * noise(int(place), stroke, n)) for n in range(3))
            gaps.append(to_line(u, v, (0, low * 0.045), (0.045 if side else -0.045, high * 0.045)))
    return glow_of(max(min(gaps), 0))


def flower(x: float, y: float) -> Colour:
    """Six petals, drawn with compasses."""
    radius = math.hypot(x, y)
    gaps = [abs(radius - 0.92), abs(radius - 0.2)]
    for index in range(6):
        gaps.append(abs(math.dist((x, y), polar(index / 6, 0.46)) - 0.46))
    return glow_of(min(gaps))


def plus(x: float, y: float) -> Colour:
    """A cross with a soft outline."""
    long, short = max(abs(x), abs(y)), min(abs(x), abs(y))
    gap = math.hypot(max(long - 0.56, 0), max(short - 0.13, 0))
    return (0.6 * ease(0.11, 0.03, gap) + 0.4 * ease(0.42, 0, gap),)


def puff(x: float, y: float) -> Colour:
    """A lumpy cloud, as grey and alpha."""
    radius = math.hypot(x, y)
    lumps = 0.5 + abs(rough(x * 2.4, y * 2.4, 17))
    return (
        0.55 + 0.3 * lumps + 0.15 * y,
        ease(0, 0.45, 0.45 - radius + 0.45 * lumps) * ease(1, 0.8, radius),
    )


def to_star(x: float, y: float, radius: float) -> float:
    """How far inside a five-pointed star a place is; negative outside."""
    turns = abs((math.atan2(x, y) / math.tau * 5 + 0.5) % 1 - 0.5) / 5
    across, along = polar(turns, math.hypot(x, y))
    return (radius - along) * 0.42 - across * 0.91


def coin(x: float, y: float) -> Colour:
    """A normal map: a domed face, with a raised rim and a star."""

    def height(u: float, v: float) -> float:
        radius = math.hypot(u, v)
        rim = ease(0.68, 0.8, radius) * ease(1.05, 0.88, radius)
        return 0.1 * rim + 0.8 * max(to_star(u, v, 0.62), 0) - 0.15 * radius * radius

    step = 0.02
    right = height(x - step, y) - height(x + step, y)
    up = height(x, y - step) - height(x, y + step)
    normal = Vec(right, up, 2 * step).unit()
    return (0.5 + normal.x / 2, 0.5 + normal.y / 2, 0.5 + normal.z / 2)


def paper(share: float) -> Rows:
    """One of four scraps: an oblong, a disc, a star or a squiggle."""

    def paint(x: float, y: float) -> Colour:
        inside = (
            min(0.5 - abs(x + 0.12 * y * y), 0.85 - abs(y)),
            0.62 - math.hypot(x, y),
            to_star(x, y, 0.95),
            min(0.24 - abs(x - 0.3 * math.sin(y * 5)) * 0.8, 0.9 - abs(y)),
        )[round(share * 3)]
        return (0.92 + 0.08 * y, ease(-0.04, 0.04, inside))

    return sample(paint, 48, 48)


def streamer(x: float, y: float) -> Colour:
    """One twist of a paper ribbon, whose back is darker than its face."""
    turn = math.sin(x * math.pi)
    middle = 0.45 * math.cos(x * math.pi)
    outside = abs(y - middle) - 0.2 - 0.28 * abs(turn)
    return (0.91 + 0.09 * math.tanh(turn * 3), ease(0.08, -0.08, outside))
