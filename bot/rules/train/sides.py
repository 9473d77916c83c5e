"""Who is against whom."""

from collections.abc import Iterable

from bot.rules.model.scene import Anyone, Character, SheetT


def camp(who: Anyone) -> str | bool:
    """What friends have in common. Without sides, the players stand against the GM's characters."""
    return who.side or who.owner is None


def are_foes(one: Anyone, other: Anyone) -> bool:
    return camp(one) != camp(other)


def foes(who: Anyone, among: Iterable[Character[SheetT]]) -> list[Character[SheetT]]:
    own = camp(who)
    return [other for other in among if camp(other) != own]


def friends(who: Anyone, among: Iterable[Character[SheetT]]) -> list[Character[SheetT]]:
    own = camp(who)
    return [other for other in among if other is not who and camp(other) == own]
