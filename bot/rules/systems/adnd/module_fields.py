"""The fields of a module's stat line, each turned into terms of a typed sheet or else kept as a note."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from msgspec.structs import replace

from bot.rules.model.refusal import Refusal
from bot.rules.runtime.rolls import Dice
from bot.rules.systems.adnd import notation
from bot.rules.systems.adnd.sheet import MOST_HP, MOST_NOTES, NOTE_LENGTH, Sheet
from bot.rules.systems.adnd.tables import Class
from bot.rules.systems.adnd.weapons import CLAWS, GIANTS, MOST_ATTACKS, Use, listed_as, spelled
from bot.rules.text.names import tidy

_LABELS = {
    "ac": r"armou?r class|ac",
    "move": r"movement|move|mv",
    "hd": r"hit dice|hd",
    "hp": r"hit points|hps?",
    "attacks": r"no\.? of attacks|attacks?|# ?att?|att?",
    "damage": r"damage/attack|damage|dmg|dam|dm|d",
    "thac0": r"thac[0o]",
    "size": r"size|sz",
    "intelligence": r"intelligence|int",
    "score": r"str|wis|dex|con|cha|ch|[siwc]",
    "level": r"level(?!/)|lvl",
    "spells": r"spells?",
    "note": r"special (?:attacks?|defen[cs]es?)|magic resistance|frequency|no\.? (?:encountered|appearing)"
    r"|alignment|treasure(?: type)?|lair probability|level/x\.?p\.?|morale|save|al|xp|x\.p\.|s[ad]|m[lr]|tt",
}
LABEL = re.compile(
    "(?<![\\w#/])(?:"
    + "|".join(f"(?P<{name}>{words})" for name, words in _LABELS.items())
    + ")(?=[ :\\d]|$)",
    re.IGNORECASE,
)
_SHORT_CLASSES = {
    **{"f": Class.FIGHTER, "ftr": Class.FIGHTER, "p": Class.PALADIN, "r": Class.RANGER, "c": Class.CLERIC},
    **{"cl": Class.CLERIC, "dr": Class.DRUID, "mu": Class.MAGIC_USER, "m": Class.MAGIC_USER},
    **{"ill": Class.ILLUSIONIST, "t": Class.THIEF, "th": Class.THIEF, "a": Class.ASSASSIN},
}
_SCORES = {"s": "str", "i": "int", "w": "wis", "d": "dex", "c": "con", "ch": "cha"}
_UNDEAD = {
    "skeleton": True,
    "zombie": True,
    **dict.fromkeys(("ghoul", "ghast", "wight", "wraith", "mumm"), False),
}
"""By a word in the name, with whether they are mindless too."""
_AMOUNT = r"\d{0,2}d\d{1,3}(?: ?[+-] ?\d{1,2})?|\d{1,3} ?- ?\d{1,3}(?: ?\+ ?\d{1,2})?"
_RIDER = r"(?:\+|\bplus\b|\band\b|&) ?[a-z].*"
"""What follows the dice and is no part of a name: "+ poison"."""
_SIDES = (6, 4, 8, 10, 12, 3, 20, 2)
_MOST_FIELDS = 60
_MOST_WEAPONS = 4


@dataclass
class Entry:
    """One kind of creature."""

    terms: Sheet = field(default_factory=lambda: Sheet(hp=1, max_hp=1))
    hit_points: list[int] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)
    seen: set[str] = field(default_factory=set)

    def sheet(self, hp: int) -> Sheet:
        return replace(self.terms, hp=hp, max_hp=hp)

    def take(self, typed: str) -> bool:
        """Add terms to the sheet, and say whether they could be read."""
        with suppress(Refusal):
            self.terms = notation.edit(self.terms, typed)
            return True
        return False

    def note(self, text: str) -> None:
        if plain := tidy(re.sub(r"[\[\]():]", " ", text)).strip(" ,.;")[:NOTE_LENGTH].strip():
            self.notes.append(plain)


def entry_of(stats: str, name: str = "") -> Entry:
    entry = Entry()
    for kind, label, value in list(_fields(stats))[:_MOST_FIELDS]:
        if not _READERS.get(kind, _other)(entry, label, value):
            entry.note(f"{label} {value}")
        entry.seen.add(kind)
    _fill_in(entry, name.casefold())
    kept = list(dict.fromkeys((*entry.terms.notes, *entry.notes)))[:MOST_NOTES]
    while sum(map(len, kept)) > 5 * NOTE_LENGTH:
        kept.pop()
    if len(kept) < len({*entry.terms.notes, *entry.notes}):
        entry.guesses.append("some notes did not fit on the sheet.")
    entry.terms.notes = tuple(kept)
    return entry


def _fields(stats: str) -> Iterator[tuple[str, str, str]]:
    """Each field's kind, its label and its value. Commas and spaces part fields too, before a label."""
    stats = stats.strip(" .(")
    for part in re.split(r";(?![^()]{0,60}\))" if stats.count("(") >= stats.count(")") else ";", stats):
        part = part.strip(" .")
        part = part[:-1] if part.count(")") > part.count("(") and part.endswith(")") else part
        labels = [found for found in LABEL.finditer(part) if _opens_a_field(part, found)]
        if lead := part[: labels[0].start() if labels else None].strip(" ,"):
            yield "", "", lead
        among_scores = any(found["score"] for found in labels)
        for found, end in zip(labels, [*(one.start() for one in labels[1:]), None], strict=False):
            value = part[found.end() : end].strip(" :,.")
            is_dexterity = among_scores and found[0].casefold() == "d" and value.isdecimal()
            yield "score" if is_dexterity else str(found.lastgroup), found[0], value


def _opens_a_field(part: str, label: re.Match[str]) -> bool:
    before, after = part[: label.start()], part[label.end() :]
    in_brackets = before.count("(") > before.count(")")
    a_cleric = label[0] == "C" and re.fullmatch(r"\d{1,2}", after.strip())
    if in_brackets or a_cleric:
        return False
    if re.match(r"(?:special|s[ad]\b|spells?)", before, re.IGNORECASE) and not after.startswith(":"):
        return False
    numbered = bool(re.match(r"[ :]*-?\d", after))
    if not before.strip():
        return numbered or after.startswith((":", " by ")) or len(label[0]) > 1
    return (
        (numbered and not before.endswith("-"))
        or after.startswith(":")
        or (label["note"] is not None and label[0].isupper())
    )


def _armour_class(entry: Entry, label: str, value: str) -> bool:
    """Of "10 (6)" the better counts. A figure in square brackets is an ascending AC."""
    if not (found := re.match(r"(-?\d{1,2})(?: ?(?:\(|/|or )(-?\d{1,2})\)?)?(?: ?\[\d+\])?", value)):
        return False
    best = min(int(number) for number in found.groups() if number)
    if value[found.end() :].strip():
        entry.note(f"{label} {value}")
    return entry.take(f"AC {best}")


def _move(entry: Entry, label: str, value: str) -> bool:
    """Inches are tens of feet. A bare number past any move in inches is in feet."""
    if not (found := re.match(r"\(?(\d{1,3}) ?(\"|''|'|ft\b\.?|feet)?\)?", value)):
        return False
    number = int(found[1])
    in_feet = found[2] not in ('"', "''") if found[2] else number > 48 or number in (30, 40)
    if value[found.end() :].strip():
        entry.note(f"{label} {value}")
    return entry.take(f"move {round(number / 10) if in_feet else number}")


def _hit_dice(entry: Entry, label: str, value: str) -> bool:
    if re.match(r"1 ?[-d] ?[2-8] ?(?:hit points|hps?)\b", value, re.IGNORECASE):
        return entry.take("fighter 0")
    if found := re.match(r"(1/[248])|(\d{1,2})(?:d8)?(?: ?([+-]) ?(\d{1,2}))?\**", value):
        rest = value[found.end() :].strip(" ,")
        if points := re.fullmatch(r"\((?:hp )?([\d, ]+)(?:hp)?\)", rest):
            _hit_points(entry, "hp", points[1])
        elif rest:
            entry.note(f"{label} {value}")
        return entry.take(f"HD {found[1] or found[2]}{found[3] or ''}{found[4] or ''}")
    return _other(entry, "", value)


def _hit_points(entry: Entry, label: str, value: str) -> bool:
    listed = re.match(r"(?:\d{1,3}(?: ?\(?[x×] ?\d{1,2}\)?)?(?:, ?(?:and )?| and |/|$| ))+", value)
    if not listed:
        return False
    for points, times in re.findall(r"(\d+)(?: ?\(?[x×] ?(\d+))?", listed[0]):
        entry.hit_points += [max(1, min(MOST_HP, int(points)))] * max(1, int(times or 1))
    return value[listed.end() :].strip() in ("", "each", "ea")


def _attacks(entry: Entry, label: str, value: str) -> bool:
    if not (found := re.match(r"\d(?:/2)?(?!\d)", value)):
        return False
    rest = value[found.end() :].strip()
    if (dice := re.search(rf"\(({_AMOUNT})", rest)) and "damage" not in entry.seen:
        _damage(entry, label, dice[1])
    return entry.take(f"attacks {found[0]}") and not rest


def _damage(entry: Entry, label: str, value: str) -> bool:
    """The first choice is the usual attack. Others, after "or", are weapons if they are named."""
    choices = re.split(r" or |, ", value)[:_MOST_WEAPONS]
    read = [_weapon(entry, choice, usual=index == 0) for index, choice in enumerate(choices)]
    return all(read)


def _weapon(entry: Entry, text: str, *, usual: bool) -> bool:
    """Arm them with one choice of damage, and say whether that was all that it held."""
    amounts = [_dice(amount) for amount in re.findall(_AMOUNT, text, re.IGNORECASE)][:MOST_ATTACKS]
    routine = [spelled(dice) for dice in amounts if dice]
    if len(routine) > 1 and "attacks" not in entry.seen:
        entry.take(f"attacks {len(routine)}")
    text, riders = re.subn(_RIDER, "", text)
    words = re.findall(r"[a-z][a-z-]+", re.sub(r"\b(?:by|weapon|type|each)\b", "", text.casefold()))
    name = " ".join(words) if len(words) <= 2 and len(routine) <= 1 else ""
    dice = "/".join(routine if len(set(routine)) > 1 else routine[:1])
    if len(routine) < len(amounts) or not (name or usual) or not (dice or listed_as(name)):
        return False
    plus = None if amounts else re.search(r"[a-z] ?(\+\d)", text)
    name = name or ("weapon" if entry.terms.profession or "weapon" in text else CLAWS.name)
    return entry.take(f"{name} {plus[1] if plus else dice}") and not riders


def _dice(amount: str) -> Dice | None:
    """The dice that give a range: "2-8" is 2d4, and "2-7" is d6+1."""
    if "d" in amount.casefold():
        with suppress(Refusal):
            return Dice.parse(amount)
        return None
    low, high, *plus = map(int, re.findall(r"\d+", amount))
    for count in (low, *range(1, low)) if low else (1,):
        sides, odd = divmod(high - low, count)
        if not odd and sides + 1 in _SIDES:
            return Dice(count, sides + 1, low - count + sum(plus))
    return None


def _score(entry: Entry, label: str, value: str) -> bool:
    score = re.sub(r" ?\((\d\d)\)", r"/\1", value)
    return entry.take(f"{_SCORES.get(label.casefold(), label)} {score}")


def _intelligence(entry: Entry, label: str, value: str) -> bool:
    if re.match(r"non\b|non-|0$", value, re.IGNORECASE):
        return entry.take("mindless")
    return entry.take(f"int {value}")


def _size(entry: Entry, label: str, value: str) -> bool:
    return bool(re.match(r"(?:l|large|h|huge|g|gargantuan)\b", value, re.IGNORECASE)) and entry.take("large")


def _other(entry: Entry, label: str, value: str) -> bool:
    """Unlabelled text may be a class and level, or gear. What cannot be read of it is a note."""
    if label:
        return False
    for part in value.split(",")[:_MOST_FIELDS]:
        short = re.fullmatch(r" ?([a-z]{1,3}) ?(\d{1,2}) ?", part, re.IGNORECASE)
        profession = _SHORT_CLASSES.get(short[1].casefold()) if short else None
        if not entry.take(f"{profession} {short[2]}" if short and profession else part):
            entry.note(part)
    return True


def _fill_in(entry: Entry, name: str) -> None:
    """Guess what the line leaves out, and say so."""
    sheet = entry.terms
    if not (sheet.profession or sheet.hit_dice or sheet.stated_thac0):
        terms, guess = (f"fighter {sheet.level}", "a fighter") if "level" in entry.seen else ("HD 1", "1 HD")
        entry.take(terms)
        entry.guesses.append(f"no Hit Dice or class given, so {guess}.")
    if not entry.hit_points:
        size = entry.terms.size
        entry.hit_points = [max(1, min(MOST_HP, (size.dice * 9 + 1) // 2 + size.plus)) if size.dice else 3]
        entry.guesses.append(f"no hit points given, so the average: {entry.hit_points[0]}.")
    if all(weapon.use is Use.MISSILE for weapon in entry.terms.weapons):
        entry.take(f"{'weapon' if entry.terms.profession else CLAWS.name} d6")
        entry.guesses.append("no melee damage given, so d6.")
    if giant := re.search(rf"(?:(?:{'|'.join(GIANTS)}) )?giant(?=s?$)", name):
        entry.take(f"{giant[0]}, large")
    if word := next((word for word in _UNDEAD if word in name), ""):
        entry.take("undead, mindless" if _UNDEAD[word] else "undead")
        entry.guesses.append("taken to be undead, from the name.")


_READERS: dict[str, Callable[[Entry, str, str], bool]] = {
    "ac": _armour_class,
    "move": _move,
    "hd": _hit_dice,
    "hp": _hit_points,
    "attacks": _attacks,
    "damage": _damage,
    "score": _score,
    "intelligence": _intelligence,
    "size": _size,
    "thac0": lambda entry, _, value: entry.take(f"thac0 {value.partition('[')[0]}"),
    "level": lambda entry, _, value: _other(entry, "", f"level {value}" if value[:1].isdecimal() else value),
    "spells": lambda entry, _, value: entry.take(f"spells: {value}"),
}
