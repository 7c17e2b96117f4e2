"""Turns a function of position into a PNG file."""

import struct
import zlib
from collections.abc import Callable

from maths import Colour, clamp

# From x and y, which run from -1 to 1 with y up, to grey, grey and alpha, RGB or RGBA.
Painter = Callable[[float, float], Colour]
Rows = list[list[Colour]]


def sample(painter: Painter, width: int, height: int) -> Rows:
    return [
        [
            painter((column + 0.5) / width * 2 - 1, 1 - (row + 0.5) / height * 2)
            for column in range(width)
        ]
        for row in range(height)
    ]


def encode(rows: Rows) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    channels = len(rows[0][0])
    header = struct.pack(
        ">IIBBBBB", len(rows[0]), len(rows), 8, (0, 4, 2, 6)[channels - 1], 0, 0, 0
    )
    lines = bytearray()
    for row in rows:
        levels = [round(255 * clamp(channel)) for pixel in row for channel in pixel]
        # Filter 1 stores each byte's difference from the pixel on its left.
        lines += bytes(
            [1] + [(level - left) % 256 for level, left in zip(levels, [0] * channels + levels)]
        )
    pixels = zlib.compress(lines, 9)
    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
    )


def picture(painter: Painter, width: int, height: int = 0) -> bytes:
    return encode(sample(painter, width, height or width))


def sheet(frame: Callable[[float], Rows], side: int) -> bytes:
    """An animation of `side` by `side` cells; `frame` draws an age from 0 to 1."""
    cells = [frame(index / (side * side - 1)) for index in range(side * side)]
    return encode(
        [
            [pixel for cell in cells[first : first + side] for pixel in cell[line]]
            for first in range(0, len(cells), side)
            for line in range(len(cells[0]))
        ]
    )
