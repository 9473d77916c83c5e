"""The actions that attack: with a weapon, with a swordsman knack, and as a squad that divides."""

import re
from collections.abc import Iterator
from typing import Annotated

from bot.rules.model.perks import Perk
from bot.rules.model.refusal import Refusal
from bot.rules.runtime.actions import Help, Modifier, Offer, Rank, action
from bot.rules.runtime.system import Table
from bot.rules.systems.seventh_sea import blows, position, squad_odds, weapons
from bot.rules.systems.seventh_sea.blows import Blow
from bot.rules.systems.seventh_sea.knacks import PERKS
from bot.rules.systems.seventh_sea.sheet import Weapon
from bot.rules.systems.seventh_sea.state import Hero, Scene, can_act, where
from bot.rules.systems.seventh_sea.turns import act, need_turn, phase_for, react
from bot.rules.text.names import choose, find_character, matches
from bot.rules.text.wording import counted, listed
from bot.rules.train.presence import in_the_fight, need_in_the_fight
from bot.rules.train.sides import are_foes, foes

_TARGETS_OFFERED = 10
_FOES_OFFERED_RAISES = 3

Target = Annotated[Hero | None, Help("Whom to attack (the only foe in reach unless you say)")]
Raises = Annotated[int, Help("Each is +5 to the TN, for an unkept damage die or a Brute", 0, 10)]


def arms_against(hero: Hero, target: Hero) -> list[Weapon]:
    """The weapons that are ready and reach."""
    return [weapon for weapon in _ready(hero) if position.reaches(hero, target, weapon)]


def _ready(hero: Hero) -> list[Weapon]:
    """Someone with only empty guns has their fists."""
    return list(filter(hero.sheet.ready, hero.sheet.arms)) or [Weapon.FISTS]


def in_reach(hero: Hero, characters: list[Hero]) -> list[Hero]:
    """Foes first, and the nearest of them first."""
    longest = max(_ready(hero), key=lambda weapon: weapon.profile.firearm)
    near = (who for who in characters if who is not hero and position.reaches(hero, who, longest))
    others = filter(in_the_fight, near)
    return sorted(others, key=lambda who: (not are_foes(hero, who), abs(who.car - hero.car)))


def _foes_in_reach(scene: Scene, hero: Hero) -> list[Hero]:
    return in_reach(hero, foes(hero, scene.seen()))


def in_melee(scene: Scene, hero: Hero) -> list[Hero]:
    near = (who for who in scene.seen() if position.reaches(hero, who, Weapon.FISTS) and in_the_fight(who))
    return foes(hero, near)


def _attacks(scene: Scene, hero: Hero) -> Iterator[Offer]:
    """The nearest targets in reach, with Raises and other weapons for the nearest foes of all.

    The hidden come last, so that they change nothing in a player's menu.
    """
    if not can_act(hero):
        return
    seen = in_reach(hero, scene.seen())[:_TARGETS_OFFERED]
    hidden = in_reach(hero, [who for who in scene.characters if who.hidden])[:_TARGETS_OFFERED]
    for index, target in enumerate([*seen, *hidden]):
        first, *spares = arms_against(hero, target)
        ways = [(first, 0)]
        if are_foes(hero, target) and index < _FOES_OFFERED_RAISES:
            ways += [] if hero.sheet.squad else [(first, 1), (first, 2)]
            ways += [(weapon, 0) for weapon in spares]
        for weapon, raises in ways:
            label = _label(scene, Blow(hero, target, weapon, raises))
            yield Offer(label, {"target": target, "weapon": weapon.value, "raises": raises})


def _label(scene: Scene, blow: Blow) -> str:
    parts = [f"{blow.target}"]
    if blow.weapon is not blow.by.sheet.weapons[0]:
        parts.append(blow.weapon)
    if blow.raises:
        parts.append(counted(blow.raises, "Raise"))
    return f"{', '.join(parts)} (TN {blow.roll(scene).tn})"


def _rank(scene: Scene, hero: Hero | None) -> Rank:
    return Rank.FIRST if hero and _foes_in_reach(scene, hero) else Rank.RARE


def _out_of_reach(scene: Scene, hero: Hero | None) -> str:
    if not (hero and can_act(hero) and any(map(in_the_fight, foes(hero, scene.seen())))):
        return ""
    if in_reach(hero, scene.seen()):
        return ""
    return "No foe is in reach: a blade reaches one level, at this coach."


@action(
    "Attack someone. Cover, cramped space and height are worked out for you",
    name="attack",
    rule="attack",
    offers=_attacks,
    aim="to hit",
    rank=_rank,
    why_not=_out_of_reach,
)
def attack(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    target: Target = None,
    raises: Raises = 0,
    weapon: Annotated[Weapon | None, Help("The first on your sheet that reaches unless you say")] = None,
    modifier: Modifier = 0,
) -> None:
    need_in_the_fight(hero)
    target = _named(hero, target) if target else _only(hero, _foes_in_reach(scene, hero))
    weapon = _weapon(scene, hero, target, weapon)
    if raises and hero.sheet.squad:
        raise Refusal("A Brute squad declares no Raises: every 5 over the TN is already another hit.")
    deed = f"{'fires at' if weapon.profile.firearm else 'attacks'} {target} ({weapon})"
    _strike(scene, table, Blow(hero, target, weapon, raises, modifier), deed)


def _strike(scene: Scene, table: Table, blow: Blow, deed: str) -> None:
    need_turn(scene, table, blow.by)
    roll, phase = blow.roll(scene), phase_for(scene, blow.by)
    with table.about(blow.target):
        react(scene, table, blow.by, deed)
        if squad_odds.applies(scene, table, [blow]):
            squad_odds.tally(table, [blow], [roll])
            return
        blows.play(scene, table, blow, roll, phase)
        if blow.weapon.profile.firearm:
            weapons.discharge(table, blow.by, blow.weapon)


def _named(hero: Hero, target: Hero) -> Hero:
    if target is hero:
        raise Refusal(f"{hero} needs someone else to attack. Name another target.")
    need_in_the_fight(target)
    return target


def _only(hero: Hero, near: list[Hero]) -> Hero:
    if len(near) == 1:
        return near[0]
    if near:
        raise Refusal(f"Name a target: {listed(near, 'or', most=12)}.")
    raise Refusal(
        f"Nobody is within reach of {hero} who is a foe. Get closer with `/7thsea move` or `/7thsea climb`."
    )


def _weapon(scene: Scene, hero: Hero, target: Hero, named: Weapon | None) -> Weapon:
    carried = dict.fromkeys([*hero.sheet.arms, Weapon.FISTS])
    if named and named not in carried:
        raise Refusal(f"{hero} carries no {named}. Choose {listed(carried, 'or')}.")
    reaching = [one for one in ([named] if named else carried) if position.reaches(hero, target, one)]
    if ready := next(filter(hero.sheet.ready, reaching), None):
        return ready
    if reaching:
        left = counted(weapons.actions_to_load(hero, reaching[0]), "action")
        raise Refusal(
            f"{hero}'s {reaching[0]} is empty. `/7thsea reload` takes {left}: or close in and fight."
        )
    raise Refusal(
        f"{target} is {where(scene, target)}, out of reach. Melee reaches one level up or down at the same "
        "coach (house rule): get closer, or use a firearm."
    )


# Swordsman knacks


def techniques(scene: Scene, hero: Hero | None) -> list[Perk]:
    return PERKS.held(scene, hero).of_kind("knack") if hero and not hero.sheet.squad else []


def knack_blow(hero: Hero, target: Hero, knack: Perk, raises: int = 0, modifier: int = 0) -> Blow:
    weapon = next(iter(hero.sheet.blades), Weapon.FISTS)
    return Blow(hero, target, weapon, raises, modifier, knack)


def _knack_names(scene: Scene, hero: Hero | None) -> list[str]:
    """Their own, or for someone with none, those that there are."""
    return [one.name for one in techniques(scene, hero) or PERKS.perks if one.kind == "knack"]


def _knack_offers(scene: Scene, hero: Hero) -> Iterator[Offer]:
    for knack in techniques(scene, hero):
        for target in in_melee(scene, hero)[:_FOES_OFFERED_RAISES]:
            tn = knack_blow(hero, target, knack).roll(scene).tn
            yield Offer(f"{target} (TN {tn})", {"name": knack.name, "target": target}, heading=knack.name)


@action(
    "Attack with a swordsman knack on your sheet, such as Feint or Tagging",
    name="knack",
    rule="swordsman-knacks",
    offers=_knack_offers,
    aim="to hit",
)
def use_knack(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    name: Annotated[str, Help("The knack", complete=_knack_names)],
    target: Target = None,
    raises: Raises = 0,
    modifier: Modifier = 0,
) -> None:
    need_in_the_fight(hero)
    if not (known := {knack.name: knack for knack in techniques(scene, hero)}):
        raise Refusal(f"{hero} has no knack that attacks. Add one with `/character edit`, like Feint 2.")
    knack = known[choose(name, known, "attacking knack")]
    target = _named(hero, target) if target else _only(hero, in_melee(scene, hero))
    blow = knack_blow(hero, target, knack, raises, modifier)
    if blow.technique.needs_blade and not hero.sheet.blades:
        raise Refusal(f"{knack.name} needs a blade, and {hero} has none in hand.")
    _weapon(scene, hero, target, blow.weapon)
    _strike(scene, table, blow, f"tries {knack.name} on {target}")


# A squad that divides


def _divisions(scene: Scene, hero: Hero) -> Iterator[Offer]:
    if hero.sheet.squad and len(near := _foes_in_reach(scene, hero)[: hero.sheet.standing]) > 1:
        yield Offer(f"Among {listed(near, most=3)}")


@action(
    "A Brute squad attacks several at once, for one action die",
    name="divide",
    rule="brute-targets",
    offers=_divisions,
    aim="to hit any",
    rank=Rank.LIKELY,
)
def divide(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    among: Annotated[str, Help("Such as: Ada 4, Bo 2. Evenly among the foes in reach unless you say")] = "",
    modifier: Modifier = 0,
) -> None:
    need_in_the_fight(hero)
    if not hero.sheet.squad:
        raise Refusal(f"Only a Brute squad divides. {hero} can use `/7thsea attack`.")
    parts = [
        Blow(hero, target, _weapon(scene, hero, target, None), modifier=modifier, brutes=brutes)
        for target, brutes in shares(scene, hero, among, gm=table.caller.gm)
    ]
    rolls, phase = [part.roll(scene) for part in parts], phase_for(scene, hero)
    act(scene, table, hero, "divide and attack")
    if squad_odds.applies(scene, table, parts):
        squad_odds.tally(table, parts, rolls)
        return
    for part, roll in zip(parts, rolls, strict=True):
        with table.about(part.target):
            table.say(f"{counted(part.brutes or 0, 'Brute')} on {part.target} ({part.weapon}):")
            blows.play(scene, table, part, roll, phase, more_to_come=part is not parts[-1])
    for gun in dict.fromkeys(part.weapon for part in parts if part.weapon.profile.firearm):
        weapons.discharge(table, hero, gun)


def shares(scene: Scene, squad: Hero, among: str = "", *, gm: bool = False) -> list[tuple[Hero, int]]:
    """Each target and their Brutes. Those with no number share the rest, the first taking any odd ones."""
    standing = squad.sheet.standing
    named = [_share(scene, part.strip(), gm) for part in among.split(",") if part.strip()]
    wanted = named or [(foe, 0) for foe in _foes_in_reach(scene, squad)[:standing]]
    if len({_named(squad, target).id for target, _ in wanted}) < max(2, len(wanted)):
        raise Refusal("A squad divides among two or more different targets in reach, like: Ada 4, Bo 2.")
    rest, sharing = standing - sum(count for _, count in wanted), sum(not count for _, count in wanted)
    if rest < sharing:
        raise Refusal(f"{squad} has only {counted(standing, 'Brute')} standing, and each part needs one.")
    even = (rest // sharing + (index < rest % sharing) for index in range(sharing))
    return [(target, count or next(even)) for target, count in wanted]


def _share(scene: Scene, text: str, gm: bool) -> tuple[Hero, int]:
    """A last number is a count, unless it is part of the name, as in Guard 2."""
    found = re.fullmatch(r"(.*[^ :])[ :]+([1-9]\d?)", text)
    if found and not matches(text, (who.name for who in scene.seen(gm))):
        return find_character(scene, found[1], gm=gm), int(found[2])
    return find_character(scene, text, gm=gm), 0
