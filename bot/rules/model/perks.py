"""A perk is anything named on a sheet whose rule is data: an Edge, trait, skill, weapon, power or spell."""

from typing import Annotated

from msgspec import Meta, Struct, field

from bot.rules.model import limits
from bot.rules.model.rulebook import Origin

MOST_PERKS = 40
"""How many a scenario may define."""

_Word = Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH)]
_Text = Annotated[str, Meta(max_length=limits.TEXT_LENGTH)]
_Words = Annotated[tuple[_Word, ...], Meta(max_length=12)]


class Perk(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: _Word
    kind: Annotated[str, Meta(max_length=limits.NAME_LENGTH)] = ""
    text: _Text = ""
    """What `/rule` says besides the changes, the move and the stats."""
    origin: Origin = Origin.BASE
    ruling: _Text = ""
    """How Highball reads it where its origin is silent."""
    aliases: _Words = ()
    replaces: _Words = ()
    """Lesser perks that add nothing beside this one."""
    changes: Annotated[tuple[_Text, ...], Meta(max_length=12)] = ()
    """Each like "attack +2 if ranged, not moved"."""
    move: _Text = ""
    """What goes in a move's brackets: "Spellcasting vs 4: 2d6 damage"."""
    on: Annotated[dict[str, _Text], Meta(max_length=12)] = field(default_factory=dict)
    """Effects, by the trigger that sets each off: `{ hit = "prone" }`."""
    stats: Annotated[dict[str, int | bool | _Text | list[_Word]], Meta(max_length=20)] = field(
        default_factory=dict
    )
    """The numbers that its kind has, such as a weapon's damage."""
