"""The houses' titles for their Leaders and Champions."""

from functools import lru_cache
from typing import NamedTuple

from bot.rules.systems.necromunda.kit_names import longest, spelling
from bot.rules.systems.necromunda.sheet import Sheet

LEADERS_GROUP = 2

_LEADERS = (
    *("Leader", "Forge Tyrant", "Gang Queen", "Road Captain", "Prime", "Word Keeper", "Redemptor Priest"),
    *("Master of Shadow", "Captain", "Butcher", "Cult Adept", "Cult Alpha", "Demagogue", "Chieftain"),
    *("Charter Master", "Hunt Leader"),
)
_CHAMPIONS = (
    *("Champion", "Forge Boss", "Matriarch", "Road Sergeant", "Augmek", "Firebrand", "Deacon", "Phantom"),
    *("Sergeant", "Cutter", "Acolyte", "Disciple", "Watcher", "Drill Master", "Hunt Champion"),
)
_LONERS = ("Stimmer", "Death-Maiden", "Arms Master", "Archeotek", "Nacht-Ghul", "Underboss")


class _Rank(NamedTuple):
    leads: bool = False
    friends: int = 0
    """How many it can take into a group activation."""


_RANKS = {
    **{spelling(title): _Rank(leads=True, friends=LEADERS_GROUP) for title in _LEADERS},
    **{spelling(title): _Rank(friends=1) for title in _CHAMPIONS},
    **{spelling(title): _Rank() for title in _LONERS},
    spelling("Overboss"): _Rank(leads=True, friends=1),
}


@lru_cache(maxsize=256)
def _rank(title: str) -> _Rank:
    return longest(title, _RANKS) or _Rank()


def is_leader(title: str) -> bool:
    return _rank(title).leads


def group_of(sheet: Sheet) -> int:
    rank = _rank(sheet.title)
    return LEADERS_GROUP if sheet.leader and not rank.leads else rank.friends
