"""Declaring aid, anything that the rules do not cover, or nothing."""

from typing import Annotated

from bot.rules.actions import Help, Offer, action, typed_only
from bot.rules.adnd import declaring
from bot.rules.adnd.plans import DEED_LENGTH, SEGMENTS, Aid, Other, Plan
from bot.rules.adnd.state import Hero, Scene
from bot.rules.names import tidy
from bot.rules.refusal import Refusal
from bot.rules.scene import Zone
from bot.rules.table import Table


def _bleeding(who: Hero, among: list[Hero]) -> list[Hero]:
    return declaring.nearest(who, [one for one in among if one.sheet.bleeding and one.zone is not Zone.GONE])


def _patients(scene: Scene, who: Hero) -> list[Offer]:
    return [Offer(f"{one} ({one.sheet.hp} hp)", {"target": one}) for one in _bleeding(who, scene.characters)]


@action(
    "Declare first aid, which stops an unconscious character's bleeding", rule="hit-points", offers=_patients
)
def aid(
    scene: Scene,
    table: Table,
    who: Hero,
    *,
    target: Annotated[Hero | None, Help("Whom. The nearest bleeding friend if you leave it out")] = None,
) -> None:
    declaring.check_able(who)
    if not target:
        if not (friends := [one for one in _bleeding(who, scene.seen()) if one.side == who.side]):
            raise Refusal(f"Nobody on {who}'s side is bleeding. Aid is for those at 0 hp or below.")
        target = declaring.likeliest(scene, who, friends, lambda one: declaring.within_reach(scene, who, one))
    declaring.check_target(who, target)
    if not target.sheet.bleeding:
        raise Refusal(
            f"{target} is not bleeding. Aid restores no hit points: the GM has `/gm heal` for that."
        )
    plan = declaring.with_deed(scene, who, Aid(target.id))
    declaring.check_reach(scene, table, who, target)
    declaring.declare(scene, table, who, plan, f"aid {target}")


@action("Declare a spell or anything else, for the GM to judge on its segment", odds=False, offers=typed_only)
def other(
    scene: Scene,
    table: Table,
    who: Hero,
    *,
    what: Annotated[str, Help("What you do, such as: cast a spell of sleep", longest=DEED_LENGTH)],
    segment: Annotated[int | None, Help("When, if not on your side's initiative", 1, SEGMENTS)] = None,
) -> None:
    declaring.check_able(who)
    if not 1 <= len(what := tidy(what)) <= DEED_LENGTH:
        raise Refusal(f"Say what {who} does, in up to {DEED_LENGTH} characters.")
    when = f"segment {segment}" if segment else "their side's initiative"
    plan = declaring.with_deed(scene, who, Other(what, segment))
    declaring.declare(scene, table, who, plan, f"act on {when}", what)


@action("Declare nothing this round, taking back whatever you had declared", rule="initiative")
def wait(scene: Scene, table: Table, who: Hero) -> None:
    declaring.check_able(who)
    declaring.declare(scene, table, who, Plan(), "wait")
