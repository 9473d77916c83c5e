"""How 7th Sea rolls the GM's checks and deals the GM's effects."""

import re
from collections.abc import Sequence
from dataclasses import replace
from types import MappingProxyType

from bot.rules.model.refusal import Refusal, unknown
from bot.rules.runtime.hooks.referee import Grade, Harm, KnownCondition, OwnEffect, Referee, Task
from bot.rules.runtime.system import Table
from bot.rules.systems.seventh_sea import blows, falls, harm, position, turns, weapons
from bot.rules.systems.seventh_sea.knacks import PERKS, knack_called, knack_names, rank_in
from bot.rules.systems.seventh_sea.rolls import Pool, RollAndKeep
from bot.rules.systems.seventh_sea.sheet import Knack, Sheet, Trait, Weapon
from bot.rules.systems.seventh_sea.state import PRONE, Hero, Scene, State
from bot.rules.systems.seventh_sea.trials import Term, Trial, contested_tn, passes, trial, wins_contest
from bot.rules.text.names import fold

_USUAL_TN = 15
_FLESH_A_BRUTE = 10
_DEFENSES = ("passive defense", "passive defence", "defense", "defence")
_USUAL_TRAITS = {
    **dict.fromkeys(Knack, Trait.FINESSE),
    **dict.fromkeys([Knack.CLIMBING, Knack.LEAPING, Knack.SWINGING, Knack.SPRINTING], Trait.BRAWN),
    **dict.fromkeys([Knack.DRIVE_CARRIAGE, Knack.RIDE, Knack.PARRY, Knack.FOOTWORK], Trait.WITS),
    Knack.ROLLING: Trait.PANACHE,
}
_OFFERED = (
    Knack.BALANCE,
    Knack.CLIMBING,
    Knack.SWINGING,
    Knack.LEAPING,
    Knack.FIREARMS,
    Knack.DRIVE_CARRIAGE,
)


def _read(typed: str, scene: Scene | None) -> tuple[Trait, str | None]:
    """A Trait, a knack, or both. A knack alone goes with its usual Trait, and one that has none with Wits."""
    first, rest = re.findall(r"^\s*(\w*)[\s+&/]*(.*)", typed, re.DOTALL)[0]
    trait = next((one for one in Trait if len(first) > 2 and one.startswith(fold(first) or "?")), None)
    if trait and not rest.strip():
        return trait, None
    sheets = [who.sheet for who in scene.characters] if scene else []
    try:
        knack = knack_called(rest if trait else typed, sheets)
    except Refusal:
        raise _unknown(rest if trait else typed) from None
    in_use = isinstance(knack, Knack) or PERKS.find(knack) or any(rank_in(sheet, knack) for sheet in sheets)
    if scene and not (trait or in_use):
        raise Refusal(f"{_unknown(typed)} For a knack that nobody has, name its Trait: Wits + {knack}.")
    return trait or (_USUAL_TRAITS[knack] if isinstance(knack, Knack) else Trait.WITS), knack


def _unknown(typed: str) -> Refusal:
    return unknown("Trait or knack", typed, [*(trait.title() for trait in Trait), *knack_names(None)])


def _name(trait: Trait, knack: str | None) -> str:
    label = knack.label if isinstance(knack, Knack) else knack
    return f"{trait.title()} + {label}" if label else trait.title()


def _trial(scene: Scene, who: Hero, task: Task, tn: Term) -> Trial:
    trait, knack = _read(task.trait, scene)
    if knack is Knack.ATTACK or knack in {weapon.profile.knack for weapon in Weapon}:
        knack = knack if knack in who.sheet.knacks or Knack.ATTACK not in who.sheet.knacks else Knack.ATTACK
    rank = position.defense_rank(who, knack) if isinstance(knack, Knack) else None
    roll = trial(
        who, trait, knack, tn if task.tn is None else Term(task.tn), rank=rank, modifier=task.modifier
    )
    return replace(roll, name=f"{who}, {roll.name}")


def _wound(scene: Scene, table: Table, who: Hero, flesh: int) -> None:
    """It is a hit for balance. Ruling: it drops a Brute for each full 10, and at least one."""
    if flesh <= 0:
        table.say(f"{who} is unhurt.")
        return
    harm.tally_hits(who, 1)
    harm.hurt(scene, table, who, max(1, flesh // _FLESH_A_BRUTE) if who.sheet.squad else flesh)


def _kept_damage(scene: Scene, table: Table, who: Hero, found: re.Match[str], dealt: Harm) -> None:
    pool = Pool.of(int(found[1]), int(found[2]))
    label = f"Damage to {who}, {pool}"
    if dealt.half or who.sheet.squad:
        total = table.roll(RollAndKeep.damage(pool), label, dealt.by).value
        _wound(scene, table, who, total // 2 if dealt.half else total)
    else:
        harm.tally_hits(who, 1)
        harm.strike(scene, table, dealt.by, who, pool, label, firearm=False)


def _flesh_wounds(scene: Scene, table: Table, who: Hero, found: re.Match[str], dealt: Harm) -> None:
    _wound(scene, table, who, int(found[1]) // (2 if dealt.half else 1))


def _dramatic_wounds(scene: Scene, table: Table, who: Hero, found: re.Match[str], dealt: Harm) -> None:
    if count := int(found[1] or 1) // (2 if dealt.half else 1):
        (harm.drop_brutes if who.sheet.squad else harm.deal_dramatic)(table, who, count)


def _drama_die(scene: Scene, table: Table, who: Hero, found: re.Match[str], dealt: Harm) -> None:
    blows.change_drama(table, who, -1 if found[1] == "lose" else 1)


def _disarm(scene: Scene, table: Table, who: Hero, on: bool) -> None:
    if not on:
        who.sheet.dropped = {}
        table.say(f"{who} is armed again.")
    elif weapon := next((one for one in who.sheet.arms if one is not Weapon.FISTS), None):
        weapons.knock_away(table, who, weapon)
    else:
        table.say(f"{who} has nothing in hand.")


def _knock_out(scene: Scene, table: Table, who: Hero, on: bool) -> None:
    sheet = who.sheet
    if on and sheet.squad:
        harm.drop_brutes(table, who, sheet.standing)
    elif on:
        harm.deal_dramatic(table, who, max(0, sheet.knocked_out_at - sheet.dramatic_wounds))
    else:
        sheet.dramatic_wounds = min(sheet.dramatic_wounds, sheet.knocked_out_at - 1)
        sheet.brutes_down = max(0, min(sheet.brutes_down, sheet.brutes - 1))
        table.say(f"{who} comes round.")


class SeventhSeaReferee(Referee[Sheet, State]):
    difficulties = MappingProxyType({"Easy": 10, "Average": 15, "Hard": 20, "Very hard": 25, "Heroic": 30})
    common_effects = ("2k2 damage", "4k3 damage", "prone", "disarmed", "thrown off", "blinded -5 for 1 round")
    conditions = MappingProxyType(
        {
            PRONE: KnownCondition(aliases=("knocked down",)),
            "asleep": KnownCondition(helpless=True),
            "stunned": KnownCondition(helpless=True),
            "paralysed": KnownCondition(helpless=True, aliases=("paralyzed",)),
            "bound": KnownCondition(helpless=True, aliases=("tied up",)),
            "unconscious": KnownCondition(helpless=True),
            "disarmed": KnownCondition(on_sheet=lambda who: bool(who.sheet.dropped), mark=_disarm),
            "knocked out": KnownCondition(on_sheet=lambda who: who.sheet.out, mark=_knock_out),
        }
    )
    own_effects = (
        OwnEffect(
            re.compile(r"([1-9]|1\d) ?k ?([1-9]|10)(?: damage| dmg| flesh wounds?)?"),
            "3k2 damage",
            _kept_damage,
        ),
        OwnEffect(re.compile(r"([1-9]\d{0,2}) flesh(?: wounds?)?"), "10 flesh wounds", _flesh_wounds),
        OwnEffect(re.compile(r"(?:([1-9]) |a )dramatic(?: wounds?)?"), "1 dramatic wound", _dramatic_wounds),
        OwnEffect(
            re.compile(r"(gain|lose)s? (?:a|1) drama die"), "gain a drama die", _drama_die, harms=False
        ),
    )

    def traits(self, scene: Scene, who: Hero | None) -> Sequence[str]:
        own = [*filter(who.sheet.rank, Knack), *who.sheet.other_knacks] if who else []
        knacks = dict.fromkeys([*_OFFERED, *own])
        return [*(trait.title() for trait in Trait), *(self.trait(scene, knack) for knack in knacks)]

    def trait(self, scene: Scene | None, typed: str) -> str:
        return _name(*_read(typed, scene))

    def is_defence(self, name: str) -> bool:
        return fold(name) in _DEFENSES

    def defence(self, scene: Scene, who: Hero, name: str) -> int | None:
        return position.passive_defense(who).amount if self.is_defence(name) else None

    def check(self, scene: Scene, table: Table, who: Hero, task: Task) -> Grade:
        passed = passes(scene, table, who, _trial(scene, who, task, Term(_USUAL_TN)))
        return Grade.PASSED if passed else Grade.FAILED

    def contest(
        self, scene: Scene, table: Table, who: Hero, task: Task, rival: Hero, resisting: Task
    ) -> Grade:
        ours = _trial(scene, who, task, contested_tn(rival, _read(resisting.trait, scene)[0]))
        theirs = _trial(scene, rival, resisting, contested_tn(who, _read(task.trait, scene)[0]))
        return Grade.PASSED if wins_contest(scene, table, who, ours, rival, theirs) else Grade.FAILED

    def damage(self, scene: Scene, table: Table, who: Hero, harm: Harm) -> None:
        _wound(scene, table, who, harm.roll(table, f"Damage to {who}"))

    def throw_off(self, scene: Scene, table: Table, who: Hero) -> None:
        falls.fall(scene, table, who)

    def has_acted(self, scene: Scene, table: Table, who: Hero) -> bool:
        return not who.sheet.action_dice

    def spend_action(self, scene: Scene, table: Table, who: Hero) -> None:
        turns.need_turn(scene, table, who)
        turns.spend_die(who)
