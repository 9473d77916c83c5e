"""A scene as it is stored: one byte of version, then deflated JSON."""

import zlib
from collections.abc import Mapping

import msgspec

from bot.rules.model.scene import AnyScene
from bot.rules.runtime.system import AnySystem

Systems = Mapping[str, AnySystem]

_VERSION = b"\x01"
_LARGE = 12_000
"""Past this many bytes, a snapshot is worth three times the work to make it a fifth smaller."""
UNREADABLE = (msgspec.MsgspecError, zlib.error, KeyError, TypeError, ValueError)
"""What damaged bytes may raise."""


class _Head(msgspec.Struct):
    system: str


_HEAD = msgspec.json.Decoder(_Head)


def pack(scene: AnyScene) -> bytes:
    frozen = msgspec.json.encode(scene)
    return _VERSION + zlib.compress(frozen, 8 if len(frozen) > _LARGE else 3)


def unpack(systems: Systems, snapshot: bytes) -> AnyScene:
    if snapshot[:1] != _VERSION:
        raise ValueError(f"unknown snapshot version {snapshot[:1]!r}")
    frozen = zlib.decompress(snapshot[1:])
    return systems[_HEAD.decode(frozen).system].thaw(frozen)
