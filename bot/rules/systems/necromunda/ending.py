"""Bottling out, the ways that a battle ends, and its rewards."""

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.runtime.actions import Acts, Offer, Rank, action, lookup, step
from bot.rules.runtime.rolls import Dice
from bot.rules.runtime.system import Table
from bot.rules.systems.necromunda.checks import D3, D6, cool_check
from bot.rules.systems.necromunda.gangs import (
    casualties,
    commanded,
    crew,
    gang_of,
    gangs,
    kills,
    on_board,
    points,
    remaining,
    rival,
    score_line,
)
from bot.rules.systems.necromunda.harm import lay_low
from bot.rules.systems.necromunda.sheet import Status
from bot.rules.systems.necromunda.state import CAMPAIGN, ROUND_LIMIT, Bottled, Fighter, Gang, Scene
from bot.rules.systems.necromunda.turns import check_started, ready
from bot.rules.text.wording import counted, listed
from bot.rules.train import endings

CREDITS_A_UNIT = 4
WINNERS_REPUTATION = 2


@step("Make each gang's Bottle test", name="bottle-tests")
def bottle_tests(scene: Scene, table: Table) -> None:
    for gang in gangs(scene):
        down, left = casualties(scene, gang), remaining(scene, gang)
        if down and left and not gang.bottled:
            size = len(crew(scene, gang)) + gang.struck_off
            fallen = counted(down, "casualty", "casualties")
            label = f"Bottle test for {gang.name}, d6 + {fallen}, bottles above {size}"
            if table.roll(Dice(1, 6, down), label, left[0]) > size:
                gang.bottled = Bottled.BY_TEST
                table.say(f"{gang.name} have bottled out. From the next End phase, their fighters may run.")


@step("Test whether a fighter of a bottled gang stays", name="stay-or-go")
def stay_or_go(scene: Scene, table: Table, who: Fighter) -> None:
    if on_board(who) and not cool_check(table, who, f"{who} thinks of running", {}, scene):
        _leave(scene, who)
        table.say(f"{who} flees the battle.")


def _leave(scene: Scene, who: Fighter) -> None:
    lay_low(scene, who, Status.FLED)
    who.zone = Zone.GONE


def _once_bloodied(scene: Scene, who: Fighter) -> list[Offer]:
    """It cannot be taken back, so it stays out of the menu until there is a reason for it."""
    return [Offer("")] if casualties(scene, gang_of(scene, who)) else []


@action(
    "Bottle out by choice. A gang that then flees loses",
    name="bottle",
    label="Bottle out",
    rule="nerve",
    odds=False,
    acts=Acts.SIDE,
    offers=_once_bloodied,
    rank=Rank.RARE,
    confirm="Each End phase, every fighter then passes a Cool check or leaves. If the gang flees, it loses.",
)
def bottle(scene: Scene, table: Table, who: Fighter) -> None:
    check_started(scene)
    gang = commanded(scene, table, who)
    if gang.bottled:
        raise Refusal(f"{gang.name} have already bottled out. They can `/necromunda flee` as a round starts.")
    gang.bottled = Bottled.BY_CHOICE
    table.title(f"{gang.name} bottle out by choice")
    table.say("Each End phase, their fighters pass a Cool check or leave. If the gang flees, it loses.")


def _cost_of_fleeing(scene: Scene, who: Fighter) -> str:
    if gang_of(scene, who).bottled is Bottled.BY_CHOICE:
        return "The battle ends at once, and your gang loses whatever the score."
    return f"Your whole gang leaves, the other scores D3 more, and points decide. Now: {score_line(scene)}."


@action(
    "Take a bottled gang off the board",
    name="flee",
    label="Flee the battle",
    rule="ending",
    odds=False,
    acts=Acts.SIDE,
    rank=Rank.RARE,
    confirm=_cost_of_fleeing,
)
def flee(scene: Scene, table: Table, who: Fighter) -> None:
    """Ruling: the start of the Action phase lasts, for a gang, until its own first activation."""
    check_started(scene)
    gang = commanded(scene, table, who)
    if not gang.bottled:
        raise Refusal("Only a gang that has bottled out can flee. `/necromunda bottle` does so by choice.")
    if gang.activated:
        raise Refusal(f"A gang flees before its first activation of a round, and {gang.name} have acted.")
    if not (going := [one for one in scene.characters if one.side == gang.name and on_board(one)]):
        raise Refusal(f"{gang.name} have nobody left to flee.")
    table.title(f"{gang.name} flee the battle")
    for fighter in going:
        _leave(scene, fighter)
    if gang.bottled is Bottled.BY_CHOICE:
        table.queue(battle_ends)
    else:
        table.say("The battle ends with this round, and points decide.")
        if not ready(scene):
            table.next_round()


def is_over(scene: Scene) -> bool:
    """Whether the battle ends with this round. It takes two gangs to have one."""
    both, limit = gangs(scene), ROUND_LIMIT(scene)
    out_of_time = scene.wrecked or (limit is not None and scene.round >= limit)
    return len(both) == 2 and (out_of_time or not all(remaining(scene, gang) for gang in both))


@step("End the battle if it is over", name="battle-ends")
def battle_ends(scene: Scene, table: Table) -> None:
    """Ruling: scores are compared once the D3 is in, and the survivors do not win by right."""
    if scene.result or not is_over(scene):
        return
    both = gangs(scene)
    table.title("The battle is over")
    holding = [gang for gang in both if remaining(scene, gang)]
    if len(holding) == 1:
        label = f"{holding[0].name} hold the train, for D3 more points"
        holding[0].bonus = table.roll(D3, label, crew(scene, holding[0])[0])
    quitters = [gang for gang in both if _ran_by_choice(scene, gang)]
    if len(quitters) == 1:
        winner, how = rival(scene, quitters[0]), f", since {quitters[0].name} fled by choice"
    else:
        winner, how = _ahead(scene), ""
    scene.result = f"{f'Victory to {winner.name}' if winner else 'A draw'}{how}. Score: {score_line(scene)}."
    endings.record(table.system, scene, winner.name if winner else "", scene.result)
    table.say(scene.result)
    _reward(scene, table, winner)


def _ran_by_choice(scene: Scene, gang: Gang) -> bool:
    """Ruling: it makes no difference whether they ran all at once or one Cool check at a time."""
    fled = any(who.sheet.status is Status.FLED for who in crew(scene, gang))
    return gang.bottled is Bottled.BY_CHOICE and fled and not remaining(scene, gang)


def _ahead(scene: Scene) -> Gang | None:
    first, second = gangs(scene)
    lead = points(scene, first) - points(scene, second)
    if not lead:
        return None
    return first if lead > 0 else second


def forfeit(scene: Scene, table: Table, user: int) -> None:
    """Ruling: conceding, or falling silent, counts as bottling out by choice."""
    losers = [gang for gang in gangs(scene) if any(who.owner == user for who in crew(scene, gang))]
    if scene.round and len(losers) == 1 and (winner := rival(scene, losers[0])):
        endings.record(table.system, scene, winner.name, scene.result)
        losers[0].bottled = losers[0].bottled or Bottled.BY_CHOICE
        table.say(f"Score: {score_line(scene)}.")
        _reward(scene, table, winner)


def _reward(scene: Scene, table: Table, winner: Gang | None) -> None:
    if not CAMPAIGN(scene):
        return
    table.title("Rewards")
    purse = table.roll(D6, "The winner's purse, d6 x 4 credits", crew(scene, winner)[0]) if winner else 0
    for gang in gangs(scene):
        fighters = crew(scene, gang)
        credits, working, reputation = CREDITS_A_UNIT * gang.cargo, f"{gang.cargo} cargo x 4", 0
        if gang is winner:
            credits += CREDITS_A_UNIT * purse
            working += f", and {CREDITS_A_UNIT * purse} for winning"
            reputation += WINNERS_REPUTATION
        if gang.bottled:
            reputation -= 1
        experience = f"1 XP{' each' if len(fighters) > 1 else ''} for {listed(fighters, most=12)}"
        if winner and gang is _ahead(scene):
            leader = next((f"{who}" for who in fighters if who.sheet.leader), "")
            experience += f", and 1 more for the Leader{leader and f', {leader}'}"
        standing = f"Reputation {reputation:+d}" if reputation else "Reputation unchanged"
        table.say(f"{gang.name}: {credits} credits ({working}). {experience}. {standing}.")


@lookup("Show the score and where it came from", name="score")
def score(scene: Scene) -> str:
    def line(gang: Gang) -> str:
        parts = [f"{gang.cargo} for cargo", f"{kills(scene, gang)} for enemies Out of Action"]
        if gang.bonus:
            parts.append(f"{gang.bonus} for holding the train")
        return f"{gang.name}: {counted(points(scene, gang), 'point')} ({', '.join(parts)})"

    return "\n".join(filter(None, [*map(line, gangs(scene)), scene.result])) or "No gang has joined yet."
