"""Declaring melee, missiles and boulders. Their odds are those of the first blow."""

from collections.abc import Callable, Iterator
from typing import Annotated

from bot.rules.model.refusal import Refusal
from bot.rules.runtime.actions import Help, Modifier, Offer, Offers, Rank, action
from bot.rules.runtime.system import Table
from bot.rules.systems.adnd import timeline, turns
from bot.rules.systems.adnd.blows import GIANTS_PENALTY, Blow, blow_of
from bot.rules.systems.adnd.conditions import can_act
from bot.rules.systems.adnd.cover import can_see
from bot.rules.systems.adnd.perks import PERKS
from bot.rules.systems.adnd.plans import SEGMENTS, Cover, Melee, Prepare, Range, Shot
from bot.rules.systems.adnd.state import Hero, Scene, surprised
from bot.rules.systems.adnd.timing import own_segments
from bot.rules.systems.adnd.weapons import CLAWS, FISTS, Use, Weapon, family, weapon_of
from bot.rules.text.names import choose, fold
from bot.rules.text.wording import counted, listed
from bot.rules.train.offering import Shortlist
from bot.rules.train.presence import in_the_fight
from bot.rules.train.ways import place_of

_Rack = Callable[[Scene, Hero], list[Weapon]]
_Reaches = Callable[[Scene, Hero, Hero], bool]


def _carried(scene: Scene, who: Hero) -> list[Weapon]:
    return [*map(weapon_of, PERKS.named(who.perks, scene, "weapon")), *who.sheet.weapons]


def melee_weapons(scene: Scene, who: Hero) -> list[Weapon]:
    """Ruling: with none on the sheet, a character has fists and a monster its nature."""
    carried = [weapon for weapon in _carried(scene, who) if weapon.use is not Use.MISSILE]
    carried.sort(key=lambda weapon: weapon.use is Use.THROWN)
    return carried or [FISTS if who.sheet.profession else CLAWS]


def missiles(scene: Scene, who: Hero) -> list[Weapon]:
    carried = [one for one in _carried(scene, who) if one.use is not Use.MELEE and not one.is_boulder]
    return sorted(carried, key=lambda weapon: weapon.use is Use.THROWN)


def boulders(scene: Scene, who: Hero) -> list[Weapon]:
    return [weapon for weapon in who.sheet.weapons if weapon.is_boulder]


def _names(rack: _Rack) -> Callable[[Scene, Hero | None], list[str]]:
    return lambda scene, who: [weapon.name for weapon in rack(scene, who)] if who else []


def _anywhere(scene: Scene, who: Hero, foe: Hero) -> bool:
    return True


def _offers(rack: _Rack, reaches: _Reaches = _anywhere, *, names_weapon: bool = True) -> Offers:
    def offers(scene: Scene, who: Hero, wanted: _Reaches = _anywhere) -> Iterator[Offer]:
        # A sidearm would double the menu, so it is listed only for someone with nothing else.
        carried = rack(scene, who)
        weapons = [weapon for weapon in carried if weapon.use is not Use.THROWN] or carried
        for foe in turns.foes(who, scene.characters) if weapons else ():
            if not wanted(scene, who, foe):
                continue
            if len(weapons) == 1 or not names_weapon:
                yield Offer(f"{foe}", {"target": foe, "switch": True})
            else:
                for one in weapons:
                    yield Offer(f"{foe}: {one.name}", {"target": foe, "weapon": one.name, "switch": True})

    return Shortlist(lambda scene, who: offers(scene, who, reaches) if can_act(who) else (), offers)


def _why_no_melee(scene: Scene, who: Hero | None) -> str:
    if not (who and can_act(who) and turns.foes(who, scene.seen())):
        return ""
    return f"No foe is within half of {who}'s move ({who.sheet.feet // 2} feet), on the same level."


def _why_no_shot(scene: Scene, who: Hero | None) -> str:
    if not (who and can_act(who) and missiles(scene, who) and turns.foes(who, scene.seen())):
        return ""
    return "" if turns.foes_in_sight(scene, who) else f"{who} can see no foe from there."


Switch = Annotated[
    bool | None, Help("Take the next foe if this one falls first. It is on when no target is named")
]
Shelter = Annotated[Cover | None, Help("Otherwise it follows from where you both stand (house rule)")]
Target = Annotated[Hero | None, Help("Whom. The nearest foe if you leave it out")]
Reach = Annotated[Range | None, Help("Otherwise short is within 1 car and medium within 3 (house rule)")]
When = Annotated[int | None, Help("For a prepared shot: the segment to let fly on", 1, SEGMENTS)]


@action(
    "Declare melee, closing in if the foe is within half your move",
    name="attack",
    rule="multiple-attacks",
    offers=_offers(melee_weapons, turns.within_reach),
    aim="to hit",
    rank=Rank.FIRST,
    why_not=_why_no_melee,
)
def attack(
    scene: Scene,
    table: Table,
    who: Hero,
    *,
    target: Target = None,
    weapon: Annotated[str | None, Help("One on your sheet", complete=_names(melee_weapons))] = None,
    modifier: Modifier = 0,
    switch: Switch = None,
) -> None:
    turns.check_ready(scene, table, who)
    switch = target is None if switch is None else switch
    target = _foe(scene, who, target, lambda foe: turns.within_reach(scene, who, foe))
    melee = Melee(target.id, _pick(melee_weapons(scene, who), weapon, "melee weapon"), modifier, switch)
    plan = turns.with_deed(scene, who, melee)
    turns.check_reach(scene, table, who, target)
    verb = "attack" if turns.heading_for(scene, who) == place_of(target) else "close with"
    working = _melee_working(scene, who, target, melee) if turns.shows_working(table) else ""
    turns.declare(scene, table, who, plan, f"{verb} {target} ({melee.weapon.name})", working)
    table.foresee(lambda: timeline.rehearse(scene, table, who))


@action(
    "Declare missiles: darts fly on segments 3, 6 and 9, arrows and daggers on 4 and 8",
    name="shoot",
    rule="missile-timing",
    offers=_offers(missiles, turns.within_sight),
    aim="to hit",
    rank=Rank.FIRST,
    why_not=_why_no_shot,
)
def shoot(
    scene: Scene,
    table: Table,
    who: Hero,
    *,
    target: Target = None,
    weapon: Annotated[str | None, Help("One on your sheet", complete=_names(missiles))] = None,
    range: Reach = None,
    segment: When = None,
    modifier: Modifier = 0,
    cover: Shelter = None,
    switch: Switch = None,
) -> None:
    turns.check_ready(scene, table, who)
    if not (carried := missiles(scene, who)):
        hint = (
            "Use `/adnd boulder`" if boulders(scene, who) else "Add `darts` or `bow` with `/character edit`"
        )
        raise Refusal(f"{who} has nothing to shoot. {hint}.")
    missile = _pick(carried, weapon, "missile")
    _let_fly(scene, table, who, target, missile, range, segment, modifier, cover, switch)


@action(
    "Declare a giant's boulder, against which armour is no help",
    name="boulder",
    rule="boulders",
    offers=_offers(boulders, names_weapon=False),
    aim="to hit",
    rank=Rank.FIRST,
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
    cover: Shelter = None,
    switch: Switch = None,
) -> None:
    turns.check_ready(scene, table, who)
    if not (carried := boulders(scene, who)):
        raise Refusal(f"{who} has no boulders. Name a giant in `who`, or add `boulder 2d8` to their sheet.")
    _let_fly(scene, table, who, target, carried[0], range, segment, modifier, cover, switch)


@action(
    "Spend this round readying a missile, to shoot on segment 1 of the next",
    name="prepare",
    rule="prepared-shot",
)
def prepare(scene: Scene, table: Table, who: Hero) -> None:
    turns.check_ready(scene, table, who)
    if not (missiles(scene, who) or boulders(scene, who)):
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
    cover: Cover | None,
    switch: bool | None,
) -> None:
    switch = target is None if switch is None else switch
    start = turns.heading_for(scene, who)
    target = _foe(scene, who, target, lambda foe: weapon.is_boulder or can_see(scene, start, foe))
    coming = scene.round + 1 if scene.state.resolved else scene.round
    if weapon.slow and who.sheet.shot_in is not None and coming - who.sheet.shot_in <= 1:
        raise Refusal(
            f"The {weapon.name} shoots every other round, and {who} is winding it. Do something else."
        )
    if segment and not (who.sheet.prepared or table.out_of_turn):
        raise Refusal("Only a prepared shot chooses its segment. Leave it out, or `/adnd prepare` first.")
    shot = Shot(target.id, weapon, modifier, range, segment or 1, switch, cover)
    if shot.minds_walls:
        turns.check_sight(scene, table, who, target)
    plan = turns.with_deed(scene, who, shot)
    intent = f"hurl a boulder at {target}" if weapon.is_boulder else f"shoot at {target} ({weapon.name})"
    working = _shot_working(scene, who, target, shot) if turns.shows_working(table) else ""
    turns.declare(scene, table, who, plan, intent, working)
    table.foresee(lambda: timeline.rehearse(scene, table, who))


def _melee_working(scene: Scene, who: Hero, target: Hero, melee: Melee) -> str:
    return f"{counted(who.sheet.attacks, 'attack')}: {_forecast(scene, blow_of(scene, who, target, melee))}"


def _shot_working(scene: Scene, who: Hero, target: Hero, shot: Shot) -> str:
    if segments := own_segments(shot, prepared=who.sheet.prepared):
        when = f"{'segments' if len(segments) > 1 else 'segment'} {listed(segments)}"
    else:
        when = "their side's initiative"
    blow = blow_of(scene, turns.after_moving(scene, who), target, shot)
    return f"{'Prepared, on' if who.sheet.prepared else 'On'} {when}: {_forecast(scene, blow)}"


def _forecast(scene: Scene, blow: Blow) -> str:
    told, target = [f"{blow.forecast}."], blow.target
    if blow.weapon.is_boulder:
        counts = "they are surprised, so only magic" if surprised(scene, target) else "only Dex and magic"
        told.append(f"Armour is no help: {counts} can count.")
    if blow.hard_for_giants:
        told.append(f"Giants are -{GIANTS_PENALTY} to hit a {target.sheet.race}.")
    return " ".join(told)


def _foe(scene: Scene, who: Hero, named: Hero | None, reachable: Callable[[Hero], bool]) -> Hero:
    if named:
        turns.check_target(who, named)
        if named.sheet.down:
            raise Refusal(f"{named} is already down. Choose another target.")
        if not in_the_fight(named):
            raise Refusal(f"{named} has surrendered. Choose another target.")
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
