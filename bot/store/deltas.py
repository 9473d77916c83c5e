"""A large snapshot as its difference from an earlier one. Most actions change few of a crowd's characters."""

import zlib

import msgspec

_MARK = b"\x02"
"""In place of a whole snapshot's version. The earlier snapshot's revision follows, in eight bytes."""
_HEAD = 9
_SEAM = b'{"id":'
"""Where a scene's JSON is cut into pieces: at each car and each character."""
_PIECES = msgspec.msgpack.Decoder(tuple[int, list[int | bytes]])


def base_of(stored: bytes) -> int | None:
    """The revision that it differs from. A whole snapshot has none."""
    return int.from_bytes(stored[1:_HEAD], signed=True) if stored[:1] == _MARK else None


def make(snapshot: bytes, base: bytes, revision: int) -> bytes:
    """Each piece is kept, or replaced by how far from its own place the base has the same piece."""
    places = {piece: place for place, piece in enumerate(_pieces(base))}
    pieces = _pieces(snapshot)
    shortened = [places[piece] - place if piece in places else piece for place, piece in enumerate(pieces)]
    packed = msgspec.msgpack.encode((zlib.crc32(_SEAM.join(pieces)), shortened))
    return _MARK + revision.to_bytes(_HEAD - 1) + zlib.compress(packed)


def restore(delta: bytes, base: bytes) -> bytes:
    """The whole snapshot. Damage to either raises `ValueError` or `zlib.error`."""
    checksum, shortened = _PIECES.decode(zlib.decompress(delta[_HEAD:]))
    known = dict(enumerate(_pieces(base)))
    frozen = _SEAM.join(
        known.get(place + piece, b"") if isinstance(piece, int) else piece
        for place, piece in enumerate(shortened)
    )
    if zlib.crc32(frozen) != checksum:
        raise ValueError("the snapshot that this one differs from has changed")
    return base[:1] + zlib.compress(frozen, 1)


def _pieces(snapshot: bytes) -> list[bytes]:
    return zlib.decompress(snapshot[1:]).split(_SEAM)
