"""Meshes with texture coordinates of their own, for the combat effects' materials to move over."""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence

from maths import Vec, around

# A place, and its U and V. V runs down the texture, as a `shade` block sees it.
Corner = tuple[Vec, float, float]


def encode(faces: Iterable[Sequence[Corner]]) -> bytes:
    points: dict[str, int] = {}
    coordinates: dict[str, int] = {}

    def word(place: Vec, u: float, v: float) -> str:
        point = "v " + " ".join(f"{round(n, 3) + 0.0:g}" for n in (place.x, place.y, place.z))
        pair = f"vt {round(u, 3) + 0.0:g} {round(1 - v, 3) + 0.0:g}"
        first = points.setdefault(point, len(points) + 1)
        return f"{first}/{coordinates.setdefault(pair, len(coordinates) + 1)}"

    lines = ["f " + " ".join(word(*corner) for corner in face) for face in faces]
    return "\n".join([*points, *coordinates, *lines, ""]).encode()


def surface(place: Callable[[float, float], Vec], across: int, down: int) -> list[list[Corner]]:
    def corner(column: int, row: int) -> Corner:
        return place(column / across, row / down), column / across, row / down

    return [
        [corner(i, j), corner(i, j + 1), corner(i + 1, j + 1), corner(i + 1, j)]
        for j in range(down)
        for i in range(across)
    ]


def arc() -> bytes:
    """Most of a level ring of radius 1. U runs along it, and V inwards from its outer edge."""
    return encode(surface(lambda u, v: around(0.33 + 0.85 * u, 1 - 0.62 * v, 0.1 * v * v), 48, 4))


def tube() -> bytes:
    """An open tube 1 wide and 1 tall. U runs down it, and V around it."""
    return encode(surface(lambda u, v: around(v, 0.5, 0.5 - u), 1, 32))


def ball() -> bytes:
    """Of radius 1. U runs around it, and V from the top to the bottom."""
    return encode(
        surface(lambda u, v: around(u, math.sin(v * math.pi), math.cos(v * math.pi)), 32, 16)
    )


def geodesic() -> list[tuple[Vec, ...]]:
    """The triangles of an icosahedron that is divided twice, and blown up into a ball."""
    golden = (1 + math.sqrt(5)) / 2
    tips = [
        tip.unit()
        for a, b in itertools.product((1, -1), (golden, -golden))
        for tip in (Vec(0, a, b), Vec(a, b, 0), Vec(b, 0, a))
    ]
    triangles: list[tuple[Vec, ...]] = [
        three
        for three in itertools.combinations(tips, 3)
        if all(a.dot(b) > 0.4 for a, b in itertools.combinations(three, 2))
    ]
    for _ in range(2):
        finer: list[tuple[Vec, ...]] = []
        for a, b, c in triangles:
            ab, bc, ca = (a + b).unit(), (b + c).unit(), (c + a).unit()
            finer += [(a, ab, ca), (b, bc, ab), (c, ca, bc), (ab, bc, ca)]
        triangles = finer
    return triangles


def honeycomb() -> bytes:
    """A ball of radius 1, made of cells with five or six sides.

    The whole part of U is a cell's longitude, in degrees from +X towards +Z, and V is its height.
    The fraction of U runs from 0.1 at the cell's centre to 0.9 at its edge.
    """
    cells: dict[Vec, list[Vec]] = {}
    for a, b, c in geodesic():
        for centre in (a, b, c):
            cells.setdefault(centre, []).append((a + b + c).unit())
    faces = []
    for centre, rim in cells.items():
        right = rim[0] - centre
        up = centre.cross(right)
        rim.sort(key=lambda at: math.atan2((at - centre).dot(up), (at - centre).dot(right)))
        u, v = round(math.degrees(math.atan2(centre.z, centre.x))) % 360, centre.y
        for start, end in zip(rim, rim[1:] + rim[:1]):
            faces.append([(centre, u + 0.1, v), (start, u + 0.9, v), (end, u + 0.9, v)])
    return encode(faces)


def turned(profile: Sequence[tuple[float, float]], sides: int) -> bytes:
    """Turns a profile of (radius, height), from the top down. The texture lies on it from above."""

    def place(u: float, v: float) -> Vec:
        return around(round(u * sides) % sides / sides, *profile[round(v * (len(profile) - 1))])

    return encode(
        [(point, 0.5 + point.x, 0.5 + point.z) for point in dict.fromkeys(c[0] for c in face)]
        for face in surface(place, sides, len(profile) - 1)
    )


def coin() -> bytes:
    return turned([(0, 0.06), (0.5, 0.06), (0.5, -0.06), (0, -0.06)], 14)


def gem() -> bytes:
    return turned([(0, 0.35), (0.27, 0.35), (0.5, 0.1), (0, -0.55)], 5)


def casing() -> bytes:
    return turned([(0, 0.5), (0.3, 0.5), (0.3, 0.3), (0.5, 0.2), (0.5, -0.5), (0, -0.5)], 10)
