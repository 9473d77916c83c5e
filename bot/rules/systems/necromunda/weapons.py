"""Weapons as they are typed, and an armoury of stand-ins whose numbers are Highball's own."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from bot.rules.files.documents import convert
from bot.rules.model.perks import Perk
from bot.rules.model.refusal import Refusal
from bot.rules.perks.book import stats_of
from bot.rules.systems.necromunda.areas import TEMPLATE_LENGTH
from bot.rules.systems.necromunda.kit_names import exactly
from bot.rules.systems.necromunda.perks import BOOK, WeaponStats
from bot.rules.systems.necromunda.sheet import LABEL_LENGTH, MOST_TRAITS, Weapon
from bot.rules.systems.necromunda.state import Scene
from bot.rules.text.wording import quoted

_CLASSES = {
    "pistol": "range 5/11, acc +1/0, S3, ammo 4+",
    "basic": "range 9/22, acc +1/0, S3, ammo 4+",
    "special": "range 10/20, acc +1/0, S4, AP-1, ammo 5+",
    "heavy": "range 15/32, acc 0/-1, S5, AP-1, ammo 5+",
    "grenade": "range Sx3, S3, ammo 5+",
    "close combat": "melee, S+1",
}
_GRENADE_RANGE = "3"

_PART = re.compile(
    r"""[\s,;]*(?:
        (?:acc(?:uracy)?)\s*(?P<short_accuracy>[+-]?\d)(?:\s*/\s*(?P<long_accuracy>[+-]?\d))?
      | (?:range|rng)?\s*(?P<short>\d{1,2})"?\s*/\s*(?P<long>\d{1,2})"?
      | (?:range|rng)?\s*s\s*[x×]\s*(?P<throw>[1-9])
      | (?:strength|str|s)\s*(?P<strength>\+?\d{1,2})
      | ap\s*-?(?P<ap>\d)
      | (?:damage|dmg|d)\s*(?P<damage>\d)
      | (?:ammo|am)\s*(?P<ammo>\d)\+?
      | (?:rapid[\s-]*fire|rf)\s*(?P<rapid_fire>\d)
      | (?P<sidearm>sidearm|pistol)
      | (?P<melee>melee)
      | note\s(?P<note>[^,;]{1,30})
      | (?P<trait>blast\s*[35]"?|[^\W\d_]{3,30})
    )(?![^\s,;])[\s,;]*""",
    re.VERBOSE,
)
_EXAMPLES = (
    "Write a gun like: carbine (range 8/20, acc +1/0, S3, AP-1, D1, ammo 4+, rapid fire 1, knockback), "
    "and a close-combat weapon like: pick (melee, S+1, AP-1, D2)."
)


def parse_weapon(name: str, profile: str) -> Weapon:
    """A weapon from its name and what stood in brackets after it."""
    return _build(name, *_parts(name, profile))


def _build(name: str, parts: dict[str, str], traits: list[str]) -> Weapon:
    if not 0 < len(name) <= LABEL_LENGTH:
        raise Refusal(f"A weapon needs a name of up to {LABEL_LENGTH} characters. {_EXAMPLES}")
    if "throw" in parts or "Grenade" in traits:
        parts |= {"short": "0", "long": parts.pop("throw", _GRENADE_RANGE)}
        traits = list(dict.fromkeys([*traits, "Grenade"]))
    elif "Template" in traits:
        parts |= {"short": "0", "long": str(TEMPLATE_LENGTH), "short_accuracy": "0", "long_accuracy": "0"}
    if not parts.get("melee") and not {"Gas", "Toxin", "Flash", "Smoke"}.isdisjoint(traits):
        parts.setdefault("strength", "1")
    strength = parts.get("strength", "+0")
    if parts.pop("melee", ""):
        if parts.keys() - {"strength", "ap", "damage", "short_accuracy"} or not strength.startswith("+"):
            raise Refusal(
                f"{quoted(name)} is melee, so it takes only S+, AP, D, accuracy and traits. {_EXAMPLES}"
            )
    elif strength.startswith("+") or not int(strength) or not int(parts.get("long", 0)):
        raise Refusal(f"{quoted(name)} needs a range and a Strength, or the word melee. {_EXAMPLES}")
    elif int(parts["short"]) > int(parts["long"]):
        raise Refusal(f"{quoted(name)} has a short range beyond its long one. Give the short one first.")
    sidearm = bool(parts.pop("sidearm", ""))
    numbers = {part: -int(text) if part == "ap" else int(text) for part, text in parts.items()}
    try:
        return convert({"name": name, "sidearm": sidearm, "traits": traits, **numbers}, Weapon)
    except Refusal:
        raise Refusal(
            f"{quoted(name)} is past a limit: accuracy -3 to +3, Strength 10, AP -6, Damage 1 to 6, "
            f"Ammo 2+ to 6+, Rapid Fire 3, {MOST_TRAITS} traits."
        ) from None


def _parts(name: str, profile: str, scene: Scene | None = None) -> tuple[dict[str, str], list[str]]:
    """A profile's numbers by their fields, and its traits."""
    parts: dict[str, str] = {}
    traits: list[str] = []
    profile = profile.casefold()
    while profile:
        found = _PART.match(profile)
        trait = BOOK.find(found["trait"], scene, "trait") if found and found["trait"] else None
        if not found or (found["trait"] and not trait):
            raise Refusal(f"I can't read {quoted(profile)} in the profile of {quoted(name)}. {_EXAMPLES}")
        given = {part: text for part, text in found.groupdict().items() if text}
        if given.keys() & parts.keys():
            raise Refusal(f"{quoted(name)} has {quoted(found[0].strip(' ,;'))} twice over. Give it once.")
        if trait or found["note"]:
            traits.append(trait.name if trait else found["note"].strip())
        else:
            parts |= given
        profile = profile[found.end() :]
    return parts, list(dict.fromkeys(traits))


def profiles_of(perk: Perk, scene: Scene | None = None) -> list[Weapon]:
    """A listed weapon's one or two profiles. Those of a scenario's own are no stand-ins."""
    stats = stats_of(perk, WeaponStats)
    mode, _, second = stats.second.partition(":")
    typed = {perk.name: stats.profile} | ({f"{perk.name}/{mode.strip()}": second} if second else {})
    profiles = []
    for name, profile in typed.items():
        parts, traits = _parts(name, profile.strip(), scene)
        weapon = _build(name, _parts(name, _CLASSES[stats.family])[0] | parts, traits)
        profiles.append(replace(weapon, stand_in=scene is None))
    return profiles


@lru_cache(maxsize=256)
def _stock(name: str) -> tuple[Weapon, ...]:
    perk = exactly(name)
    return tuple(profiles_of(perk)) if perk and perk.kind == "weapon" else ()


def stand_in(name: str) -> list[Weapon]:
    """Fresh copies of the profiles of the weapon that has this name, if one has."""
    return [replace(weapon, traits=list(weapon.traits)) for weapon in _stock(name)]


def stock_weapon(name: str) -> Weapon | None:
    return next(iter(stand_in(name)), None)


ARMOURY = {perk.name: stand_in(perk.name)[0] for perk in BOOK.perks if perk.kind == "weapon"}


def profile_text(weapon: Weapon) -> str:
    blow = [f"S{weapon.strength:{'+' if weapon.melee else ''}d}", f"AP{weapon.ap}", f"D{weapon.damage}"]
    traits = [f"{'' if BOOK.find(one, kind='trait') else 'note '}{one.casefold()}" for one in weapon.traits]
    if weapon.melee:
        accuracy = [f"acc {weapon.short_accuracy:+d}"] if weapon.short_accuracy else []
        return ", ".join(["melee", *accuracy, *blow, *traits])
    aiming = [
        f"range Sx{weapon.long}" if weapon.thrown else f"range {weapon.short}/{weapon.long}",
        f"acc {weapon.short_accuracy:+d}/{weapon.long_accuracy:+d}",
    ]
    parts = [
        *([] if "Template" in weapon.traits else aiming),
        *blow,
        f"ammo {weapon.ammo}+",
        f"rapid fire {weapon.rapid_fire}" if weapon.rapid_fire else "",
        "sidearm" if weapon.sidearm else "",
    ]
    return ", ".join(filter(None, [*parts, *traits]))


def weapon_text(weapon: Weapon, others: Sequence[Weapon] = ()) -> str:
    """As it would be typed, with its `others` profiles: a stock weapon needs only its name."""
    profiles = (weapon, *others)
    fresh = tuple(replace(one, empty=False, jammed=False, stand_in=True) for one in profiles)
    if fresh == _stock(weapon.name):
        return weapon.name
    return ", ".join(f"{one.name} ({profile_text(one)})" for one in profiles)
