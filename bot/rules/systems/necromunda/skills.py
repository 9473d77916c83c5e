"""The actions that only a skill or a rank allows: Hurl, Hip Shooting and group activations."""

import re
from collections.abc import Iterator
from typing import Annotated

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.runtime.actions import Help, Modifier, Offer, Rank, action
from bot.rules.runtime.system import Table
from bot.rules.systems.necromunda import falls, perks, ranks
from bot.rules.systems.necromunda.checks import D3, initiative_check
from bot.rules.systems.necromunda.gangs import check_enemy, enemies, friends, is_down, on_board
from bot.rules.systems.necromunda.harm import disengage, pin, take_hits
from bot.rules.systems.necromunda.movement import To, movement_of, report, set_out, travel
from bot.rules.systems.necromunda.sheet import Status
from bot.rules.systems.necromunda.shooting import (
    UNWIELDY_SHOT,
    Target,
    WeaponName,
    deed_of,
    loaded,
    loose_off,
    take_aim,
)
from bot.rules.systems.necromunda.state import Fighter, Scene, loose
from bot.rules.systems.necromunda.train import adjacent, level_of, place_of
from bot.rules.systems.necromunda.turns import Cost, Deed, activate, check_on_board, ready, spend
from bot.rules.systems.necromunda.ways import destinations, find_goal, inches, is_prize
from bot.rules.text.names import choose
from bot.rules.text.wording import counted, listed

HURL = Deed("Hurl", Cost.BASIC, (Status.ACTIVE, Status.ENGAGED))
HIP_SHOT = Deed("Hip Shooting", Cost.DOUBLE)

HURL_STRENGTH = 3
GROUP_RANGE = 3


def _need(scene: Scene, who: Fighter, point: str, skill: str) -> None:
    if not perks.has(scene, who, point):
        raise Refusal(f"That takes the skill {skill}, which {who} does not have.")


def hurlable(scene: Scene, who: Fighter) -> list[Fighter]:
    return [
        foe
        for foe in enemies(scene, who)
        if foe.id in who.sheet.engaged_with or (is_down(foe) and adjacent(who, foe))
    ]


def _hurl_offers(scene: Scene, who: Fighter) -> Iterator[Offer]:
    for foe in hurlable(scene, who) if perks.has(scene, who, "hurl") else ():
        yield Offer(f"{foe}, off the train", {"target": foe, "off": True})
        yield Offer(f"{foe}, along it", {"target": foe})


@action(
    "Throw an Engaged or Seriously Injured enemy (the Hurl skill)",
    name="hurl",
    rule="fighting",
    offers=_hurl_offers,
    aim="to throw",
    command=False,
    rank=Rank.LIKELY,
)
def hurl(
    scene: Scene,
    table: Table,
    who: Fighter,
    *,
    target: Target = None,
    off: Annotated[bool, Help("Throw them off the train")] = False,
    modifier: Modifier = 0,
) -> None:
    _need(scene, who, "hurl", "Hurl")
    spend(scene, table, who, HURL)
    within = hurlable(scene, who)
    if not (target := target or next(iter(within), None)) or target not in within:
        raise Refusal(f'{who} can hurl only an enemy who is Engaged, or Seriously Injured within 1".')
    if off and (Zone.INSIDE in (who.zone, target.zone) or not target.zone.aboard):
        raise Refusal("Nobody can be hurled off the train from the Cabin, or from the ground.")
    table.title(f"{who} tries to hurl {target}{' off the train' if off else ''}")
    if not table.aim(not initiative_check(scene, table, target, f"{target}", {"modifier": -modifier})):
        table.say(f"{target} twists free.")
    elif off:
        falls.throw_off(scene, table, target)
    else:
        _fling(scene, table, who, target)


def _fling(scene: Scene, table: Table, who: Fighter, target: Fighter) -> None:
    """They stop at the first fighter in their way."""
    start, direction = place_of(target), falls.away_from(place_of(who), target)
    far = table.roll(D3, "Inches, on a D3", who)
    in_the_way = {
        gap: other
        for other in scene.seen()
        if on_board(other) and other.car == start.car and level_of(place_of(other)) is level_of(start)
        if 0 < (gap := (other.sheet.inch - start.inch) * direction) <= far
    }
    far = min(in_the_way, default=far)
    disengage(scene, target)
    falls.shove(scene, table, target, far * direction)
    for struck in filter(None, (target, in_the_way.get(far))):
        pin(scene, table, struck)
        take_hits(scene, table, struck, HURL_STRENGTH, by=who)


def _hip_shot_offers(scene: Scene, who: Fighter) -> Iterator[Offer]:
    if perks.has(scene, who, "hip shot"):
        foes = {foe.name for foe in enemies(scene, who)}
        for to in destinations(scene, who):
            if is_prize(to) or to in foes:
                yield Offer(f"Towards {to}", {"to": to}, odds=False)


@action(
    "Move twice as far, then shoot at -1 (the Hip Shooting skill, both actions)",
    name="hip-shot",
    label="Run and gun",
    rule="shooting",
    offers=_hip_shot_offers,
    aim="to hit",
    command=False,
)
def hip_shot(
    scene: Scene,
    table: Table,
    who: Fighter,
    *,
    to: To = "",
    target: Target = None,
    weapon: WeaponName = "",
    modifier: Modifier = 0,
) -> None:
    _need(scene, who, "hip shot", "Hip Shooting")
    spend(scene, table, who, HIP_SHOT)
    if all(deed_of(scene, gun) is UNWIELDY_SHOT for gun in loaded(who, weapon)):
        raise Refusal("An Unwieldy weapon cannot be fired from the hip.")
    if target:
        check_enemy(who, target)
    goal = find_goal(scene, who, to or (target.name if target else ""))
    legs = set_out(scene, who, goal)
    table.title(f"{who} runs towards {goal.name}, gun ready")
    travel(scene, table, who, legs, inches(legs) if loose(scene) else 2 * movement_of(scene, who), 0)
    report(scene, table, who, [])
    guns = [gun for gun in loaded(who, weapon) if deed_of(scene, gun) is not UNWIELDY_SHOT]
    bearing = [gun for gun in guns if (not gun.obstacle(scene, target) if target else gun.nearest(scene))]
    if who.sheet.status is Status.ACTIVE and bearing:
        gun, target = take_aim(scene, who, bearing, target)
        loose_off(scene, table, who, gun, target, {"Hip Shooting": -1, "modifier": modifier})
    else:
        table.aim(False)
        table.say("They have no shot from there.")


def group_size(scene: Scene, who: Fighter) -> int:
    """How many friends can be activated along with a fighter."""
    by_rank = ranks.group_of(who.sheet)
    return by_rank and by_rank + perks.has(scene, who, "group").total


def followers(scene: Scene, who: Fighter) -> list[Fighter]:
    waiting = {other.id for other in ready(scene, who.side)}
    return [friend for friend in friends(scene, who, GROUP_RANGE) if friend.id in waiting]


def _group_offers(scene: Scene, who: Fighter) -> Iterator[Offer]:
    near = followers(scene, who) if (most := group_size(scene, who)) else []
    if most > 1 and len(near) > 1:
        yield Offer(f"With {listed(near[:most])}")
    yield from (Offer(f"With {friend}", {"names": friend.name}) for friend in near)


@action(
    'Activate Ready friends within 3" along with a Leader or Champion',
    name="group",
    label="Group activation",
    rule="group-activation",
    odds=False,
    offers=_group_offers,
)
def group(
    scene: Scene,
    table: Table,
    who: Fighter,
    *,
    names: Annotated[str, Help("Whom to take, with commas between. By default, as many as can come")] = "",
) -> None:
    check_on_board(who)
    if not (most := group_size(scene, who)):
        raise Refusal(f"Only a Leader or a Champion starts a group activation, and {who} is neither.")
    if loose(scene) or who.hidden:
        raise Refusal(f"{who} acts outside the turn order, and needs no group.")
    if who.sheet.broken or is_down(who):
        raise Refusal(f"{who} is in no state to lead.")
    if scene.state.group or scene.state.activation:
        raise Refusal("A group is named before any of its fighters acts, and never by one of those named.")
    activate(scene, table, who)
    scene.state.activation = None
    near = {friend.name: friend for friend in followers(scene, who)}
    typed = [names] if names in near else [name for name in re.split("[,;]", names) if name.strip()]
    chosen = list(dict.fromkeys(choose(name, near, 'Ready friend within 3" called') for name in typed))
    if not (chosen := chosen or list(near)[:most]):
        raise Refusal(f'{who} has no Ready friend within {GROUP_RANGE}".')
    if len(chosen) > most:
        raise Refusal(f"{who} can take {counted(most, 'friend')} along, not {len(chosen)}.")
    scene.state.group = [who.id, *(near[name].id for name in chosen)]
    table.title(f"{who} leads {listed(chosen)} in a group activation")
    table.note("Each takes a whole activation, in any order, before the enemy's next.")
