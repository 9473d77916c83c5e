"""Whom a ruling reaches: a character, a group, a side, a zone, a car or everyone."""

import re

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Anyone, AnyScene, Zone
from bot.rules.runtime.actors import callable_names, find_cast
from bot.rules.text.names import fold
from bot.rules.text.wording import quoted

_EVERYONE = ("everyone", "everybody", "all")
_ZONES = "|".join(zone.value for zone in Zone if zone is not Zone.GONE)
_AREA = re.compile(rf"(?:(?:on|in) )?(?:the )?(?:({_ZONES})s? ?(?:of )?)?(?:car (\d{{1,4}}) ?)?({_ZONES})?")


def crowd(scene: AnyScene, typed: str, *, gm: bool) -> list[Anyone]:
    """Everyone whom `typed` means, those in sight first. Commas join several.

    A place holds the hidden too, but a player cannot name one where nobody is in sight.
    """
    whole = fold(typed) in map(fold, callable_names(scene.seen(gm), sides=True))
    parts = [typed] if whole else [part for part in typed.split(",") if part.strip()]
    found = {who.id: who for part in parts or [typed] for who in _one(scene, part, gm)}
    return sorted(found.values(), key=lambda who: who.hidden)


def choices(scene: AnyScene, *, gm: bool) -> list[str]:
    """What is worth offering for `crowd`."""
    present = [who for who in scene.seen(gm) if who.zone is not Zone.GONE]
    cars = sorted({who.car for who in present if who.zone.aboard})
    zones = dict.fromkeys(who.zone.value for who in present)
    return ["everyone", *callable_names(present, sides=True), *zones, *(f"car {car}" for car in cars)]


def _one(scene: AnyScene, typed: str, gm: bool) -> list[Anyone]:
    """An exact name comes before a place of the same spelling."""
    words, present = fold(typed), [who for who in scene.characters if who.zone is not Zone.GONE]
    area = _AREA.fullmatch(words)
    if words in map(fold, callable_names(scene.seen(gm), sides=True)):
        return find_cast(scene, typed, gm=gm, sides=True)
    if words in _EVERYONE:
        found = present
    elif area and any(area.groups()):
        zone, car = area[1] or area[3], int(area[2]) if area[2] else None
        if car is not None:
            scene.car(car)
        found = [
            who
            for who in present
            if car in (None, who.car) and (who.zone == zone if zone else who.zone.aboard)
        ]
    else:
        return find_cast(scene, typed, gm=gm, sides=True)
    if not any(gm or not who.hidden for who in found):
        raise Refusal(
            f"Nobody is there: {quoted(typed)}. Name a character, a side, a zone, a car or everyone."
        )
    return found
