"""Playing an effect on one character."""

from collections.abc import Callable
from typing import assert_never

from bot.rules.model.places import Spot
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Anyone, AnyScene
from bot.rules.rulings import conditions, language
from bot.rules.rulings.language import Damage, Effect, Gain, Half, Heal, Lose, Own, Part, Relocate, ThrownOff
from bot.rules.runtime.hooks.referee import Harm
from bot.rules.runtime.system import AnySystem, Table


def inflict(scene: AnyScene, table: Table, who: Anyone, effect: str, by: Anyone | None = None) -> None:
    """Play an effect as it was typed."""
    play(scene, table, who, language.parse(table.system, effect), by=by)


def play(
    scene: AnyScene,
    table: Table,
    who: Anyone,
    effect: Effect,
    *,
    halved: Effect = (),
    by: Anyone | None = None,
) -> None:
    """`halved` is the effect whose damage a `half` repeats. A part that cannot be played is passed over."""
    for part in effect:
        if isinstance(part, Half):
            for harm in language.harmful(halved):
                _play_part(scene, table, who, harm, by, half=True)
        else:
            _play_part(scene, table, who, part, by)


def check_fits(system: AnySystem, scene: AnyScene, effect: Effect) -> None:
    """Refuse an effect that sends people to a place that this train does not have."""
    for part in effect:
        if isinstance(part, Relocate) and part.car:
            zones = system.zones(scene, part.car)
            if part.zone and part.zone not in zones:
                raise Refusal(f"Car {part.car} has no {part.zone}. Try “to car {part.car} {zones[0]}”.")


def _play_part(
    scene: AnyScene, table: Table, who: Anyone, part: Part, by: Anyone | None, *, half: bool = False
) -> None:
    referee = table.system.referee
    match part:
        case Damage(amount):
            referee.damage(scene, table, who, Harm(amount, half, by))
        case Own(effect, found):
            effect.play(scene, table, who, found, Harm(0, half, by))
        case ThrownOff() if who.zone.aboard:
            referee.throw_off(scene, table, who)
        case ThrownOff():
            table.say(f"{who} is already off the train.")
        case Heal(amount):
            healed = None if amount is None else Harm(amount, by=by).roll(table, f"Healing for {who}")
            if healed != 0:
                _or_say_why(table, lambda: table.system.heal(scene, table, who, healed))
        case Relocate(car, zone):
            _or_say_why(table, lambda: _relocate(scene, table, who, Spot(car, zone)))
        case Gain(name, modifier, rounds):
            _or_say_why(table, lambda: conditions.gain(scene, table, who, name, modifier, rounds))
        case Lose(name):
            conditions.lose(scene, table, who, name)
        case Half():
            pass
        case _:
            assert_never(part)


def _relocate(scene: AnyScene, table: Table, who: Anyone, spot: Spot) -> None:
    table.system.place(scene, who, spot)
    table.say(f"{who} is now {table.system.where(scene, who)}.")


def _or_say_why(table: Table, change: Callable[[], None]) -> None:
    """Dice may have been thrown by now, so a refusal must not take the whole ruling back."""
    try:
        change()
    except Refusal as refusal:
        if type(refusal) is not Refusal:  # A wrong answer to a question, which must stay open.
            raise
        table.note(str(refusal))
