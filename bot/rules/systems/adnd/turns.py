"""What every declaration shares: who may make one, whom it reaches, and how it is put down."""

from collections import Counter
from collections.abc import Callable

from msgspec.structs import replace

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.rulings import conditions
from bot.rules.runtime.actions import Call
from bot.rules.runtime.catalogue import actions_by_name
from bot.rules.runtime.system import Table
from bot.rules.systems.adnd import cover, ways
from bot.rules.systems.adnd.conditions import RETREATING, can_act, hindrance
from bot.rules.systems.adnd.harm import spoil_spell
from bot.rules.systems.adnd.plans import DEED_LENGTH, Aid, Aimed, Attempt, Cast, Deed, Melee, Plan, Spent
from bot.rules.systems.adnd.state import Hero, Scene
from bot.rules.train import sides
from bot.rules.train.presence import in_the_fight, need_in_the_fight
from bot.rules.train.ways import Place, place_of


def check_able(who: Hero) -> None:
    need_in_the_fight(who, state="dead" if who.sheet.dead else "unconscious")
    if condition := hindrance(who):
        raise Refusal(f"{who} is {condition}, and cannot act. The GM can end that with `/scene effect`.")


def check_ready(scene: Scene, table: Table, who: Hero) -> None:
    """Refuse someone who cannot declare now."""
    check_able(who)
    if (progress := scene.state.progress) and not table.out_of_turn:
        raise Refusal(
            f"The round has stopped on segment {progress.segment} for the GM's ruling. Declare after it."
        )


def has_declared(scene: Scene, who: Hero) -> bool:
    """Whether their declaration is whole. Half a move alone still leaves room for a deed."""
    plan = who.sheet.plan
    return bool(plan and (plan.deed or not plan.move or _feet_left(scene, who) < 0))


def undeclared(scene: Scene) -> list[Hero]:
    """Everyone, hidden or not, whom this round's timeline still waits for."""
    if not scene.round or scene.state.resolved or scene.state.progress:
        return []
    return [who for who in scene.characters if can_act(who) and not has_declared(scene, who)]


def with_the_players(scene: Scene, who: Hero) -> bool:
    named = scene.players is not None and scene.players.side == who.side
    return named or any(one.owner is not None for one in (who, *sides.friends(who, scene.seen())))


def put_off(scene: Scene, table: Table, who: Hero, what: str, call: Call) -> None:
    """Declare a call as their deed, to be played on their side's initiative."""
    plan = with_deed(scene, who, Attempt(what[:DEED_LENGTH], call))
    _put_down(scene, table, who, plan, f"{who} declares", f": {what}", "It comes on their side's initiative.")
    table.foresee(lambda: actions_by_name(table.system)[call.name].perform(scene, table, call))


def shows_working(table: Table) -> bool:
    """Whether anyone will read the numbers behind a declaration."""
    return not (table.caller.bot or table.tally_only)


def declare(scene: Scene, table: Table, who: Hero, plan: Plan, intent: str, working: str = "") -> None:
    _put_down(scene, table, who, plan, f"{who} will {intent}", "", working)


def _put_down(scene: Scene, table: Table, who: Hero, plan: Plan, start: str, end: str, working: str) -> None:
    """A group's declarations take one line each, and so do the bot's, without their working."""
    if plan == who.sheet.plan and not table.out_of_turn:
        raise Refusal(f"{who} has already declared that. It is played when the GM resolves the round.")
    replaced = who.sheet.deed not in (None, Spent(), plan.deed)
    if isinstance(cast := who.sheet.deed, Cast) and cast.segment:
        spoil_spell(table, who, "breaking off")
    who.sheet.plan = plan
    later = " next round" if scene.round and scene.state.resolved else ""
    headline = f"{start}{later}{' instead' if replaced else ''}{end}"
    if table.caller.bot:
        table.say(f"{headline}.")
    elif who.group:
        table.say(f"{headline}. {working}".strip())
    else:
        table.title(headline)
        if working:
            table.note(working)


def with_deed(scene: Scene, who: Hero, deed: Deed) -> Plan:
    """Ruling: as with melee, any other deed leaves time for half a move."""
    if _feet_left(scene, who) < 0:
        raise Refusal(
            f"{who} is moving more than half their move ({who.sheet.feet // 2} feet), which takes the "
            "whole round. Declare a shorter move, or start again with `/adnd wait`."
        )
    return Plan(who.sheet.declared_move, deed)


def heading_for(scene: Scene, who: Hero) -> Place:
    """Where their declared move ends, or else where they are."""
    move = who.sheet.declared_move
    return (move and ways.destination(scene, move)) or place_of(who)


def after_moving(scene: Scene, who: Hero) -> Hero:
    """A stand-in at the end of their declared move, to measure range and cover from."""
    end = heading_for(scene, who)
    return replace(who, car=end.car, zone=end.zone)


def within_reach(scene: Scene, who: Hero, target: Hero) -> bool:
    """Whether half a move gets them to the target, or to where the target has declared for."""
    places = {place_of(target), heading_for(scene, target)}
    if isinstance(deed := target.sheet.deed, Melee | Aid):
        quarry = scene.character(deed.target)
        if quarry and not quarry.hidden and quarry.zone is not Zone.GONE:
            places.add(place_of(quarry))
    return any(can_walk_to(scene, who, place) for place in places)


def can_walk_to(scene: Scene, who: Hero, place: Place) -> bool:
    """Whether what is left of half a move, after any declared move, gets them there without a roll."""
    feet = 0 if conditions.has(who, RETREATING) else max(0, _feet_left(scene, who))
    return ways.can_walk(scene, heading_for(scene, who), place, feet)


def check_reach(scene: Scene, table: Table, who: Hero, target: Hero) -> None:
    if within_reach(scene, who, target):
        return
    if conditions.has(who, RETREATING):
        raise Refusal(f"{who} is retreating, and will not close in this round. They can still shoot.")
    half, there = who.sheet.feet // 2, place_of(target)
    problem = f"{target} is {table.system.where(scene, target)}"
    if (feet := ways.distance(place_of(who), there)) > half:
        raise Refusal(
            f"{problem}, {feet} feet away, and half of {who}'s move is {half} feet. "
            "Get nearer with `/adnd move`, or use `/adnd shoot`."
        )
    if door := next((leg.door for leg in ways.route(scene, place_of(who), there) if leg.door), ""):
        raise Refusal(f"{problem}, and {door} is locked. Try `/do open`.")
    raise Refusal(f"{problem}, and {who} cannot simply walk there. Declare `/adnd move` first.")


def check_target(who: Hero, target: Hero) -> None:
    if target is who:
        raise Refusal(f"{who} needs a target other than themselves.")
    if target.zone is Zone.GONE:
        raise Refusal(f"{target} has been left behind. Choose another target.")


def within_sight(scene: Scene, who: Hero, target: Hero) -> bool:
    """Whether the end of their move has a view of the target, or of where the target has declared for."""
    start = heading_for(scene, who)
    return cover.can_see(scene, start, target) or cover.can_see(scene, start, heading_for(scene, target))


def check_sight(scene: Scene, table: Table, who: Hero, target: Hero) -> None:
    if not within_sight(scene, who, target):
        raise Refusal(
            f"{who} cannot see {target}, who is {table.system.where(scene, target)}. "
            "Declare a move first, or name a `cover` to shoot all the same."
        )


def nearest(who: Hero, candidates: list[Hero]) -> list[Hero]:
    return sorted(candidates, key=lambda other: _distance(who, other))


def foes(who: Hero, among: list[Hero]) -> list[Hero]:
    return nearest(who, [foe for foe in sides.foes(who, among) if in_the_fight(foe)])


def foes_in_sight(scene: Scene, who: Hero) -> list[Hero]:
    """From where their declared move ends."""
    start = heading_for(scene, who)
    return [foe for foe in foes(who, scene.seen()) if cover.can_see(scene, start, foe)]


def likeliest(
    scene: Scene, who: Hero, candidates: list[Hero], reachable: Callable[[Hero], bool] = lambda other: True
) -> Hero:
    """The nearest, and among those the least spoken for, so that a group spreads itself out."""
    deeds = (other.sheet.deed for other in scene.seen(who.hidden) if other is not who)
    taken = Counter(deed.target for deed in deeds if isinstance(deed, Aimed))
    return min(candidates, key=lambda other: (not reachable(other), _distance(who, other), taken[other.id]))


def _distance(who: Hero, other: Hero) -> tuple[int, bool]:
    return abs(other.car - who.car), other.zone is not who.zone


def _feet_left(scene: Scene, who: Hero) -> int:
    """Of half their move, after the move that they have declared."""
    moved = ways.distance(place_of(who), heading_for(scene, who)) if who.sheet.declared_move else 0
    return who.sheet.feet // 2 - moved
