"""Builds low-polygon meshes, bakes light into their texture coordinates, and writes them as OBJ."""

import random
from collections.abc import Callable, Sequence

from maths import Vec, around, clamp
from palette import Paint, place_of

# From a place and a normal to a brightness from 0 to 1.
Light = Callable[[Vec, Vec], float]
UP = Vec(0, 1, 0)


def daylight(_: Vec, normal: Vec) -> float:
    return 0.42 + 0.45 * normal.dot(Vec(-0.5, 0.75, 0.43))


def lamplight(source: Vec, reach: float, ambient: float = 0.2) -> Light:
    def light(place: Vec, normal: Vec) -> float:
        offset = source - place
        direct = clamp(0.15 + normal.dot(offset.unit())) / (1 + (offset.length() / reach) ** 2)
        return direct + ambient * daylight(place, normal)

    return light


class Model:
    def __init__(self, light: Light = daylight) -> None:
        self.light = light
        self.random = random.Random(5)
        self._points: dict[str, int] = {}
        self._paints: dict[str, int] = {}
        self._faces: list[str] = []

    def face(self, corners: Sequence[Vec], paint: Paint, top: Paint | None = None) -> None:
        """The corners run anticlockwise. If it looks upwards it takes `top`, as moss would lie."""
        corners = list(dict.fromkeys(corners))
        if len(corners) < 3:
            return
        normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).unit()
        paint = top if top and normal.y > 0.72 else paint
        words = []
        for corner in corners:
            u, v = place_of(paint, clamp(self.light(corner, normal)))
            point = "v " + " ".join(
                f"{round(value, 2) + 0.0:g}" for value in (corner.x, corner.y, corner.z)
            )
            place = self._points.setdefault(point, len(self._points) + 1)
            colour = self._paints.setdefault(f"vt {u:.2f} {v:.3f}", len(self._paints) + 1)
            words.append(f"{place}/{colour}")
        self._faces.append("f " + " ".join(words))

    def skin(self, rings: Sequence[Sequence[Vec]], paint: Paint, top: Paint | None = None) -> None:
        """Joins loops of points, each anticlockwise as seen from the next."""
        for low, high in zip(rings, rings[1:]):
            for index in range(len(low)):
                self.face([low[index - 1], low[index], high[index]], paint, top)
                self.face([low[index - 1], high[index], high[index - 1]], paint, top)

    def lathe(
        self,
        base: Vec,
        axis: Vec,
        profile: Sequence[tuple[float, float]],
        paint: Paint,
        sides: int = 12,
    ) -> None:
        """Turns a profile of (distance along the axis, radius)."""
        axis = axis.unit()
        across = axis.cross(Vec(0, 0, 1) if abs(axis.z) < 0.9 else UP).unit()
        spokes = [around((side + 0.5) / sides, 1) for side in range(sides)]
        spokes = [across * spoke.x + across.cross(axis) * spoke.z for spoke in spokes]
        self.skin(
            [
                [base + axis * along + spoke * radius for spoke in spokes]
                for along, radius in profile
            ],
            paint,
        )

    def rod(
        self, start: Vec, end: Vec, radius: float, paint: Paint, sides: int = 8, pieces: int = 1
    ) -> None:
        length = (end - start).length()
        shaft = [(length * piece / pieces, radius) for piece in range(pieces + 1)]
        self.lathe(start, end - start, [(0, 0), *shaft, (length, 0)], paint, sides)

    def block(
        self, near: Sequence[Vec], depth: Vec, paint: Paint, top: Paint | None = None
    ) -> None:
        """Draws a convex outline out along `depth`, from whose tip it runs anticlockwise."""
        far = [corner + depth for corner in near]
        self.face(near[::-1], paint, top)
        self.skin([near, far], paint, top)
        self.face(far, paint, top)

    def box(self, centre: Vec, size: Vec, paint: Paint) -> None:
        corners = [Vec(-1, -1, 1), Vec(1, -1, 1), Vec(1, -1, -1), Vec(-1, -1, -1)]
        self.block([centre + corner.scaled(size) * 0.5 for corner in corners], UP * size.y, paint)

    def rock(
        self, centre: Vec, radii: Vec, paint: Paint, top: Paint | None = None, sides: int = 7
    ) -> None:
        """A closed lump that stays within about `radii`."""
        turn, jitter = self.random.random(), self.random.uniform
        rings = [[Vec(0, -1, 0)] * sides]
        for height, radius in ((-0.75, 0.75), (-0.2, 1), (0.42, 0.95), (0.85, 0.6)):
            turn -= 0.5 / sides
            rings.append(
                [
                    around(
                        turn + (side + jitter(-0.2, 0.2)) / sides,
                        radius * jitter(0.85, 1.08),
                        height + jitter(-0.1, 0.1),
                    )
                    for side in range(sides)
                ]
            )
        rings.append([UP] * sides)
        self.skin([[centre + point.scaled(radii) for point in ring] for ring in rings], paint, top)

    def land(
        self, height: Callable[[float, float], float], half: Vec, cells: int, paint: Paint
    ) -> None:
        def point(column: int, row: int) -> Vec:
            x, z = (2 * column / cells - 1) * half.x, (2 * row / cells - 1) * half.z
            return Vec(x, height(x, z), z)

        for row in range(cells):
            for column in range(cells):
                self.face(
                    [point(column, row), point(column, row + 1), point(column + 1, row)], paint
                )
                self.face(
                    [point(column + 1, row), point(column, row + 1), point(column + 1, row + 1)],
                    paint,
                )

    def encode(self) -> bytes:
        return "\n".join([*self._points, *self._paints, *self._faces, ""]).encode()
