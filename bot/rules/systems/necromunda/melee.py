"""Close combat. Ruling: fighters pass one another freely, and are Engaged only once one of them attacks."""

from collections.abc import Callable, Iterator
from typing import Annotated

from bot.rules.model.refusal import Refusal
from bot.rules.runtime.actions import Help, Modifier, Offer, Rank, action, step
from bot.rules.runtime.system import Table
from bot.rules.systems.necromunda import perks
from bot.rules.systems.necromunda.areas import smoke_between
from bot.rules.systems.necromunda.blows import UNARMED, onslaught, reaches
from bot.rules.systems.necromunda.checks import D3, D6, initiative_check
from bot.rules.systems.necromunda.gangs import check_enemy, enemies, is_down, is_helpless
from bot.rules.systems.necromunda.guns import lost_in_the_dark
from bot.rules.systems.necromunda.harm import disengage, engage, take_out
from bot.rules.systems.necromunda.movement import To, movement_of, report, travel
from bot.rules.systems.necromunda.sheet import Status, Weapon
from bot.rules.systems.necromunda.shooting import Target, WeaponName, named
from bot.rules.systems.necromunda.state import Fighter, Scene, loose
from bot.rules.systems.necromunda.train import REACH, adjacent, distance, place_of
from bot.rules.systems.necromunda.turns import Cost, Deed, offered_for, spend
from bot.rules.systems.necromunda.ways import Leg, away_from_enemies, fighter_goal, find_goal, inches, way_for

CHARGE = Deed("Charge", Cost.DOUBLE)
FIGHT = Deed("Fight", Cost.BASIC, (Status.ACTIVE, Status.ENGAGED))
RETREAT = Deed("Retreat", Cost.BASIC, (Status.ENGAGED,))
COUP_DE_GRACE = Deed("Coup de Grace", Cost.SIMPLE)


def _melee_weapons(who: Fighter, typed: str) -> list[Weapon]:
    held = [weapon for weapon in who.sheet.weapons if weapon.melee]
    return named([*held, UNARMED], typed)


def melee_weapon(who: Fighter, typed: str = "") -> Weapon:
    return _melee_weapons(who, typed)[0]


def reaching_weapon(scene: Scene, who: Fighter, target: Fighter, typed: str = "") -> Weapon | None:
    """The first close-combat weapon that reaches the target, among those that `typed` means."""
    return next(
        (weapon for weapon in _melee_weapons(who, typed) if reaches(scene, who, weapon, target)), None
    )


def _exchange_blows(
    scene: Scene, table: Table, who: Fighter, target: Fighter, weapon: Weapon, *, charged: bool, modifier: int
) -> None:
    attacks = onslaught(scene, who, target, weapon, charged=charged, modifier=modifier)
    if adjacent(who, target):
        engage(who, target)
    attacks.play(scene, table)
    if target.sheet.standing and not is_helpless(target) and reaching_weapon(scene, target, who):
        table.outcome(target, "strikes back")
        table.queue(strike_back, target, {"attacker": who.id})


@step("Strike back at the latest attacker", name="strike-back")
def strike_back(
    scene: Scene, table: Table, who: Fighter, *, attacker: Annotated[Fighter | None, Help("At whom")] = None
) -> None:
    """The survivor of an attack hits back, with their first close-combat weapon that reaches."""
    attacker = attacker or scene.character(who.sheet.engaged_with[-1])
    if attacker and (weapon := reaching_weapon(scene, who, attacker)):
        table.say(f"{who} strikes back.")
        onslaught(scene, who, attacker, weapon, striking_back=True).play(scene, table)


def _opponent(
    scene: Scene, who: Fighter, target: Fighter | None, suits: Callable[[Fighter], bool], lack: str
) -> Fighter:
    if who.hidden:
        raise Refusal(f"{who} cannot stay hidden in a close combat. Use `/gm reveal` first.")
    if not (target := target or next(filter(suits, enemies(scene, who)), None)):
        raise Refusal(f"{who} has no {lack}.")
    check_enemy(who, target)
    return target


def _out_of_reach(target: Fighter) -> Refusal:
    return Refusal(f'{target} is {place_of(target)}: not within 1" on the same level. Move or charge first.')


def charge_move(scene: Scene, who: Fighter) -> int:
    """The inches of a charge, before its D3."""
    return movement_of(scene, who) + perks.has(scene, who, "charge").total


def charge_route(scene: Scene, who: Fighter, target: Fighter) -> list[Leg]:
    """A charge jumps down from a roof only if climbing down might fall short."""
    if adjacent(who, target):
        return []
    goal = fighter_goal(target)
    climbing = way_for(scene, who, goal)
    if loose(scene) or inches(climbing) <= charge_move(scene, who) + 1:
        return climbing
    return way_for(scene, who, goal, jump=True)


def _same_footing(who: Fighter, other: Fighter) -> bool:
    return who.zone.aboard == other.zone.aboard


def _charge_offers(scene: Scene, who: Fighter) -> Iterator[Offer]:
    farthest = charge_move(scene, who) + D3.sides + REACH
    for target in enemies(scene, who):
        if _same_footing(who, target) and distance(who, target) <= farthest:
            yield Offer(f'{target} ({inches(charge_route(scene, who, target))}")', {"target": target})


@action(
    'Charge Movement + D3", then fight (both actions)',
    name="charge",
    rule="fighting",
    offers=offered_for(CHARGE, _charge_offers),
    aim="to reach",
    rank=Rank.LIKELY,
)
def charge(
    scene: Scene,
    table: Table,
    who: Fighter,
    *,
    target: Target = None,
    weapon: WeaponName = "",
    modifier: Modifier = 0,
) -> None:
    """The aim is to reach the target. Ruling: a charge at the Seriously Injured ends in a Coup de Grace."""
    spend(scene, table, who, CHARGE)
    target = _opponent(scene, who, target, lambda other: _same_footing(who, other), "enemy to charge")
    if not _same_footing(who, target):
        raise Refusal("Nobody can charge on to the train or off it.")
    if dark := lost_in_the_dark(scene, who, target, distance(who, target)):
        raise Refusal(dark)
    if smoke_between(scene, place_of(who), place_of(target)):
        raise Refusal(f"Smoke hides {target} until the round ends.")
    legs, movement = charge_route(scene, who, target), charge_move(scene, who)
    held = melee_weapon(who, weapon)
    spared = perks.held(scene, who, held).bonus("reach").total
    if inches(legs) - spared > movement + D3.sides and not loose(scene):
        raise Refusal(
            f'Reaching {target} takes {inches(legs)}", and {who} charges {movement}" + D3" at most.'
        )

    table.title(f'{who} charges {target} ({inches(legs)}" away)')
    budget = (
        inches(legs) if loose(scene) else movement + table.roll(D3, f'Movement {movement}" plus a D3', who)
    )
    travel(scene, table, who, legs, budget, 0)
    arrived = adjacent(who, target) if is_down(target) else reaches(scene, who, held, target)
    if not table.aim(who.sheet.standing and arrived):
        table.say("The charge falls short.")
        report(scene, table, who, [])
    elif is_down(target):
        take_out(scene, table, target)
    else:
        _exchange_blows(scene, table, who, target, held, charged=True, modifier=modifier)


def _fight_offers(scene: Scene, who: Fighter) -> list[Offer]:
    near = (other for other in enemies(scene, who) if not is_down(other))
    return [Offer(f"{other}", {"target": other}) for other in near if reaching_weapon(scene, who, other)]


@action(
    'Fight an enemy within 1", who strikes back if able',
    name="fight",
    rule="fighting",
    offers=_fight_offers,
    aim="to hit",
    rank=Rank.FIRST,
)
def fight(
    scene: Scene,
    table: Table,
    who: Fighter,
    *,
    target: Target = None,
    weapon: WeaponName = "",
    modifier: Modifier = 0,
) -> None:
    spend(scene, table, who, FIGHT)
    lack = 'enemy within 1" to fight. Move or charge first'
    target = _opponent(
        scene,
        who,
        target,
        lambda other: bool(not is_down(other) and reaching_weapon(scene, who, other)),
        lack,
    )
    if not (held := reaching_weapon(scene, who, target, weapon)):
        raise _out_of_reach(target)
    if is_down(target):
        raise Refusal(f"{target} is Seriously Injured. Use `/necromunda coup-de-grace`.")
    table.title(f"{who} fights {target}")
    _exchange_blows(scene, table, who, target, held, charged=False, modifier=modifier)


def _coup_offers(scene: Scene, who: Fighter) -> list[Offer]:
    fallen = filter(is_down, enemies(scene, who))
    return [Offer(f"{other}", {"target": other}) for other in fallen if adjacent(who, other)]


@action(
    'Finish off a Seriously Injured enemy within 1"',
    name="coup-de-grace",
    rule="fighting",
    offers=_coup_offers,
    rank=Rank.FIRST,
)
def coup_de_grace(scene: Scene, table: Table, who: Fighter, *, target: Target = None) -> None:
    spend(scene, table, who, COUP_DE_GRACE)
    lack = 'Seriously Injured enemy within 1"'
    target = _opponent(scene, who, target, lambda other: adjacent(who, other) and is_down(other), lack)
    if not is_down(target):
        raise Refusal(f"{target} is not Seriously Injured. Use `/necromunda fight`.")
    if not adjacent(who, target):
        raise _out_of_reach(target)
    table.title(f"{who} finishes {target} off")
    take_out(scene, table, target)


def _retreat_offers(scene: Scene, who: Fighter) -> list[Offer]:
    ends = {"Engine": "engine front", "Caboose": "caboose rear"}
    return [Offer(f"Towards the {name}", {"to": to}) for name, to in ends.items()]


@action(
    'Break off a fight: an Initiative check, then d6"',
    name="retreat",
    rule="activations",
    offers=offered_for(RETREAT, _retreat_offers),
    aim="to break off",
)
def retreat(scene: Scene, table: Table, who: Fighter, *, to: To = "", modifier: Modifier = 0) -> None:
    spend(scene, table, who, RETREAT)
    goal = find_goal(scene, who, to) if to else away_from_enemies(scene, who)
    table.title(f"{who} tries to retreat towards {goal.name}")
    if not table.aim(bool(initiative_check(scene, table, who, "Breaking off", {"modifier": modifier}))):
        table.say(f"{who} is still Engaged.")
        return
    disengage(scene, who)
    travel(scene, table, who, way_for(scene, who, goal), table.roll(D6, "Inches, on a d6", who), 0)
    report(scene, table, who, [])
