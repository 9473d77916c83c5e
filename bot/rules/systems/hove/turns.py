"""Activations: the train and every unit off it each get one a turn."""

from bot.rules.model.refusal import Refusal
from bot.rules.rulings import conditions
from bot.rules.runtime.system import Table
from bot.rules.systems.hove import stock
from bot.rules.systems.hove.state import Deed, Scene, Unit
from bot.rules.systems.hove.units import check_in_play
from bot.rules.text.wording import listed


def open_deeds(scene: Scene) -> set[Deed]:
    """What is left of the train's activation.

    Any number of units may board, or get off, as one loading. Gunners may fire before or after a move.
    """
    done = set(scene.state.deeds)
    if not done:
        return set(Deed)
    if done <= {Deed.MOVE, Deed.FIRE}:
        return {Deed.MOVE, Deed.FIRE} - done
    return done & {Deed.LOAD, Deed.UNLOAD}


def activate_train(scene: Scene, table: Table, deed: Deed) -> None:
    _check_begun(scene, table)
    deeds = scene.state.deeds
    if scene.state.wrecked:
        raise Refusal("The train is a wreck. The umpire can put a new one on the rails with `/hove build`.")
    if deed not in open_deeds(scene) and not table.out_of_turn:
        choices = "move and fire once each" if stock.armoured(scene) else "move once"
        raise Refusal(
            f"The train has already {listed(deeds)} this turn. An {stock.armour_text(stock.armoured(scene))} "
            f"train may {choices}, or load, or unload. Wait for the next turn."
        )
    if deed not in deeds:
        deeds.append(deed)


def train_is_up(scene: Scene) -> bool:
    left = open_deeds(scene)
    return not (scene.state.wrecked or scene.state.left_alone) and (
        Deed.MOVE in left or (Deed.FIRE in left and bool(stock.gunners(scene)))
    )


def activate_unit(scene: Scene, table: Table, unit: Unit) -> int:
    """Spend the activation of a unit on the ground, and give where it stands."""
    _check_begun(scene, table)
    check_in_play(unit)
    if unit.sheet.at is None:
        raise Refusal(f"{unit} is aboard, and passengers do not act. Get off first, with `/hove unload`.")
    spend_activation(scene, table, unit)
    return unit.sheet.at


def spend_activation(scene: Scene, table: Table, unit: Unit) -> None:
    _check_begun(scene, table)
    conditions.need_free(table.system, unit)
    if unit.sheet.activated and not table.out_of_turn:
        raise Refusal(f"{unit} has had its activation this turn. Wait for the next.")
    unit.sheet.activated = True


def refresh(scene: Scene) -> None:
    scene.state.deeds.clear()
    scene.state.left_alone = False
    for unit in scene.characters:
        unit.sheet.activated = False


def _check_begun(scene: Scene, table: Table) -> None:
    if not (scene.round or table.out_of_turn):
        raise Refusal("The first turn has not begun. The umpire starts it with `/gm next`.")
