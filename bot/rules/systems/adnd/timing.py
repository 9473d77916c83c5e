"""When in the round each side acts, and each missile flies."""

from bot.rules.runtime.rolls import Dice
from bot.rules.runtime.system import Table
from bot.rules.systems.adnd.plans import SEGMENTS, Shot
from bot.rules.systems.adnd.sides import side_names
from bot.rules.systems.adnd.state import Scene


def roll_initiative(scene: Scene, table: Table) -> tuple[int, int]:
    """The segment on which each side acts. Ruling: it is the one that the other side's die shows."""
    table.title("Initiative")
    names = side_names(scene)
    first, second = (table.roll(Dice(1, 6), f"{name}, d6") for name in names)
    if first == second:
        table.say(f"A tie: both act on segment {first}, and the higher raw d20 lands first.")
    else:
        winner, loser = names if first > second else reversed(names)
        table.say(f"{winner} first, on segment {min(first, second)}. {loser} on {max(first, second)}.")
    return second, first


def own_segments(shot: Shot, *, prepared: bool) -> list[int]:
    """When a shooter's missiles fly, whoever won. There are none if they wait for their side."""
    if not (pace := shot.weapon.pace):
        return [shot.segment] if prepared else []
    first = shot.segment if prepared else pace.segments
    return list(range(first, SEGMENTS + 1, pace.segments))[: pace.rate]
