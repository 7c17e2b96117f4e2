"""The still textures of particles. One channel is light; two are grey and alpha."""

import math

from maths import Colour, bell, clamp, ease, noise, rough


def glow(x: float, y: float) -> Colour:
    radius = math.hypot(x, y)
    return (ease(1, 0, radius) * (0.35 + 0.65 * bell(radius, 0.35)),)


def flare(x: float, y: float) -> Colour:
    radius = max(math.hypot(x, y), 1e-6)
    rays = clamp(0.4 + rough(x / radius * 5, y / radius * 5, 3)) ** 2
    return (
        (bell(radius, 0.13) + (0.25 + 0.75 * rays) * math.exp(-4.5 * radius))
        * ease(1, 0.4, radius),
    )


def ring(x: float, y: float) -> Colour:
    """A wave with a sharp front, and a weaker one behind."""
    radius = math.hypot(x, y)
    waves = bell(radius - 0.88, 0.035 if radius > 0.88 else 0.08) + 0.35 * bell(radius - 0.6, 0.05)
    return (waves * (0.7 + 0.45 * rough(x * 3, y * 3, 6)),)


def swirl(x: float, y: float) -> Colour:
    """Filaments that wind in to a dark eye."""
    radius = max(math.hypot(x, y), 1e-3)
    angle = math.atan2(y, x) + 2.3 * math.log(radius)
    wisps = rough(math.cos(angle) * 2.2, math.sin(angle) * 2.2, radius * 3.5, 4)
    threads = (1 - min(abs(wisps), 1)) ** 7 * 0.65 + clamp(wisps + 0.2) * 0.45
    return (threads * ease(0.03, 0.75, radius) * ease(1, 0.8, radius),)


def foam(x: float, y: float) -> Colour:
    """White water, combed along its fall."""
    body = 1 - math.hypot(x, y)
    strands = rough(x * 6, y * 2, 2) + 0.5 * noise(x * 17, y * 11)
    return (0.88 + 0.2 * strands, ease(0.1, 1.1, body + 0.6 * strands) * ease(0, 0.3, body))


def mist(x: float, y: float) -> Colour:
    body = 1 - math.hypot(x, y)
    return (1, ease(0, 1.2, body + 0.5 * rough(x * 2.2, y * 2.2, 14, 5)) * ease(0, 0.45, body))


def flake(x: float, y: float) -> Colour:
    return (1, ease(0.9, 0.35, math.hypot(x, y) + 0.15 * noise(x * 2, y * 2)))


def beam(x: float, y: float) -> Colour:
    """The cone of lit air under a lamp."""
    drop = (1 - y) / 2
    return (
        ease(1, 0.3, abs(x) / (0.09 + 0.9 * drop))
        * (1 - 0.7 * drop)
        * ease(1, 0.7, drop)
        * ease(0, 0.03, drop),
    )
