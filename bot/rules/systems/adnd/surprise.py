"""The surprise roll. The timeline plays the segments that it wins."""

from typing import Annotated

from bot.rules.model.refusal import Refusal
from bot.rules.runtime.actions import Help, Offer, Rank, action
from bot.rules.runtime.rolls import Dice
from bot.rules.runtime.system import Table
from bot.rules.systems.adnd.sides import camps, side_names
from bot.rules.systems.adnd.state import MOST_SURPRISE, Scene, Surprise
from bot.rules.text.wording import counted

USUAL_THRESHOLD = 2


def segments_lost(own: int, other: int, threshold: int) -> int:
    """Ruling: whatever its threshold, a side loses nothing unless the other die is the higher."""
    return max(0, min(MOST_SURPRISE, other - own)) if own <= threshold else 0


def _until_met(scene: Scene, who: object) -> list[Offer]:
    return [] if scene.state.met else [Offer("")]


def _rank(scene: Scene, who: object) -> Rank:
    return Rank.RARE if scene.round else Rank.USUAL


@action(
    "Roll a d6 for each side to see who is surprised",
    name="surprise",
    rule="surprise",
    offers=_until_met,
    aim="of a surprise",
    rank=_rank,
)
def surprise(
    scene: Scene,
    table: Table,
    *,
    first: Annotated[
        int, Help("The first side to join is surprised on this or less", 0, 6)
    ] = USUAL_THRESHOLD,
    second: Annotated[int, Help("The other side is surprised on this or less", 0, 6)] = USUAL_THRESHOLD,
    modifier: Annotated[int, Help("Added to the first side's die", -5, 5)] = 0,
) -> None:
    umpire = table.caller.gm or table.out_of_turn
    if scene.state.met and not umpire:
        raise Refusal("The moment for surprise has passed. Only the GM can roll it again.")
    if (first, second, modifier) != (USUAL_THRESHOLD, USUAL_THRESHOLD, 0) and not umpire:
        raise Refusal("Only the GM can change who is surprised on what. Leave those options out.")
    if scene.state.progress and not table.out_of_turn:
        raise Refusal("The round has stopped for a ruling. Roll surprise once it is over.")
    table.title("Surprise")
    names, thresholds = side_names(scene), (first, second)
    dice = [
        table.roll(Dice(1, 6, bonus), f"{name}, d6 ({_chance(threshold)})")
        for name, threshold, bonus in zip(names, thresholds, (modifier, 0), strict=True)
    ]
    scene.state.met, scene.state.surprise = True, None
    lost = segments_lost(dice[0], dice[1], first), segments_lost(dice[1], dice[0], second)
    if table.aim(any(lost)):
        caught = lost.index(segments := max(lost))
        sides = dict.fromkeys([names[caught], *(who.side for who in camps(scene)[caught])])
        scene.state.surprise = Surprise(tuple(sides), segments)
        verdict = f"{names[caught]}: surprised for {counted(segments, 'segment')}"
        table.say(f"{verdict}.")
        table.note("Declare as usual. Before initiative, each segment gives their foes a round of melee.")
    else:
        mutual = dice[0] <= first and dice[1] <= second
        verdict = "Mutual surprise, which costs nobody anything" if mutual else "No surprise"
        table.say(f"{verdict}.")
    table.outcome(None, verdict)


def _chance(threshold: int) -> str:
    return {0: "never surprised", 1: "surprised on 1"}.get(threshold, f"surprised on 1-{threshold}")
