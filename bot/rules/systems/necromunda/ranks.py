"""The houses' titles for their Leaders and Champions."""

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

# Each title, with whether it is a Leader's and how many friends it can activate.
_RANKS = {
    **{spelling(title): (True, LEADERS_GROUP) for title in _LEADERS},
    **{spelling(title): (False, 1) for title in _CHAMPIONS},
    **{spelling(title): (False, 0) for title in _LONERS},
    spelling("Overboss"): (True, 1),
}


def is_leader(title: str) -> bool:
    return (longest(title, _RANKS) or (False, 0))[0]


def group_of(sheet: Sheet) -> int:
    leads, friends = longest(sheet.title, _RANKS) or (False, 0)
    return LEADERS_GROUP if sheet.leader and not leads else friends
