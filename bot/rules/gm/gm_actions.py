"""What the GM does to a scene directly, outside any system's rules."""

from typing import Annotated

from bot.rules.gm.roster import At, Where, close_gap
from bot.rules.model import limits
from bot.rules.model.places import Spot
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Anyone, AnyScene
from bot.rules.runtime.actions import CarNumber, Help, step
from bot.rules.runtime.system import AnySystem, Table
from bot.rules.text.names import choose
from bot.rules.text.wording import quoted

Harm = Help("How much: wounds, hit points or figures, as the system counts", 1, 999)


class AlreadySo(Refusal):
    """There is nothing to do for this character. In a group they are passed over without a word."""


def _doing(scene: AnyScene, verb: str) -> str:
    """A scene that ends on a win has no GM, so it is its players who have agreed to this."""
    return f"{'An agreed ruling' if scene.ends_on_win else 'The GM'} {verb}"


def change_speed(system: AnySystem, scene: AnyScene, speed: int) -> None:
    if speed not in system.speeds:
        raise Refusal(f"In {system.title}, speed runs from {system.speeds[0]} to {system.speeds[-1]}.")
    system.set_speed(scene, speed)


def change_option(system: AnySystem, scene: AnyScene, name: str, value: str) -> None:
    option, text = system.options[name], " ".join(value.casefold().split())
    if len(text) > limits.NAME_LENGTH:
        raise Refusal(f"{quoted(text)} is too long for {name}. Try {option.values[0]}.")
    option.parse(text)
    scene.options[name] = text
    system.option_changed(scene, option)


@step("Set the train's speed", name="gm speed")
def speed(scene: AnyScene, table: Table, *, to: Annotated[int, Help("In the system's own unit")]) -> None:
    change_speed(table.system, scene, to)
    table.say(f"The train is now at {table.system.speed_text(scene, scene.speed)}.")


@step("Change one of this train's settings", name="gm option")
def option(
    scene: AnyScene,
    table: Table,
    *,
    name: Annotated[str, Help("The setting")],
    value: Annotated[str, Help("Its new value")],
) -> None:
    name = choose(name, table.system.options, "option")
    change_option(table.system, scene, name, value)
    table.say(f"Option {name} is now {scene.options[name]}.")


@step("Put anyone anywhere that exists", name="gm place")
def place(
    scene: AnyScene, table: Table, who: Anyone, *, car: CarNumber = None, zone: Where = None, at: At = None
) -> None:
    if (spot := Spot(car, zone, at)) == Spot():
        raise Refusal("Say where: give a car, a zone or both.")
    table.system.place(scene, who, spot)
    table.say(f"{who} is now {table.system.where(scene, who)}.")


@step("Harm a character or a group", name="gm hurt")
def hurt(scene: AnyScene, table: Table, who: Anyone, *, amount: Annotated[int, Harm] = 1) -> None:
    table.title(f"{_doing(scene, 'hurts')} {who} ({table.system.harm_unit}: {amount})")
    table.system.hurt(scene, table, who, amount)


@step("Heal a character or a group, wholly unless you say how much", name="gm heal")
def heal(scene: AnyScene, table: Table, who: Anyone, *, amount: Annotated[int | None, Harm] = None) -> None:
    table.title(f"{_doing(scene, 'heals')} {who} ({table.system.harm_unit}: {amount or 'all'})")
    table.system.heal(scene, table, who, amount)


@step("Bring a hidden character or group into the open", name="gm reveal")
def reveal(scene: AnyScene, table: Table, who: Anyone) -> None:
    if not who.hidden:
        raise AlreadySo(f"{who} is not hidden.")
    who.hidden = False
    close_gap(scene, table, who)
    table.system.changed(scene, table, who)
    table.queue(appear, who)


@step("Hide a character or a group from the players", name="gm hide")
def hide(scene: AnyScene, table: Table, who: Anyone) -> None:
    if who.hidden:
        raise AlreadySo(f"{who} is already hidden.")
    table.say(f"{who} slips out of sight.")
    who.hidden = True
    with table.about(who):
        table.system.changed(scene, table, who)


@step("Show someone who was hidden", name="gm appear")
def appear(scene: AnyScene, table: Table, who: Anyone) -> None:
    """A step of its own, because all that `reveal` says is still secret."""
    table.title(f"{who} appears {table.system.where(scene, who)}")


@step("End a duel against one player", name="duel forfeit")
def forfeit(
    scene: AnyScene,
    table: Table,
    *,
    user: Annotated[int, Help("The loser's seat")],
    result: Annotated[str, Help("How the game ended")],
) -> None:
    if scene.result:
        raise Refusal(f"The game is already over. {scene.result}")
    scene.result = result
    table.title(result)
    table.system.forfeit(scene, table, user)


STEPS = (speed, option, place, hurt, heal, reveal, hide, appear, forfeit)
