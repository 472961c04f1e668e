"""Pictures of boards, for the tests of the command and of Python."""

import struct
import zlib

COLOURS = {"0": (60, 64, 90), "1": (200, 60, 50), "2": (250, 220, 90), "_": (15, 15, 25)}


def pixels_of(board):
    """Rows of pixels: square tiles at a pitch of 30, from (30, 30)."""
    rows = board.split("/")

    def colour(x, y):
        row, column = y // 30 - 1, x // 30 - 1
        is_tile = 0 <= row < len(rows) and 0 <= column < len(rows[0]) and 2 <= x % 30 < 28 and 2 <= y % 30 < 28
        return COLOURS[rows[row][column] if is_tile else "_"]

    return [[colour(x, y) for x in range(30 * len(rows[0]) + 60)] for y in range(30 * len(rows) + 60)]


def png_of(pixels):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = struct.pack(">IIBBBBB", len(pixels[0]), len(pixels), 8, 2, 0, 0, 0)
    lines = b"".join(b"\0" + bytes(byte for pixel in row for byte in pixel) for row in pixels)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(lines)) + chunk(b"IEND", b"")
