"""From an upload's bytes to text."""

import codecs
import re

from bot.rules.model import limits
from bot.rules.model.refusal import Refusal

_SIGNATURES = {
    b"PK\x03\x04": "a spreadsheet, a document or a zip archive (xlsx, docx, ods)",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file (xls, doc)",
    b"%PDF-": "a PDF",
    b"{\\rtf": "a rich text document (rtf)",
    b"\x89PNG": "a PNG picture",
    b"\xff\xd8\xff": "a JPEG picture",
    b"GIF89a": "a GIF picture",
    b"\x1f\x8b": "a gzip archive",
    b"SQLite format 3\0": "a database",
}
# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_LINE_BREAK = re.compile("\r?\r\n|[\v\f\u2028\u2029]")
_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_PDF_BULLET = re.compile(r"(?<![^\s.:;)])[\x84\x95]")
"""Text copied from a PDF may have these for bullets. Inside a word they are a sign of the wrong encoding."""
_FENCE = re.compile(r"^ *```(?:[a-z]* *$)?|``` *$", re.MULTILINE)
_SAVE_AS = "Save it as plain text or CSV, in UTF-8, and try again."


def check_size(size: int) -> None:
    if size > limits.UPLOAD_BYTES:
        raise Refusal("That file is too large: the limit is 1 MB.")


def decode_text(data: bytes) -> str:
    """Read UTF-8, UTF-16, UTF-32 or Windows-1252, with any line endings."""
    check_size(len(data))
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise Refusal(f"That file is {kind}, not plain text. {_SAVE_AS}")
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        text = _windows_1252(data, encoding, error)
    if text.count("\0") > 1:
        raise Refusal(f"That file is binary, not text. {_SAVE_AS}")
    return plain(text)


def plain(text: str) -> str:
    """Text with one kind of line ending and no byte-order mark. Control characters are refused."""
    check_size(len(text))
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    text = _LINE_BREAK.sub("\n", text).replace("\r", "\n")
    text = _PDF_BULLET.sub("•", text)
    if found := _CONTROL.search(text):
        raise Refusal(f"Line {line_of(text, found.start())}: {_stray(found[0])}")
    return text


def unfenced(text: str) -> str:
    """Blank the code fences that come along with a copy from Discord. Every line keeps its number."""
    return _FENCE.sub("", text)


def check_printable(text: str) -> None:
    """Escapes in JSON and TOML can spell what `plain` keeps out, such as the veil of a hidden name."""
    if found := _CONTROL.search(text):
        raise Refusal(_stray(found[0]))


def line_of(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def _stray(character: str) -> str:
    return f"There is a control character (U+{ord(character):04X}) in the text. Take it out."


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows by the zero byte beside each ASCII character.
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) * 10 > len(data):
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def _windows_1252(data: bytes, encoding: str, error: UnicodeDecodeError) -> str:
    """The fallback from UTF-8, unless part of the file is UTF-8: then either reading would garble names."""
    if encoding == "utf-8" and b"\0" not in data:
        # A capital and a curly quote can pass for UTF-8 by chance, but then as no letter that people type.
        if re.search("[\xa0-\u017f\u0400-\u045f\u2010-\u2027\ufeff]", data.decode(errors="ignore")):
            line = data.count(b"\n", 0, error.start) + 1
            raise Refusal(f"Line {line} is not UTF-8, though the rest of the file is. {_SAVE_AS}")
        try:
            return data.decode("cp1252")
        except UnicodeDecodeError:
            pass
    raise Refusal(f"That file is binary, damaged or in an encoding that I can't read. {_SAVE_AS}")
