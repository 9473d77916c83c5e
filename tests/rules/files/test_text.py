import codecs

import pytest

from bot.rules.files.text import decode_text, unfenced
from bot.rules.model.refusal import Refusal

TEXT = "Zoë “Doc” Peña: Agility d8\nBo: extra\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF8 * 2, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
        (b"", "cp1252"),
    ],
)
def test_every_usual_encoding_and_line_ending_gives_the_same_text(mark, encoding, ending):
    assert decode_text(mark + TEXT.replace("\n", ending).encode(encoding)) == TEXT


def test_windows_1252_that_resembles_utf_8_by_chance_is_still_read():
    assert decode_text("“JOSÉ”".encode("cp1252")) == "“JOSÉ”"


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"PK\x03\x04\x14\0", "spreadsheet.*xlsx"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "Excel or Word"),
        (b"%PDF-1.7\n", "a PDF"),
        (b"{\\rtf1\\ansi", "rich text"),
        (b"\x89PNG\r\n", "PNG picture"),
        (bytes(range(256)), "binary"),
        (bytes(64), "binary"),
        (TEXT.encode("utf-16")[:-1], "damaged"),
        ("Zoë\n".encode() + "Peña\n".encode("cp1252"), "Line 2 is not UTF-8"),
        (b"Ada\n\x02Bo\x03", r"Line 2: .*control character \(U\+0002\)"),
        pytest.param(b"a" * 1_000_001, "the limit is 1 MB", id="large"),
    ],
)
def test_what_is_not_plain_text_is_named(data, why):
    with pytest.raises(Refusal, match=why):
        decode_text(data)


def test_code_fences_go_and_lines_keep_their_numbers():
    assert unfenced("```toml\na\n```") == "\na\n"
    assert unfenced("```ada: extra```") == "ada: extra"
