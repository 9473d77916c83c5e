"""Declaring melee, missiles and boulders. Their odds are those of the first blow."""

from collections.abc import Callable, Iterator
from typing import Annotated

from bot.rules.model.refusal import Refusal
from bot.rules.runtime.actions import Help, Modifier, Offer, Offers, action
from bot.rules.runtime.system import Table
from bot.rules.systems.adnd import timeline, turns
from bot.rules.systems.adnd.blows import GIANTS_PENALTY, Blow, blow_of
from bot.rules.systems.adnd.plans import SEGMENTS, Melee, Prepare, Range, Shot
from bot.rules.systems.adnd.state import Hero, Scene, surprised
from bot.rules.systems.adnd.timing import own_segments
from bot.rules.systems.adnd.weapons import CLAWS, FISTS, Use, Weapon, family
from bot.rules.text.names import choose, fold
from bot.rules.text.wording import counted, listed
from bot.rules.train.ways import place_of

_Rack = Callable[[Hero], list[Weapon]]


def _melee_weapons(who: Hero) -> list[Weapon]:
    """Ruling: with none on the sheet, a character has fists and a monster its nature."""
    carried = [weapon for weapon in who.sheet.weapons if weapon.use is not Use.MISSILE]
    carried.sort(key=lambda weapon: weapon.use is Use.THROWN)
    return carried or [FISTS if who.sheet.profession else CLAWS]


def _missiles(who: Hero) -> list[Weapon]:
    carried = [one for one in who.sheet.weapons if one.use is not Use.MELEE and not one.is_boulder]
    return sorted(carried, key=lambda weapon: weapon.use is Use.THROWN)


def _boulders(who: Hero) -> list[Weapon]:
    return [weapon for weapon in who.sheet.weapons if weapon.is_boulder]


def _names(rack: _Rack) -> Callable[[Scene, Hero | None], list[str]]:
    return lambda scene, who: [weapon.name for weapon in rack(who)] if who else []


def _offers(rack: _Rack) -> Offers:
    def offers(scene: Scene, who: Hero) -> Iterator[Offer]:
        # A sidearm would double the menu, so it is listed only for someone with nothing else.
        weapons = [weapon for weapon in rack(who) if weapon.use is not Use.THROWN] or rack(who)
        for foe in turns.foes(who, scene.characters):
            if len(weapons) == 1:
                yield Offer(f"{foe}", {"target": foe})
            else:
                yield from (
                    Offer(f"{foe}: {one.name}", {"target": foe, "weapon": one.name}) for one in weapons
                )

    return offers


def _boulder_offers(scene: Scene, who: Hero) -> list[Offer]:
    foes = turns.foes(who, scene.characters) if _boulders(who) else []
    return [Offer(f"{foe}", {"target": foe}) for foe in foes]


Target = Annotated[Hero | None, Help("Whom. The nearest foe if you leave it out")]
Reach = Annotated[Range | None, Help("Otherwise short is within 1 car and medium within 3 (house rule)")]
When = Annotated[int | None, Help("For a prepared shot: the segment to let fly on", 1, SEGMENTS)]


@action(
    "Declare melee, closing in if the foe is within half your move",
    name="attack",
    rule="multiple-attacks",
    offers=_offers(_melee_weapons),
    aim="to hit with each blow",
)
def attack(
    scene: Scene,
    table: Table,
    who: Hero,
    *,
    target: Target = None,
    weapon: Annotated[str | None, Help("One on your sheet", complete=_names(_melee_weapons))] = None,
    modifier: Modifier = 0,
) -> None:
    turns.check_able(who)
    target = _foe(scene, who, target, lambda foe: turns.within_reach(scene, who, foe))
    melee = Melee(target.id, _pick(_melee_weapons(who), weapon, "melee weapon"), modifier)
    plan = turns.with_deed(scene, who, melee)
    turns.check_reach(scene, table, who, target)
    blow = blow_of(scene, who, target, melee)
    verb = "attack" if turns.heading_for(scene, who) == place_of(target) else "close with"
    working = f"{counted(who.sheet.attacks, 'attack')}: {_forecast(scene, blow)}"
    turns.declare(scene, table, who, plan, f"{verb} {target} ({melee.weapon.name})", working)
    table.foresee(lambda: timeline.rehearse(scene, table, who))


@action(
    "Declare missiles: darts fly on segments 3, 6 and 9, arrows and daggers on 4 and 8",
    name="shoot",
    rule="missile-timing",
    offers=_offers(_missiles),
    aim="to hit with each shot",
)
def shoot(
    scene: Scene,
    table: Table,
    who: Hero,
    *,
    target: Target = None,
    weapon: Annotated[str | None, Help("One on your sheet", complete=_names(_missiles))] = None,
    range: Reach = None,
    segment: When = None,
    modifier: Modifier = 0,
) -> None:
    turns.check_able(who)
    if not (missiles := _missiles(who)):
        hint = "Use `/adnd boulder`" if _boulders(who) else "Add `darts` or `bow` with `/character edit`"
        raise Refusal(f"{who} has nothing to shoot. {hint}.")
    _let_fly(scene, table, who, target, _pick(missiles, weapon, "missile"), range, segment, modifier)


@action(
    "Declare a giant's boulder, against which armour is no help",
    name="boulder",
    rule="boulders",
    offers=_boulder_offers,
)
def boulder(
    scene: Scene,
    table: Table,
    who: Hero,
    *,
    target: Target = None,
    range: Reach = None,
    segment: When = None,
    modifier: Modifier = 0,
) -> None:
    turns.check_able(who)
    if not (boulders := _boulders(who)):
        raise Refusal(f"{who} has no boulders. Name a giant in `who`, or add `boulder 2d8` to their sheet.")
    _let_fly(scene, table, who, target, boulders[0], range, segment, modifier)


@action(
    "Spend this round readying a missile, to shoot on segment 1 of the next",
    name="prepare",
    rule="prepared-shot",
)
def prepare(scene: Scene, table: Table, who: Hero) -> None:
    turns.check_able(who)
    if not (_missiles(who) or _boulders(who)):
        raise Refusal(f"{who} has no missile to prepare. Add `darts` or `bow` with `/character edit`.")
    plan = turns.with_deed(scene, who, Prepare())
    turns.declare(scene, table, who, plan, "prepare a shot", "Next round it can fly on segment 1.")


def _let_fly(
    scene: Scene,
    table: Table,
    who: Hero,
    target: Hero | None,
    weapon: Weapon,
    range: Range | None,
    segment: int | None,
    modifier: int,
) -> None:
    target = _foe(scene, who, target)
    if segment and not (who.sheet.prepared or table.out_of_turn):
        raise Refusal("Only a prepared shot chooses its segment. Leave it out, or `/adnd prepare` first.")
    shot = Shot(target.id, weapon, modifier, range, segment or 1)
    plan, blow = turns.with_deed(scene, who, shot), blow_of(scene, who, target, shot)
    segments = own_segments(shot, prepared=who.sheet.prepared)
    when = f"segment{'s' * (len(segments) > 1)} {listed(segments)}" if segments else "their side's initiative"
    intent = f"hurl a boulder at {target}" if weapon.is_boulder else f"shoot at {target} ({weapon.name})"
    working = f"{'Prepared, on' if who.sheet.prepared else 'On'} {when}: {_forecast(scene, blow)}"
    turns.declare(scene, table, who, plan, intent, working)
    table.foresee(lambda: timeline.rehearse(scene, table, who))


def _forecast(scene: Scene, blow: Blow) -> str:
    told, target = [f"{blow.forecast}."], blow.target
    if blow.weapon.is_boulder:
        counts = "they are surprised, so only magic" if surprised(scene, target) else "only Dex and magic"
        told.append(f"Armour is no help: {counts} can count.")
    if blow.hard_for_giants:
        told.append(f"Giants are -{GIANTS_PENALTY} to hit a {target.sheet.race}.")
    return " ".join(told)


def _foe(
    scene: Scene, who: Hero, named: Hero | None, reachable: Callable[[Hero], bool] = lambda foe: True
) -> Hero:
    if named:
        turns.check_target(who, named)
        if named.sheet.down:
            raise Refusal(f"{named} is already down. Choose another target.")
        return named
    if not (foes := turns.foes(who, scene.seen())):
        raise Refusal(f"{who} has no foe in sight. Name a `target`, or add one with `/character add`.")
    return turns.likeliest(scene, who, foes, reachable)


def _pick(weapons: list[Weapon], typed: str | None, what: str) -> Weapon:
    if typed is None:
        return weapons[0]
    named = {weapon.name: weapon for weapon in weapons}
    akin = [weapon for weapon in weapons if family(weapon.name) == family(fold(typed))]
    if len(akin) == 1 and " " not in typed.strip():
        return akin[0]
    return named[choose(typed, named, what)]
