import json
import tomllib

import pytest
from msgspec import Struct

from bot.rules.files.documents import convert, parse_json, parse_toml
from bot.rules.files.source_lines import places
from bot.rules.model.refusal import Refusal


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("a = 1\nb = “x”", "Line 2 .*curly quotes"),
        ("a =\xa01", "Line 1 .*non-breaking"),
        ("a = −1", "dash in place of a minus"),
        ('a = "“fine”"\nb = roof', 'Line 2 .*Put text in "quotes"'),
        ("a = True", "lower case"),
        ("a: 1", "key = "),
        ("a = 1\na = 2\n", "Line 2 .*given twice"),
        ('a = "x\nb = 1', "Line 1 .*quote is never closed"),
        ('a = ["x"\n"y"]', "Line 2 .*comma"),
        ('a = ["x",', "ends before"),
        ("\na = " + "[" * 21 + "]" * 21, "Line 2: .*nests too deep"),
        ("a" + ".a" * 5_000 + " = 1", "nests too deep"),
        ("a = " + "9" * 5_000, "Line 1: that number is too long"),
        ("a = 0x" + "f" * 5_000, "number is too long"),
        ("a = [" + "1," * 70_000 + "]", "too many values"),
    ],
    ids=lambda value: value[:20],
)
def test_faulty_toml_is_refused_with_its_line_and_cause(text, why):
    with pytest.raises(Refusal, match=why):
        parse_toml(text)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("{\n“a”: 1}", "Line 2 .*curly quotes"),
        ('{"a": 1,}', "no comma follows the last"),
        ('{\n// note\n"a": 1}', "Line 2 .*no comments"),
        ('{"a": [1,', "ends before"),
        ("{}\n{}", "Line 2 .*just one"),
        ('{"b": [{"a": 1},\n{"a": 1,\n"a": 2}]}', r"Line 2 \(b #2, a\): .*twice, here and on line 3"),
        ('{"a": 1, "\\u0061": 2}', "“a” is given twice"),
        ('{\n"a": "\\ud83d!"}', "Line 2: .*half of a character"),
        ("[" * 100_000, "nests too deep"),
        ('{"a": -' + "9" * 5_000 + "}", "number is too long"),
        ("[" + "1," * 200_000 + "1]", "too many values"),
    ],
    ids=lambda value: value[:20],
)
def test_faulty_json_is_refused_with_its_line_and_cause(text, why):
    with pytest.raises(Refusal, match=why):
        parse_json(text)


def test_what_strings_and_comments_hold_counts_towards_no_limit():
    bulk = "[" * 30 + "9" * 30 + "." * 30 + '#"\\ud800 🚂'
    assert parse_json(json.dumps({"a": bulk})) == {"a": bulk}
    assert parse_toml(f"# {bulk}\na = '{bulk}'") == {"a": bulk}


def test_another_programs_file_may_hold_more_than_is_wanted():
    class Hero(Struct):
        name: str

    assert convert({"name": "Ada", "age": 30}, Hero) == Hero("Ada")
    text = '[{"name": "Ada"},\n{"age": 30,\n"name": null}]'
    with pytest.raises(Refusal, match=r"^Line 3 \(#2, name\): Expected `str`, got `null`"):
        convert(parse_json(text)[1], Hero, text, (1,))


def test_every_way_to_write_toml_has_its_lines_found():
    text = '''# [not.a.table]
a = """two
[lines]"""
"b.c".d = [1,
  {e = 1979-05-27 07:32:00, f = 'x'}]
[[g.h]]
[[g.h]]
i = 2
[g.h.j]
k = 3
'''
    assert tomllib.loads(text)["g"]["h"][1]["j"]["k"] == 3
    expected = {
        ("a",): 2,
        ("b.c", "d", 0): 4,
        ("b.c", "d", 1, "f"): 5,
        ("g", "h", 0): 6,
        ("g", "h", 1, "i"): 8,
        ("g", "h", 1, "j", "k"): 10,
    }
    assert expected.items() <= dict(places(text)).items()
