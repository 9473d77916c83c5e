"""Who may join which gang, and where they wait for the battle."""

from bot.rules.model import limits
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.runtime.system import Table
from bot.rules.systems.necromunda import train
from bot.rules.systems.necromunda.gangs import check_room_in_cabin, gang_of, gangs, is_out, on_board
from bot.rules.systems.necromunda.harm import disengage
from bot.rules.systems.necromunda.notation import overloaded
from bot.rules.systems.necromunda.perks import BOOK
from bot.rules.systems.necromunda.sheet import Status
from bot.rules.systems.necromunda.state import CREW_SIZE, Fighter, Gang, Scene
from bot.rules.systems.necromunda.train import CABIN, LENGTH, MIDDLE, Place
from bot.rules.systems.necromunda.weapons import profiles_of
from bot.rules.text.names import same_name, tidy
from bot.rules.text.wording import listed
from bot.rules.train import objectives

_SUFFIX = "'s gang"


def crew_limit(scene: Scene, cars: int) -> int:
    return CREW_SIZE(scene) or cars + 2


def check_crews(scene: Scene, fighters: list[Fighter], cars: int) -> None:
    limit, sides = crew_limit(scene, cars), [who.side for who in fighters]
    if crowded := next((side for side in sides if sides.count(side) > limit), None):
        why = "by this train's option crew-size" if CREW_SIZE(scene) else f"({cars} carriages + 2)"
        raise Refusal(
            f"A crew is at most {limit} fighters {why}, and {crowded} would have more. "
            "Field fewer, use a longer train, or raise `/gm option crew-size`."
        )


def home(scene: Scene, gang: Gang) -> int:
    """A gang's deployment carriage. Until the choice is made, the first to join has the forward one."""
    forward, rearward = train.cars_with(scene.cars, train.DEPLOYMENT)
    first = scene.state.forward or next((known.name for known in gangs(scene)), gang.name)
    return forward if gang.name == first else rearward


def line_up(scene: Scene) -> None:
    """Stand everyone who has no place of their own on their gang's carriage. In battle, that is final."""
    for who in scene.characters:
        if not who.sheet.placed:
            train.put(who, train.middle(scene, home(scene, gang_of(scene, who))))
            who.sheet.placed = scene.round > 0


def check_open(scene: Scene, table: Table) -> None:
    if scene.round and not table.caller.gm:
        raise Refusal("The battle has begun, so the crews are fixed. Only the GM can change them now.")


def joined(scene: Scene, table: Table, who: Fighter) -> None:
    check_open(scene, table)
    if not who.side:
        who.side = _default_gang(scene, table, who)
        table.note(f"{who} fights for {who.side}.")
    who.sheet.ready = scene.round > 0
    _issue_weapons(scene, who)
    _lead_the_party(scene, who)
    _muster(scene, table, who)


def changed(scene: Scene, table: Table, who: Fighter) -> None:
    if who.zone is Zone.INSIDE and on_board(who) and not who.hidden:
        check_room_in_cabin(scene, who)
    _issue_weapons(scene, who)
    if old := _renaming(scene, table, who):
        rename(scene, old, who.side)
        table.say(f"{old} are now called {who.side}.")
    if who.sheet.mustered != who.side:
        check_open(scene, table)
        if any(foe.side == who.side for foe in scene.characters if foe.id in who.sheet.engaged_with):
            disengage(scene, who)
        _muster(scene, table, who)
    else:
        _check_two_gangs(scene.seen(), who)
        line_up(scene)


def _issue_weapons(scene: Scene, who: Fighter) -> None:
    """Put on the card any weapons of the scenario's own that the fighter was given."""
    for perk in BOOK.named(who.perks, scene).of_kind("weapon"):
        if all(weapon.name != perk.name for weapon in who.sheet.weapons):
            who.sheet.weapons += profiles_of(perk, scene)
    if overloaded(who.sheet.weapons):
        raise Refusal(f"{who} would carry too many weapons. Take one away.")


def _renaming(scene: Scene, table: Table, who: Fighter) -> str:
    """The gang that is being renamed, if `who` has been given a side that no gang has.

    Only the GM's own fighter, while there is room for a second gang, goes off to found one.
    """
    if any(gang.name == who.side for gang in scene.state.gangs) or who.hidden:
        return ""
    others = [other for other in scene.seen() if other is not who]
    if (
        who.owner is None
        and len({other.side for other in others}) < 2
        and any(other.side == who.sheet.mustered for other in others)
    ):
        return ""
    mates = (other.side for other in others if who.owner and other.owner == who.owner)
    old = who.sheet.mustered or next(mates, "")
    speaker = next((other.owner for other in scene.seen() if other is who or other.side == old), None)
    return old if table.caller.gm or speaker == table.caller.user else ""


def rename(scene: Scene, old: str, new: str) -> None:
    """Give a whole gang a new name. It keeps its score, its cards and its turn."""
    state = scene.state
    for who in scene.characters:
        if old in (who.side, who.sheet.mustered):
            who.side, who.sheet.mustered = new, who.sheet.mustered and new
    if old != new:
        # Only a gang that is wholly hidden can have the name already. Its fighters join this one.
        state.gangs = [gang for gang in state.gangs if gang.name != new]
    for gang in state.gangs:
        gang.name = new if gang.name == old else gang.name
    held = (state.first_choice, state.forward, state.priority, state.turn)
    renamed = [new if one == old else one for one in held]
    state.first_choice, state.forward, state.priority, state.turn = renamed
    objectives.rename(scene, old, new)


def _lead_the_party(scene: Scene, who: Fighter) -> None:
    """The first crew that a player brings takes over the players' objectives, whatever its name."""
    party = scene.players.side if scene.players else ""
    sides = [other.side for other in scene.characters]
    if party and who.owner and party not in sides and sides.count(who.side) == 1:
        objectives.rename(scene, party, who.side)


def _default_gang(scene: Scene, table: Table, who: Fighter) -> str:
    caller = table.caller
    for other in scene.seen():
        if other.side and other.owner == who.owner:
            return other.side
    founder = who.name if who.owner not in (None, caller.user) and not who.hidden else tidy(caller.name)
    name = (founder or "The GM")[: limits.NAME_LENGTH - len(_SUFFIX)].rstrip() + _SUFFIX
    return next((gang.name for gang in scene.state.gangs if same_name(gang.name, name)), name)


def _muster(scene: Scene, table: Table, who: Fighter) -> None:
    known = scene.seen(table.caller.gm)
    if not (table.caller.gm or (scene.players and scene.players.side == who.side)):
        _check_own_gang(known, who)
    _check_two_gangs(known, who)
    check_crews(scene, [other for other in known if other.side == who.side], len(scene.cars))
    who.sheet.mustered = who.side
    if all(gang.name != who.side for gang in scene.state.gangs):
        scene.state.gangs.append(Gang(who.side))
    _forget_empty_gangs(scene)
    line_up(scene)


def _check_own_gang(known: list[Fighter], who: Fighter) -> None:
    first = next((other for other in known if other.side == who.side and other is not who), who)
    if first.owner != who.owner:
        whose = "the GM's" if first.owner is None else "another player's"
        raise Refusal(f"{who.side} is {whose} gang. Give yours a name of its own with `side`.")
    for other in known:
        if other.side != who.side and other.owner == who.owner:
            raise Refusal(f"You already play {other.side}, and a player fields one gang. Leave out `side`.")


def _check_two_gangs(known: list[Fighter], who: Fighter) -> None:
    others = list(dict.fromkeys(other.side for other in known if other.side != who.side))
    if len(others) > 1:
        raise Refusal(f"This is a fight between two gangs, {listed(others)}. Set `side` to one of them.")


def left(scene: Scene, who: Fighter) -> None:
    disengage(scene, who)
    if scene.round and is_out(who) and not who.hidden:
        gang_of(scene, who).struck_off += 1
    if scene.state.activation and scene.state.activation.who == who.id:
        scene.state.activation = None
    _forget_empty_gangs(scene)
    line_up(scene)


def _forget_empty_gangs(scene: Scene) -> None:
    state, sides = scene.state, {who.side for who in scene.characters}
    if all(gang.name in sides for gang in state.gangs):
        return
    state.gangs = [gang for gang in state.gangs if gang.name in sides]
    state.priority, state.turn = (name if name in sides else "" for name in (state.priority, state.turn))
    state.first_choice = ""
    reopen_deployment(scene)


def reopen_deployment(scene: Scene) -> None:
    scene.state.forward = ""
    for gang in scene.state.gangs:
        gang.deployed = False


def settle(scene: Scene, who: Fighter, inch: int | None) -> None:
    """Finish placing a fighter whose car and zone are set: at the middle, unless `inch` says otherwise."""
    if inch is not None and inch > LENGTH:
        raise Refusal(f'A carriage is {LENGTH}" long, so `at` runs from 0, its front, to {LENGTH}.')
    place = Place(who.car, who.zone, MIDDLE if inch is None else inch)
    if who.zone is Zone.INSIDE:
        check_room_in_cabin(scene, who)
        place = CABIN
    disengage(scene, who)
    train.put(who, place)
    who.sheet.placed = True
    if who.sheet.status is Status.FLED and who.zone is not Zone.GONE:
        who.sheet.status = Status.ACTIVE


def refit(scene: Scene) -> None:
    """Bring everything into line with a new or edited train."""
    train.check_layout(scene.cars)
    check_crews(scene, scene.characters, len(scene.cars))
    state, mounted = scene.state, {cannon.key for cannon in train.cannons(scene)}
    state.jammed = [key for key in state.jammed if key in mounted]
    state.taken = {car.id: state.taken[car.id] for car in scene.cars if car.id in state.taken}
    for thing in scene.things:
        car = min(thing.car, len(scene.cars))
        if thing.zone.aboard and thing.zone not in train.KINDS[scene.car(car).kind].zones:
            thing.zone = train.top(scene, car)
    if not scene.round:
        reopen_deployment(scene)
    line_up(scene)
