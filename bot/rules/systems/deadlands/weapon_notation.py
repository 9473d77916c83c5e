"""Weapons as people type them and as books print them."""

import re
from typing import cast, get_args

from msgspec.structs import replace

from bot.rules.model import limits
from bot.rules.model.perks import Perk
from bot.rules.model.refusal import Refusal
from bot.rules.perks.book import stats_of
from bot.rules.systems.deadlands.perks import PERKS, WeaponStats
from bot.rules.systems.deadlands.sheet import (
    MOST_BONUS,
    MOST_ROF,
    MOST_SHOTS,
    MOST_STAT,
    MOST_WEAPON_DICE,
    Rating,
    Sides,
    Tag,
    Weapon,
)
from bot.rules.text.names import tidy
from bot.rules.text.wording import quoted

DIE = r"d ?(?P<sides>\d{1,4})(?: ?(?P<sign>[+-]) ?(?P<bonus>\d{1,4}))?(?!\d)"
DAMAGE = rf"(?:(?P<strength>str(?:ength)?) ?\+ ?1?|(?P<spread>1 ?- ?)?(?P<count>\d{{1,3}}) ?){DIE}"
RANGE = re.compile(r"\b(\d{1,3}) ?/ ?\d{1,3} ?/ ?\d{1,4}\b")
DETAIL = re.compile(
    r"(?P<key>ap|rof|shots|reload) ?:? ?(?:1 ?- ?)?(?P<number>\d{1,4})\b|(?P<shots>\d{1,4}) shots\b|"
    rf"(?P<tag>{'|'.join(tag.replace('-', '[ -]') for tag in Tag)})\b",
    re.IGNORECASE,
)
GUN_WORDS = re.compile(r"gun|rifle|carbine|musket|pistol|revolver|derringer|gatling|shooter", re.IGNORECASE)

_MOST = {"ap": MOST_STAT, "rof": MOST_ROF, "shots": MOST_SHOTS, "reload": 3}
_LONGEST_PISTOL_RANGE = 15
_PRINTED_DAMAGE = re.compile(rf"(?<![\w$]){DAMAGE}", re.IGNORECASE)
_WRITTEN_OUT = re.compile(r"(?<![\w+])1?d\d{1,2}(?: ?\+ ?\d)? ?\+ ?(?=1?d\d)", re.IGNORECASE)
_BARE_STRENGTH = re.compile(r"(?<!min )(?<!min\. )\bstr\b(?! ?\+? ?d\d)(?: ?([+-]) ?(\d)\b)?", re.IGNORECASE)


def rating_of(found: re.Match[str]) -> Rating:
    """From a match of `DIE`."""
    sides, bonus = int(found["sides"]), int(found["sign"] + found["bonus"]) if found["sign"] else 0
    if sides not in get_args(Sides) or abs(bonus) > MOST_BONUS:
        raise Refusal(
            f"{quoted(found[0])} will not do. Use d4, d6, d8, d10 or d12, give or take up to {MOST_BONUS}."
        )
    return Rating(cast(Sides, sides), bonus)


def weapon_of(name: str, damage: re.Match[str]) -> Weapon:
    """From a match of `DAMAGE`. "1-3d6" makes a shotgun, and a gatling is known by its name."""
    die, count = rating_of(damage), 0 if damage["strength"] else int(damage["count"])
    if not damage["strength"] and not 1 <= count <= MOST_WEAPON_DICE:
        raise Refusal(f"A gun rolls from 1 to {MOST_WEAPON_DICE} dice, not {count}.")
    weapon = Weapon(name, count, die.sides, die.bonus)
    if count and "gatling" in name.lower():
        weapon = tagged(replace(weapon, rof=2), Tag.AUTOMATIC)
    return tagged(weapon, Tag.SCATTER) if damage["spread"] else weapon


def tagged(weapon: Weapon, *tags: Tag) -> Weapon:
    return replace(weapon, tags=tuple(tag for tag in Tag if tag in (*weapon.tags, *tags)))


def with_detail(weapon: Weapon, detail: re.Match[str]) -> Weapon:
    """From a match of `DETAIL`."""
    if detail["tag"]:
        return tagged(weapon, Tag(detail["tag"].lower().replace(" ", "-")))
    key, number = (detail["key"] or "shots").lower(), int(detail["number"] or detail["shots"])
    least = int(key in ("rof", "reload"))
    if not least <= number <= _MOST[key]:
        raise Refusal(f"{quoted(detail[0])} will not do: that runs from {least} to {_MOST[key]}.")
    return replace(weapon, **{key: number})


def with_damage(name: str, damage: str) -> Weapon:
    """From dice that are known to be sound."""
    return weapon_of(name, next(_PRINTED_DAMAGE.finditer(damage)))


def from_perk(perk: Perk) -> Weapon:
    stats = stats_of(perk, WeaponStats)
    plain = tagged(with_damage(perk.name, stats.damage), *stats.tags)
    return replace(plain, ap=stats.ap, rof=stats.rof, shots=stats.shots, reload=stats.reload)


WEAPONS = {perk.name: from_perk(perk) for perk in PERKS.perks if perk.kind == "weapon"}


def tidy_name(text: str) -> str:
    plain = re.sub(r"\b\d*d\d+\b|[:=,;|()+•]", " ", text)
    return tidy(plain)[: limits.NAME_LENGTH].strip() or "weapon"


def printed(name: str, stats: str, strength: Rating, odd: list[str]) -> Weapon | None:
    """A weapon from what a book prints after its name, or None for other gear. `odd` gains what is wrong."""
    name, reach = tidy_name(name), RANGE.search(stats)
    stats = _WRITTEN_OUT.sub("Str+", stats)
    if damage := _PRINTED_DAMAGE.search(stats):
        weapon = weapon_of(name, damage)
    elif bare := _BARE_STRENGTH.search(stats):
        weapon = Weapon(name, 0, 0, int(bare[1] + bare[2]) if bare[1] else 0)
    else:
        return None
    if weapon.count and not (reach or GUN_WORDS.search(name)):
        # An older book writes Str+d6 as 2d6 for someone whose Strength is d6.
        if (weapon.count, weapon.sides) != (2, strength.sides):
            return None
        weapon = replace(weapon, count=0)
    for detail in DETAIL.finditer(stats):
        try:
            if not re.match(r"\w", stats[detail.start() - 1 : detail.start()]):
                weapon = with_detail(weapon, detail)
        except Refusal:
            odd.append(f"{name}'s {detail[0]}")
    return tagged(weapon, *_tags_implied(weapon, f"{name} {stats}".lower(), int(reach[1]) if reach else 0))


def _tags_implied(weapon: Weapon, words: str, short_range: int) -> list[Tag]:
    if not weapon.count:
        return [Tag.THROWN] if short_range else []
    if re.search("shotgun|scattergun|coach gun|double.barrel", words) or Tag.SCATTER in weapon.tags:
        return [Tag.SCATTER]
    if re.search("double.action", words):
        return [Tag.DOUBLE_ACTION]
    long_arm = re.search("rifle|carbine|musket|bow|sling", words)
    handgun = 0 < short_range <= _LONGEST_PISTOL_RANGE and not long_arm
    return [Tag.HANDGUN] if handgun and not weapon.handgun else []


def stock_like(name: str) -> Weapon | None:
    """A stock weapon under the name that a sheet gives it: "Winchester rifle"."""
    words = name.lower().removesuffix("s").replace("knive", "knife")
    kinds = [kind for kind in WEAPONS if words == kind or words.endswith(f" {kind}")]
    if not kinds:
        return None
    kind = max(kinds, key=len)
    return replace(WEAPONS[kind], name=kind if words == kind else tidy_name(name))
