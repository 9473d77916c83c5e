"""Which units are in play, whose side they are on, and their losses."""

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.rulings import conditions
from bot.rules.runtime.system import Table
from bot.rules.systems.hove.state import VICTORY, Scene, Unit
from bot.rules.text.names import same_name
from bot.rules.text.wording import counted
from bot.rules.train import endings, objectives
from bot.rules.train.presence import in_the_fight

HELPLESS = ("pinned", "routed", "asleep", "stunned")


def can_act(unit: Unit) -> bool:
    return in_play(unit) and not conditions.has(unit, *HELPLESS)


def handicap(table: Table, unit: Unit) -> int:
    """What a unit's conditions add to the roll that it is about to make. This names them."""
    modifiers = conditions.modifiers(unit)
    if modifiers:
        table.note(f"{unit}: {', '.join(f'{amount:+d} {name}' for name, amount in modifiers.items())}")
    return sum(modifiers.values())


def in_play(unit: Unit) -> bool:
    return in_the_fight(unit)


def check_in_play(unit: Unit) -> None:
    if not unit.sheet.figures:
        raise Refusal(f"{unit} has no figures left. Choose another unit.")
    if not in_play(unit):
        gone = "has left the table" if unit.zone is Zone.GONE else "has surrendered"
        raise Refusal(f"{unit} {gone}. Choose another unit.")


def passengers(scene: Scene) -> list[Unit]:
    """Hidden units take no room and join no fight, since either would give them away."""
    return [unit for unit in scene.seen() if unit.zone.aboard and in_play(unit)]


def on_ground(scene: Scene) -> list[Unit]:
    return [unit for unit in scene.seen() if unit.zone is Zone.GROUND and in_play(unit)]


def allied(one: str, other: str) -> bool:
    """Whether two sides are the same. A unit with no side is nobody's friend and nobody's enemy."""
    return bool(one) and same_name(one, other)


def loyal(scene: Scene, unit: Unit) -> bool:
    return allied(unit.side, scene.state.holder)


def hostile(scene: Scene, unit: Unit) -> bool:
    return bool(unit.side and scene.state.holder) and not loyal(scene, unit)


def strangers_aboard(scene: Scene, unit: Unit) -> list[Unit]:
    """Other players' passengers with no side, who would lose the train if this unit boarded it."""
    if scene.state.holder or not unit.side:
        return []
    return [other for other in passengers(scene) if other.owner != unit.owner]


def enlist(scene: Scene, unit: Unit) -> None:
    """The first side aboard holds the train, and a passenger with no side joins it."""
    if unit.zone.aboard and not unit.hidden:
        scene.state.holder = scene.state.holder or unit.side
        unit.side = unit.side or scene.state.holder


def runs_the_train(scene: Scene, unit: Unit) -> bool:
    """The holder's units do. Until a side holds it, those aboard do, and an empty train is anyone's."""
    if not can_act(unit):
        return False
    return loyal(scene, unit) if scene.state.holder else unit.zone.aboard or not passengers(scene)


def offered_the_train(scene: Scene, unit: Unit | None) -> bool:
    """Whether a unit's menu lists what the train can do. A raider's does not, even for the umpire."""
    return not (unit and hostile(scene, unit))


def driver(scene: Scene, table: Table) -> Unit | None:
    """The unit whose player is running the train, or None for the umpire. Anyone else is refused."""
    if table.caller.gm:
        return None
    holder, aboard = scene.state.holder, passengers(scene)
    for unit in scene.seen():
        if unit.owner == table.caller.user and runs_the_train(scene, unit):
            return unit
    if aboard and not holder:
        raise Refusal(f"The train is held by {aboard[0]}. You need a unit in play aboard to run it.")
    if holder:
        raise Refusal(f"The train is held by {holder}. Only its units in play and the umpire can run it.")
    raise Refusal("You need a unit in play to run the train. Tap Join on the board, or use `/character add`.")


def lose(table: Table, unit: Unit, figures: int) -> None:
    lost = min(figures, unit.sheet.figures)
    unit.sheet.figures -= lost
    with table.about(unit):
        if not lost:
            table.say(f"{unit} loses nobody.")
            return
        table.outcome(unit, f"loses {counted(lost, 'figure')}")
        if unit.sheet.figures:
            table.say(f"{unit} loses {counted(lost, 'figure')}: {unit.sheet.figures} left.")
        else:
            table.outcome(unit, "is wiped out")
            table.say(f"{unit} loses {counted(lost, 'figure')} and is wiped out.")


def rally(table: Table, unit: Unit, figures: int | None) -> None:
    sheet = unit.sheet
    sheet.figures = min(sheet.strength, sheet.figures + (figures or sheet.strength))
    table.say(f"{unit} has {sheet.figures} of {counted(sheet.strength, 'figure')}.")


def end_run(scene: Scene, table: Table, news: str) -> None:
    """Tell how the run ended. With `victory: run` that ends the game. The holder wins, but for a wreck."""
    table.say(news)
    if VICTORY(scene) != "run":
        return
    scene.result, winner = news, scene.state.holder
    if scene.state.wrecked:
        others = {unit.side for unit in scene.seen() if in_play(unit) and hostile(scene, unit)}
        winner = others.pop() if len(others) == 1 else ""
    for objective in scene.objectives:
        objective.done = objectives.status(table.system, scene, objective) is objectives.Status.MET
    if not scene.ending:
        endings.record(table.system, scene, winner, news)
