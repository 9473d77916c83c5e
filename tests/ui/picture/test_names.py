import pytest

from bot.ui.picture.lettering import width, wrapped, writable
from bot.ui.picture.nicknames import SIZE, nicknames


@pytest.mark.parametrize("name", ["Zoë Ångström", "Łucja", "Nguyễn", "Ζήνων", "Наташа", "Їжак", "O’Neil"])
def test_the_font_writes_accented_latin_greek_and_cyrillic(name):
    assert writable(name) == name


@pytest.mark.parametrize(("name", "written"), [("列車", ""), ("Ada 列", ""), ("🚂", ""), ("Ada 🔥", "Ada")])
def test_a_missing_emoji_is_left_out_but_a_missing_letter_spoils_the_name(name, written):
    assert writable(name) == written


@pytest.mark.parametrize("room", [38, 48, 72])
def test_members_of_a_group_keep_their_numbers(room):
    short = nicknames(["Bandit 1", "Bandit 2", "Bandit 12"], room)
    assert [name.split()[-1] for name in short] == ["1", "2", "12"]
    assert all(name.startswith("B") and width(name, SIZE) <= room for name in short)


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Marshal Jedediah Cole", "Ada"], ["Marshal", "Ada"]),
        (["Marshal Jedediah Cole", "Marshal Wyatt Earp"], ["Cole", "Earp"]),
        (["Jo Featherstone Hay", "Jo Lee"], ["Hay", "Jo Lee"]),
        (["Jo Featherstone Hay", "Jo"], ["Hay", "Jo"]),
        (["The Sundance Kid"], ["Sundance"]),
    ],
)
def test_a_long_name_is_cut_to_a_word_that_is_nobody_elses(names, short):
    assert nicknames(names, 90) == short


def test_names_that_cannot_be_told_apart_get_no_nickname():
    assert nicknames([f"{'a' * 19}{middle}{'a' * 19}" for middle in "xy"], 72) == ["", ""]
    assert nicknames(["Ada 🔥", "Ada 🧊"], 72) == ["", ""]


def test_text_wraps_between_words_and_says_when_it_is_cut_short():
    assert wrapped("one two three", 20, width("one two t", 20), 3) == ["one two", "three"]
    assert wrapped("W" * 99, 20, 100, 2)[-1].endswith("…")
