"""From an upload's bytes to text."""

import codecs

from bot.rules import limits
from bot.rules.refusal import Refusal


def check_size(size: int) -> None:
    if size > limits.UPLOAD_BYTES:
        raise Refusal("That file is too large: the limit is 1 MB.")


def decode_text(data: bytes) -> str:
    """Read UTF-8, UTF-16 or Windows-1252, with any line endings."""
    check_size(len(data))
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeDecodeError:
            continue
    raise Refusal("That file is not text. Save it as UTF-8 and try again.")
