"""Declaring aid, anything that the rules do not cover, or nothing."""

from typing import Annotated

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.runtime.actions import Help, Offer, Rank, action, typed_only
from bot.rules.runtime.system import Table
from bot.rules.systems.adnd import turns
from bot.rules.systems.adnd.plans import DEED_LENGTH, SEGMENTS, Aid, Other, Plan, Spent
from bot.rules.systems.adnd.state import Hero, Scene
from bot.rules.text.names import tidy
from bot.rules.train import sides


def _bleeding(who: Hero, among: list[Hero]) -> list[Hero]:
    return turns.nearest(who, [one for one in among if one.sheet.bleeding and one.zone is not Zone.GONE])


def _patients(scene: Scene, who: Hero) -> list[Offer]:
    return [Offer(f"{one} ({one.sheet.hp} hp)", {"target": one}) for one in _bleeding(who, scene.characters)]


@action(
    "Declare first aid, which stops an unconscious character's bleeding",
    name="aid",
    rule="hit-points",
    offers=_patients,
    rank=Rank.LIKELY,
)
def aid(
    scene: Scene,
    table: Table,
    who: Hero,
    *,
    target: Annotated[Hero | None, Help("Whom. The nearest bleeding friend if you leave it out")] = None,
) -> None:
    turns.check_ready(scene, table, who)
    if not target:
        if not (friends := sides.friends(who, _bleeding(who, scene.seen()))):
            raise Refusal(f"Nobody on {who}'s side is bleeding. Aid is for those at 0 hp or below.")
        target = turns.likeliest(scene, who, friends, lambda one: turns.within_reach(scene, who, one))
    turns.check_target(who, target)
    if not target.sheet.bleeding:
        raise Refusal(
            f"{target} is not bleeding. Aid restores no hit points: the GM has `/gm heal` for that."
        )
    plan = turns.with_deed(scene, who, Aid(target.id))
    turns.check_reach(scene, table, who, target)
    turns.declare(scene, table, who, plan, f"aid {target}")


@action(
    "Declare anything else, for the GM to judge on its segment",
    name="other",
    odds=False,
    offers=typed_only,
)
def other(
    scene: Scene,
    table: Table,
    who: Hero,
    *,
    what: Annotated[str, Help("What you do, such as: swing from the lamp", longest=DEED_LENGTH)],
    segment: Annotated[int | None, Help("When, if not on your side's initiative", 1, SEGMENTS)] = None,
) -> None:
    turns.check_ready(scene, table, who)
    if not 1 <= len(what := tidy(what)) <= DEED_LENGTH:
        raise Refusal(f"Say what {who} does, in up to {DEED_LENGTH} characters.")
    when = f"segment {segment}" if segment else "their side's initiative"
    plan = turns.with_deed(scene, who, Other(what, segment))
    turns.declare(scene, table, who, plan, f"act on {when}", what)


def _only_moving(scene: Scene, who: Hero) -> list[Offer]:
    return [Offer("")] if who.sheet.plan and not turns.has_declared(scene, who) else []


def _unless_only_moving(scene: Scene, who: Hero) -> list[Offer]:
    return [] if _only_moving(scene, who) else [Offer("")]


@action(
    "Add no deed to the move that you have declared",
    name="done",
    label="Just move",
    rule="move-and-strike",
    offers=_only_moving,
    rank=Rank.CLOSING,
    command=False,
    passes=True,
    odds=False,
)
def done(scene: Scene, table: Table, who: Hero) -> None:
    turns.check_ready(scene, table, who)
    if turns.has_declared(scene, who):
        raise Refusal(f"{who} has declared for the whole round already.")
    if who.sheet.plan:
        who.sheet.plan = turns.with_deed(scene, who, Spent())
    else:
        who.sheet.plan = Plan()
    if not table.caller.bot:
        table.say(f"{who} will do nothing more.")


@action(
    "Declare nothing this round, taking back whatever you had declared",
    name="wait",
    rule="initiative",
    rank=Rank.CLOSING,
    offers=_unless_only_moving,
)
def wait(scene: Scene, table: Table, who: Hero) -> None:
    turns.check_ready(scene, table, who)
    turns.declare(scene, table, who, Plan(), "wait")
