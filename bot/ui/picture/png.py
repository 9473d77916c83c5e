"""Writes a PNG a band at a time. Pillow's writer needs the whole picture at once, and is slower."""

import struct
import zlib
from collections.abc import Iterable

from PIL.Image import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _INDEXED_COLOUR = 8, 3


def stacked_png(bands: Iterable[Image]) -> bytes:
    """One or more images of the same width and palette, from top to bottom."""
    deflate, pixels, height = zlib.compressobj(level=1), b"", 0
    for band in bands:
        # Each row starts with the number of its filter. Cropping past the edge puts a 0 there, for none.
        pixels += deflate.compress(band.crop((-1, 0, *band.size)).tobytes())
        height += band.height
    chunks = {
        b"IHDR": struct.pack(">IIBB3x", band.width, height, _BITS, _INDEXED_COLOUR),
        b"PLTE": bytes(band.getpalette() or ()),
        b"IDAT": pixels + deflate.flush(),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(_chunk(kind, data) for kind, data in chunks.items())


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
