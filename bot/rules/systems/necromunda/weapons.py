"""Weapons as they are typed, and an armoury whose numbers are Highball's own."""

import re

from msgspec.structs import replace

from bot.rules.files.documents import convert
from bot.rules.model.refusal import Refusal
from bot.rules.systems.necromunda.sheet import LABEL_LENGTH, Weapon
from bot.rules.text.names import fold
from bot.rules.text.wording import quoted

ARMOURY = {
    weapon.name: weapon
    for weapon in (
        Weapon("autogun", 9, 22, short_accuracy=1, strength=3, rapid_fire=1),
        Weapon("lasgun", 14, 26, short_accuracy=1, strength=3, ammo=3),
        Weapon("shotgun", 5, 14, short_accuracy=1, long_accuracy=-1, strength=4, damage=2),
        Weapon("long rifle", 12, 40, long_accuracy=1, strength=4, ap=-1, ammo=5),
        Weapon("heavy gun", 15, 32, long_accuracy=-1, strength=5, ap=-1, ammo=5, rapid_fire=2),
        Weapon("hand cannon", 5, 10, strength=5, ap=-1, ammo=5, sidearm=True),
        Weapon("autopistol", 5, 10, short_accuracy=1, strength=3, rapid_fire=1, sidearm=True),
        Weapon("laspistol", 7, 14, short_accuracy=1, strength=3, ammo=3, sidearm=True),
        Weapon("stub gun", 5, 11, short_accuracy=1, strength=3, sidearm=True),
        Weapon("knife", ap=-1),
        Weapon("club", strength=1),
        Weapon("sword", strength=1, ap=-1),
        Weapon("axe", strength=2),
        Weapon("maul", strength=1, damage=2),
    )
}
_OTHER_NAMES = {"pistol": "stub gun", "rifle": "long rifle", "fighting knife": "knife", "hammer": "maul"}
_BY_SPELLING = {
    spelling.replace(" ", ""): ARMOURY[name]
    for spelling, name in ({name: name for name in ARMOURY} | _OTHER_NAMES).items()
}

_PART = re.compile(
    r"""[\s,;]*(?:
        (?:acc(?:uracy)?)\s*(?P<short_accuracy>[+-]?\d)(?:\s*/\s*(?P<long_accuracy>[+-]?\d))?
      | (?:range|rng)?\s*(?P<short>\d{1,2})"?\s*/\s*(?P<long>\d{1,2})"?
      | (?:strength|str|s)\s*(?P<strength>\+?\d{1,2})
      | ap\s*-?(?P<ap>\d)
      | (?:damage|dmg|d)\s*(?P<damage>\d)
      | (?:ammo|am)\s*(?P<ammo>\d)\+?
      | (?:rapid[\s-]*fire|rf)\s*(?P<rapid_fire>\d)
      | (?P<sidearm>sidearm)
      | (?P<melee>melee)
    )(?![^\s,;])[\s,;]*""",
    re.VERBOSE,
)
_EXAMPLES = (
    "Write a gun like: carbine (range 8/20, acc +1/0, S3, AP-1, D1, ammo 4+, rapid fire 1), "
    "and a close-combat weapon like: pick (melee, S+1, AP-1, D2)."
)


def stock_weapon(name: str) -> Weapon | None:
    weapon = _BY_SPELLING.get(fold(name).replace(" ", ""))
    return weapon and replace(weapon)


def parse_weapon(name: str, profile: str) -> Weapon:
    """A weapon from its name and what stood in brackets after it."""
    if not 0 < len(name) <= LABEL_LENGTH:
        raise Refusal(f"A weapon needs a name of up to {LABEL_LENGTH} characters. {_EXAMPLES}")
    parts = _parts(name, profile.casefold())
    strength = parts.get("strength", "+0")
    if parts.pop("melee", ""):
        if parts.keys() - {"strength", "ap", "damage"} or not strength.startswith("+"):
            raise Refusal(f"{quoted(name)} is melee, so it takes only S+, AP and D. {_EXAMPLES}")
    elif strength.startswith("+") or not int(strength) or not int(parts.get("long", 0)):
        raise Refusal(f"{quoted(name)} needs a range and a Strength, or the word melee. {_EXAMPLES}")
    elif int(parts["short"]) > int(parts["long"]):
        raise Refusal(f"{quoted(name)} has a short range beyond its long one. Give the short one first.")
    sidearm = bool(parts.pop("sidearm", ""))
    numbers = {part: -int(text) if part == "ap" else int(text) for part, text in parts.items()}
    try:
        return convert({"name": name, "sidearm": sidearm, **numbers}, Weapon)
    except Refusal:
        raise Refusal(
            f"{quoted(name)} is past a limit: accuracy -3 to +3, Strength 10, AP -6, Damage 1 to 6, "
            "Ammo 2+ to 6+, Rapid Fire 3."
        ) from None


def _parts(name: str, profile: str) -> dict[str, str]:
    parts: dict[str, str] = {}
    while profile:
        if not (found := _PART.match(profile)):
            raise Refusal(f"I can't read {quoted(profile)} in the profile of {quoted(name)}. {_EXAMPLES}")
        given = {part: text for part, text in found.groupdict().items() if text}
        if given.keys() & parts.keys():
            raise Refusal(f"{quoted(name)} has {quoted(found[0].strip(' ,;'))} twice over. Give it once.")
        parts |= given
        profile = profile[found.end() :]
    return parts


def profile_text(weapon: Weapon) -> str:
    blow = [f"S{weapon.strength:{'+' if weapon.melee else ''}d}", f"AP{weapon.ap}", f"D{weapon.damage}"]
    if weapon.melee:
        return ", ".join(["melee", *blow])
    parts = [
        f"range {weapon.short}/{weapon.long}",
        f"acc {weapon.short_accuracy:+d}/{weapon.long_accuracy:+d}",
        *blow,
        f"ammo {weapon.ammo}+",
        f"rapid fire {weapon.rapid_fire}" if weapon.rapid_fire else "",
        "sidearm" if weapon.sidearm else "",
    ]
    return ", ".join(filter(None, parts))


def weapon_text(weapon: Weapon) -> str:
    """As it would be typed: a stock weapon needs only its name."""
    stock = ARMOURY.get(weapon.name) == replace(weapon, empty=False, jammed=False)
    return weapon.name if stock else f"{weapon.name} ({profile_text(weapon)})"
