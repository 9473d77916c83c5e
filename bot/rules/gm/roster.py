"""Adding, editing and removing characters."""

from collections.abc import Mapping
from difflib import get_close_matches
from itertools import count as count_from
from typing import Annotated, TypeVar

import msgspec

from bot.rules.model import limits
from bot.rules.model.places import Spot
from bot.rules.model.recruits import Recruit
from bot.rules.model.refusal import Refusal, unknown
from bot.rules.model.rulings import SheetMove
from bot.rules.model.scene import Anyone, AnyScene, Character, Zone
from bot.rules.perks import playing, reference
from bot.rules.reports.sheet_edits import SheetReading, differences
from bot.rules.rulings import conditions, moves
from bot.rules.runtime.actions import CarNumber, Help, Right, step
from bot.rules.runtime.system import AnySystem, Table
from bot.rules.text.names import clean_name, fold, same_name
from bot.rules.text.wording import counted, listed, quoted
from bot.rules.train import loose_ends, objectives, validation

_T = TypeVar("_T")

Side = Annotated[str | None, Help("Their side or gang")]
Where = Annotated[Zone | None, Help("Where at that car")]
At = Annotated[int | None, Help("A distance along the line, where the system measures one", 0, 100_000)]
Owner = Annotated[int | None, Help("The player's seat, or 0 for the GM")]


def read_sheet(system: AnySystem, text: str) -> object:
    """A ready-made's sheet by its name, with any changes after a comma, or else typed stats.

    Moves are checked and left out: they are kept beside the system's sheet, by `read_moves`.
    """
    if len(text) > limits.SHEET_LENGTH:
        raise Refusal(f"That sheet is too long: the limit is {limits.SHEET_LENGTH:,} characters.")
    text, _ = moves.split(system, text)
    name, _, changes = text.partition(",")
    if (typed := _by_title(system.ready_mades, name)) is not None:
        sheet = system.parse_sheet(moves.split(system, typed)[0])
        return system.edit_sheet(sheet, changes) if changes.strip() else sheet
    try:
        return system.parse_sheet(text if text.strip() else system.default_sheet)
    except Refusal:
        if near := get_close_matches(name.strip().title(), system.ready_mades, cutoff=0.8):
            raise unknown("ready-made", name, near) from None
        raise


def read_moves(system: AnySystem, text: str) -> list[SheetMove]:
    """The moves of a typed sheet, after those of the ready-made that it names."""
    rest, own = moves.split(system, text)
    ready_made = _by_title(system.ready_mades, rest.partition(",")[0]) or ""
    return moves.merged(moves.split(system, ready_made)[1], own)


def _by_title(titled: Mapping[str, _T], typed: str) -> _T | None:
    wanted = fold(typed)
    return next((one for title, one in titled.items() if fold(title) == wanted), None)


@step("Add a character, a numbered group or a ready-made crew", name="character add", right=Right.JOIN)
def add(
    scene: AnyScene,
    table: Table,
    *,
    name: Annotated[str, Help("Their name")],
    sheet: Annotated[str, Help("A ready-made's name, or typed stats")] = "",
    count: Annotated[int, Help("How many", 1, limits.CHARACTERS)] = 1,
    side: Side = None,
    car: CarNumber = None,
    zone: Where = None,
    at: At = None,
    hidden: Annotated[bool, Help("Known to the GM alone")] = False,
    owner: Owner = None,
) -> None:
    system, name, spot = table.system, clean_name(name), Spot(car, zone, at)
    if hidden and not table.caller.gm:
        raise Refusal("Only the GM can hide a character.")
    group = ""
    if not sheet.strip() and fold(name) in map(fold, (*system.ready_mades, *system.crews)):
        sheet = name
    if crew := _by_title(system.crews, sheet):
        if count > 1:
            raise Refusal("A crew comes whole. Leave out count.")
        recruits = [Recruit(free_name(scene, one.name), one.sheet, side or name) for one in crew]
    elif count > 1:
        group = _claim_group(scene, table, name, owner or None)
        recruits = [
            Recruit(numbered, sheet, side or "") for numbered in _numbered(scene, group, count, hidden)
        ]
    else:
        recruits = [Recruit(name, sheet, side or "")]
    _enlist(scene, table, recruits, spot, owner or None, group, hidden)


@step("Add imported characters, all or none", name="character import", right=Right.JOIN)
def add_imported(
    scene: AnyScene,
    table: Table,
    *,
    recruits: Annotated[str, Help("As JSON", longest=limits.UPLOAD_BYTES)],
    owner: Owner = None,
    replacing: Annotated[bool, Help("In place of all the owner's characters")] = False,
) -> None:
    replaced = [who for who in scene.characters if who.owner == owner] if replacing and owner else []
    with loose_ends.watched(scene, table):
        for who in replaced:
            _take_out(scene, table, who)
        if seen := [who for who in replaced if not who.hidden]:
            table.note(f"In place of {listed(seen, most=12)}.")
        _enlist(scene, table, msgspec.json.decode(recruits, type=list[Recruit]), Spot(), owner or None)


def _enlist(
    scene: AnyScene,
    table: Table,
    recruits: list[Recruit],
    spot: Spot,
    owner: int | None,
    group: str = "",
    hidden: bool = False,
) -> None:
    system = table.system
    if len(scene.characters) + len(recruits) > limits.CHARACTERS:
        raise Refusal(f"A train holds at most {limits.CHARACTERS} characters. Remove some first.")
    newcomers: list[Anyone] = []
    for recruit in recruits:
        typed, perks = playing.split(scene, recruit.sheet)
        name, sheet = clean_name(recruit.name), read_sheet(system, typed)
        _claim(scene, table, name, numbered=bool(group) and not hidden)
        side = _side(scene, table, recruit.side, owner)
        car, zone = system.entrance(scene)
        who = Character(scene.new_id(), name, sheet, car, zone, side, group, owner=owner, hidden=hidden)
        who.moves, who.perks = read_moves(system, typed), perks
        if recruit.group:
            who.group = _claim_group(scene, table, clean_name(recruit.group, "group"), owner)
        scene.characters.append(who)
        with table.about(who):
            if spot != Spot():
                system.place(scene, who, spot)
            if not newcomers:
                names = listed((one.name for one in recruits), most=12)
                table.title(f"{names} {'joins' if len(recruits) == 1 else 'join'}{side and f' ({side})'}")
            system.joined(scene, table, who)
        newcomers.append(who)
    with table.about(first := newcomers[0]):
        if all(recruit.sheet == recruits[0].sheet for recruit in recruits):
            table.note(moves.sheet_text(system, first))
        if len({system.where(scene, who) for who in newcomers}) == 1:
            table.say(f"{f'{first} is' if len(newcomers) == 1 else 'They are'} {system.where(scene, first)}.")
        _warn_if_not_aboard(scene, table, first, spot)


def _warn_if_not_aboard(scene: AnyScene, table: Table, who: Anyone, spot: Spot) -> None:
    """Where newcomers start beside the line, a car alone only says which one they stand by."""
    by_the_scenario = scene.players and spot == Spot(scene.players.car, scene.players.zone)
    if spot.car and spot == Spot(spot.car) and not (who.zone.aboard or by_the_scenario):
        zones = [zone for zone in table.system.zones(scene, who.car) if zone.aboard]
        if zones:
            table.note(
                f"`car` alone does not put anyone aboard. To start on car {who.car}, also give `zone`: "
                f"{listed(zones, 'or')}. The GM can move them now with `/gm place`."
            )


def _side(scene: AnyScene, table: Table, typed: str, owner: int | None) -> str:
    """A side keeps its first spelling. A player's characters share one unless they say otherwise."""
    seen = scene.seen(table.caller.gm)
    if not typed.strip():
        usual = scene.players.side if scene.players and owner is not None else ""
        return next((who.side for who in seen if owner is not None and who.owner == owner), usual)
    side = clean_name(typed, "side")
    known = (*validation.sides_in(scene), *objectives.sides(scene))
    return next((spelling for spelling in known if same_name(spelling, side)), side)


def _claim_group(scene: AnyScene, table: Table, name: str, owner: int | None) -> str:
    """A group has one player and keeps its first spelling. A hidden one gives way, as a hidden name does."""
    for member in [who for who in scene.characters if same_name(who.group, name)]:
        if member.hidden and not table.caller.gm:
            member.group = f"Hidden {name}"[: limits.NAME_LENGTH]
            objectives.follow_name(scene, name, member.group)
        elif member.owner == owner:
            return member.group
        else:
            raise Refusal(f"Someone else has a group called {quoted(name)}. Choose another name.")
    return name


def _numbered(scene: AnyScene, name: str, count: int, hidden: bool = False) -> list[str]:
    """Reinforcements carry on a group's numbers. Those in sight skip none for the hidden."""
    taken = {who.name.casefold() for who in scene.seen(hidden)}
    free = (f"{name} {n}" for n in count_from(1) if f"{name} {n}".casefold() not in taken)
    return [next(free) for _ in range(count)]


def close_gap(scene: AnyScene, table: Table, who: Anyone) -> None:
    """Swap a newly seen group member's number for a lower hidden one, so that no number is missing."""

    def number(member: Anyone) -> int:
        tail = member.name.removeprefix(f"{who.group} ")
        return int(tail) if who.group and tail != member.name and tail.isdecimal() else 0

    lower = [other for other in scene.characters if other.hidden and 0 < number(other) < number(who)]
    if lower:
        other = min(lower, key=number)
        hunted = [(one, aim) for one in (who, other) for aim in objectives.aimed_at(scene, one.name)]
        who.name, other.name = other.name, who.name
        for one, objective in hunted:
            objective.target = one.name
        table.say(f"{who} and {other} swap numbers, so that the players see no gap.")


def free_name(scene: AnyScene, name: str, *, gm: bool = False) -> str:
    """The name itself if nobody in sight has it, and otherwise with a number."""
    taken = {who.name.casefold() for who in scene.seen(gm)}
    variants = (name if n == 1 else f"{name[: limits.NAME_LENGTH - 4].rstrip()} {n}" for n in count_from(1))
    return next(variant for variant in variants if variant.casefold() not in taken)


def _claim(
    scene: AnyScene, table: Table, name: str, claimant: Anyone | None = None, *, numbered: bool = False
) -> None:
    """Refuse a name that is taken. A hidden holder gives it up to a player, or to a number in sight."""
    for holder in scene.characters:
        if holder is not claimant and same_name(holder.name, name):
            if not holder.hidden or (table.caller.gm and not numbered):
                raise Refusal(f"There is already a character called {quoted(name)}. Choose another name.")
            holder.name = (
                _numbered(scene, holder.group, 1, hidden=True)[0]
                if numbered and holder.group
                else free_name(scene, name, gm=True)
            )
            objectives.follow(scene, holder, name)
            table.say(f"The name {name} was needed, so the hidden one is now {holder}.")


@step("Change a character's stats, name, side or player", name="character edit", right=Right.EDIT)
def edit(
    scene: AnyScene,
    table: Table,
    who: Anyone,
    *,
    sheet: Annotated[str | None, Help("The stats to change")] = None,
    name: Annotated[str | None, Help("A new name")] = None,
    side: Side = None,
    ask: Annotated[bool | None, Help("False takes every default without asking")] = None,
    owner: Owner = None,
) -> None:
    system = table.system
    if all(given is None for given in (sheet, name, side, ask, owner)):
        raise Refusal("Say what to change: sheet, name, side, ask or player.")
    editor = "agreement" if scene.ends_on_win else "the GM"
    if who.owner is not None and who.owner == table.caller.user:
        editor = "their player"
    table.title(f"{who} is edited by {editor}")
    if sheet is not None:
        _edit_sheet(scene, table, who, sheet)
    if name is not None:
        _claim(scene, table, clean_name(name), who)
        old, who.name = who.name, clean_name(name)
        objectives.follow(scene, who, old)
        table.say(f"They are now called {who}.")
    if side is not None:
        with loose_ends.watched(scene, table):
            who.side = _side(scene, table, clean_name(side, "side"), who.owner)
            table.say(f"Their side is now {who.side}.")
    if ask is not None:
        who.asks = ask
        table.say("They will be asked when there is a choice." if ask else "They will take every default.")
    if owner is not None:
        who.owner = owner or None
        table.say("They have a new player." if owner else "The GM plays them now.")
    system.changed(scene, table, who)


def _edit_sheet(scene: AnyScene, table: Table, who: Anyone, typed: str) -> None:
    system = table.system
    before = SheetReading.of(system, scene, who)
    stats, who.perks = playing.split(scene, moves.edit(system, who, typed), who.perks)
    if stats or not typed:
        who.sheet = system.edit_sheet(who.sheet, stats)
    was, now = differences(before, SheetReading.of(system, scene, who))
    if was:
        table.note(f"Was: {', '.join(was)}")
    if now:
        table.say(f"Now: {', '.join(now)}")
    else:
        table.say("Now: taken off." if was else "The sheet is as it was.")


@step("Take a character or a group out of the scene", name="character remove", right=Right.REMOVE)
def remove(scene: AnyScene, table: Table, who: Anyone) -> None:
    with loose_ends.watched(scene, table):
        _take_out(scene, table, who)
        table.say(f"{who} leaves the scene.")


def _take_out(scene: AnyScene, table: Table, who: Anyone) -> None:
    table.system.leaving(scene, table, who)
    scene.characters.remove(who)
    table.system.left(scene, who)


def describe(system: AnySystem, scene: AnyScene, who: Anyone) -> list[str]:
    """The lines of `/character show`, under the name."""
    members = sum(other.group == who.group for other in scene.seen(who.hidden))
    facts = [
        system.where(scene, who),
        system.health(scene, who).text,
        *conditions.shown(system, scene, who),
        who.side and f"side: {who.side}",
        who.group and f"in a group of {counted(members, 'member')}",
        "hidden" if who.hidden else "",
        "" if who.asks else "never asked",
        "played by the bot" if who.auto else "",
        who.order and f"order: {who.order}",
    ]
    details = [*system.details(scene, who), *reference.shown(system, scene, who)]
    return [" · ".join(filter(None, facts)), moves.sheet_text(system, who), *details]


STEPS = (add, add_imported, edit, remove)
