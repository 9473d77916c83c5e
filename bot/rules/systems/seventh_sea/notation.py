"""Sheets as people type them: "Brawn 3, Fencing 2, fencing sword, villain"."""

from copy import deepcopy

from bot.rules.model.refusal import Refusal
from bot.rules.systems.seventh_sea import vocabulary
from bot.rules.systems.seventh_sea.sheet import MOST_KNACKS, MOST_NOTES, Kind, Knack, Sheet, Trait, Weapon
from bot.rules.systems.seventh_sea.vocabulary import ALWAYS_CATCH, LOADED, NEVER_CATCH, UNARMED, Reading
from bot.rules.text.names import fold
from bot.rules.text.wording import listed, quoted

_USUAL_WEAPONS = {weapon.profile.knack: weapon for weapon in reversed(Weapon)}


def parse(text: str) -> Sheet:
    reading = vocabulary.read(text)
    if not (reading.numbers or reading.words):
        raise Refusal(
            f"There is no Trait, knack or weapon that I know in {quoted(text)}. Try: {vocabulary.EXAMPLE}."
        )
    return apply(reading)


def edit(sheet: Sheet, text: str) -> Sheet:
    """Weapons that are named replace all those carried, but for any that a knack calls for."""
    return apply(vocabulary.read(text), sheet)


def apply(reading: Reading, before: Sheet | None = None) -> Sheet:
    """A sheet with a reading's changes, or a new one."""
    sheet = deepcopy(before) if before else Sheet(weapons=[])
    _set_kind(sheet, reading)
    _set_numbers(sheet, reading.numbers)
    _set_weapons(sheet, reading, new=not before)
    _set_others(sheet, reading)
    if len(ranks := {sheet.parry(blade) for blade in (*sheet.blades, *sheet.parries)}) == 1 and sheet.parries:
        sheet.knacks[Knack.PARRY], sheet.parries = ranks.pop(), {}
    return sheet


def _set_kind(sheet: Sheet, reading: Reading) -> None:
    kinds = {word for word in reading.words if isinstance(word, Kind)}
    kinds |= {Kind.BRUTES} if "brutes" in reading.numbers else set()
    catches = {NEVER_CATCH, ALWAYS_CATCH}.intersection(reading.words)
    if len(kinds) > 1:
        raise Refusal(f"That sheet says {listed(sorted(kinds))}. Choose one.")
    if len(catches) > 1:
        raise Refusal("That sheet says both never catch and always catch. Choose one.")
    sheet.kind = next(iter(kinds), sheet.kind)
    sheet.catches = ALWAYS_CATCH in catches if catches else sheet.catches


def _set_numbers(sheet: Sheet, numbers: dict[str, int]) -> None:
    if "threat" in numbers and not sheet.squad:
        raise Refusal("Only a Brute squad has a Threat. Give its size too: brutes 6, threat 2.")
    if sheet.squad and (spare := numbers.keys() & {"flesh_wounds", "dramatic_wounds"}):
        raise Refusal(f"A Brute squad takes no {min(spare).replace('_', ' ')}. Change its brutes instead.")
    if Knack.PARRY in numbers:
        sheet.parries = {}
    for name, number in numbers.items():
        if isinstance(name, Knack):
            sheet.knacks[name] = number
        elif name.startswith("parry "):
            sheet.parries[Weapon(name.removeprefix("parry "))] = number
        else:
            setattr(sheet, name, number)
    if "drama" in numbers:
        sheet.drama_spent = sheet.tagged = 0
    if "brutes" in numbers:
        sheet.brutes_down = 0


def _set_weapons(sheet: Sheet, reading: Reading, *, new: bool) -> None:
    named = [word for word in reading.words if isinstance(word, Weapon)]
    unarmed = UNARMED in reading.words
    if named or new or unarmed:
        sheet.weapons, sheet.guns = list(named), {}
        if not unarmed:
            sheet.weapons += _called_for(sheet, for_parry=new)
    kept = [one for one in dict.fromkeys(sheet.weapons) if one not in reading.without]
    sheet.weapons = kept or [Weapon.FISTS]
    sheet.guns = {
        gun: count for gun, count in (sheet.guns | reading.guns).items() if count > 1 and gun in sheet.weapons
    }
    if named or LOADED in reading.words:
        sheet.rearm()


def _called_for(sheet: Sheet, *, for_parry: bool = True) -> list[Weapon]:
    """The weapons that a sheet's knacks need, and that it does not carry."""
    served = {weapon.profile.knack for weapon in sheet.weapons}
    trained = [knack for knack, rank in sheet.knacks.items() if rank and knack not in served]
    wanted = [_USUAL_WEAPONS[knack] for knack in trained if knack in _USUAL_WEAPONS]
    wanted += [blade for blade, rank in sheet.parries.items() if rank and blade not in sheet.weapons]
    bladeless = not any(weapon.profile.parries for weapon in (*sheet.weapons, *wanted))
    if for_parry and bladeless and Knack.PARRY in trained:
        wanted.append(Weapon.FENCING_SWORD)
    return list(dict.fromkeys(wanted))


def _set_others(sheet: Sheet, reading: Reading) -> None:
    """A rank of 0 takes another knack off the sheet."""
    by_name = {fold(name): (name, rank) for name, rank in (sheet.other_knacks | reading.other_knacks).items()}
    sheet.other_knacks = {name: rank for name, rank in by_name.values() if rank}
    sheet.notes = list(dict.fromkeys([*sheet.notes, *reading.notes]))
    if len(sheet.other_knacks) > MOST_KNACKS or len(sheet.notes) > MOST_NOTES:
        raise Refusal(f"A sheet holds at most {MOST_KNACKS} knacks of its own and {MOST_NOTES} notes.")


def write(sheet: Sheet) -> str:
    traits = [trait for trait in Trait if not sheet.squad or sheet.trait(trait) != Sheet().trait(trait)]
    lacking = _called_for(sheet)
    parts = [
        f"brutes {sheet.brutes}, threat {sheet.threat}" if sheet.squad else sheet.kind,
        *(f"{trait.title()} {sheet.trait(trait)}" for trait in traits),
        *(f"{knack.label} {sheet.knacks[knack]}" for knack in Knack if knack in sheet.knacks),
        *(f"Parry ({blade.profile.knack.label}) {rank}" for blade, rank in sheet.parries.items()),
        *(
            f"knack {name} {rank}" if vocabulary.is_own_word(name) else f"{name} {rank}"
            for name, rank in sheet.other_knacks.items()
        ),
        *(f"{sheet.guns[one]} {one}s" if one in sheet.guns else one for one in sheet.weapons),
        *(f"no {weapon}" for weapon in lacking),
        "" if sheet.drama is None else f"drama {sheet.drama}",
        "" if sheet.catches else NEVER_CATCH,
        *(f"note {note}" for note in sheet.notes),
    ]
    return ", ".join(filter(None, parts))
