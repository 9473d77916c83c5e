import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.text.durations import duration_text, parse_duration
from bot.rules.text.names import choose, clean_name

NAMES = [
    "José",
    "Jose Luis",
    "O’Malley",
    "Søren",
    "Anna",
    "Annabel",
    "Bandit 10",
    "Bandit 2",
    "Ольга",
    "Big Nose Kate",
    "🚂",
]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("JOSE", "José"),
        ("Jose\u0301", "José"),
        ("o'malley", "O’Malley"),
        ("omalley", "O’Malley"),
        ("soren", "Søren"),
        (" anna\u00a0", "Anna"),
        ("ａｎｎａ", "Anna"),
        ("bandit2", "Bandit 2"),
        ("b #10", "Bandit 10"),
        ("ольга", "Ольга"),
        ("kate", "Big Nose Kate"),
        ("🚂", "🚂"),
    ],
)
def test_a_name_typed_on_any_keyboard_finds_the_character_meant(typed, meant):
    assert choose(typed, NAMES, "character") == meant


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("ann", "Anna or Annabel"),
        ("Bandit 1", "Did you mean Bandit 10"),
        ("Sorne", "Søren"),
        ("🎲", "Choose from"),
    ],
)
def test_an_uncertain_name_offers_candidates_and_picks_none(typed, offered):
    with pytest.raises(Refusal, match=offered):
        choose(typed, NAMES, "character")


def test_a_name_loses_what_cannot_be_seen():
    assert clean_name("  A\u200bda\n\x02Lee\u202e ") == "Ada Lee"
    with pytest.raises(Refusal, match="empty"):
        clean_name("\u200b\u200d ")


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("90s", 90),
        ("5m", 300),
        ("1h30m", 5_400),
        ("2 days", 172_800),
        ("1.5 Hours", 5_400),
        ("1 min, 5 sec", 65),
    ],
)
def test_a_time_is_read_as_typed(typed, seconds):
    assert parse_duration(typed) == seconds == parse_duration(duration_text(seconds))


@pytest.mark.parametrize("typed", ["", "90", "9s", "8 days", "5 months", "500ms", "1h30", "-5m", "5m soon"])
def test_an_unclear_or_extreme_time_is_refused(typed):
    with pytest.raises(Refusal):
        parse_duration(typed)
