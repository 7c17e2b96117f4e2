#!/usr/bin/env python3
"""Draws the textures of the effects in this folder. It needs nothing but Python."""

import math
import random
import struct
import zlib
from pathlib import Path

LATTICE = 16


class Noise:
    """Smooth value noise from -1 to 1, which repeats every LATTICE units."""

    def __init__(self, seed: int) -> None:
        generator = random.Random(seed)
        self.values = [generator.uniform(-1, 1) for _ in range(LATTICE * LATTICE)]

    def smooth(self, x: float, y: float) -> float:
        def at(column: int, row: int) -> float:
            return self.values[row % LATTICE * LATTICE + column % LATTICE]

        column, row = math.floor(x), math.floor(y)
        across, down = ease(x - column), ease(y - row)
        top = at(column, row) * (1 - across) + at(column + 1, row) * across
        bottom = at(column, row + 1) * (1 - across) + at(column + 1, row + 1) * across
        return top * (1 - down) + bottom * down

    def rough(self, x: float, y: float) -> float:
        return sum(self.smooth(x * 2**octave, y * 2**octave) / 2**octave for octave in range(3))


def ease(fraction: float) -> float:
    fraction = min(max(fraction, 0.0), 1.0)
    return fraction * fraction * (3 - 2 * fraction)


def flame(noise: Noise, x: float, y: float, age: float) -> float:
    """A tongue of flame that frays as it ages; x and y run from -1 to 1, with y up."""
    height = (y + 1) / 2
    sway = noise.rough(x * 1.5 + 5, y * 1.6 - age * 3) * (0.1 + 0.35 * height)
    width = 0.62 * (1 - height) ** 0.7 + 0.02
    body = 1 - math.hypot((x + sway) / width, (y + 0.2) / (0.75 if y < -0.2 else 1.15))
    holes = noise.rough(x * 3.2, y * 2 - age * 5) * (0.16 + 0.3 * age) - 0.2 * age
    margin = ease((1 - max(abs(x), abs(y))) * 6)
    return ease(1.5 * (body + holes)) * margin


def write_grey_png(path: Path, rows: list[bytes]) -> None:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 0, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + row for row in rows), 9)
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b""))


def flame_sheet(cells: int, size: int) -> list[bytes]:
    noise = Noise(seed=4)

    def level(column: int, row: int) -> int:
        age = (row // size * cells + column // size) / cells**2
        x = (column % size + 0.5) / size * 2 - 1
        y = 1 - (row % size + 0.5) / size * 2
        return round(255 * flame(noise, x, y, age))

    side = range(cells * size)
    return [bytes(level(column, row) for column in side) for row in side]


if __name__ == "__main__":
    write_grey_png(Path(__file__).with_name("flame.png"), flame_sheet(cells=6, size=96))
