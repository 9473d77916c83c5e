"""From a side's objectives, and from the other side's, to what one character should be doing."""

from collections.abc import Iterator

from bot.rules.autoplay import lookahead
from bot.rules.autoplay.fighting import Fight
from bot.rules.autoplay.outlook import Outlook
from bot.rules.model.objectives import Goal, Objective
from bot.rules.model.scene import Anyone, AnyScene
from bot.rules.model.things import Kind, Thing
from bot.rules.runtime.actions import Call
from bot.rules.runtime.hooks.tactician import Job, Plan
from bot.rules.text.names import same_name
from bot.rules.train import deeds, objectives, route, sides, things

_AN_OPEN_LOCK = 1.5
"""What it is worth to get a lock open, against the harm that blowing it may do."""
_HURRY_ROUNDS = 2
"""With the train this near to being wrecked, nobody stops to fight."""


def work(outlook: Outlook, job: Job) -> Iterator[Plan]:
    """Do a job if they are where it is done, and otherwise take a step towards there."""
    if outlook.place in job.places or not job.places:
        yield from (Plan(call, job.reason) for call in job.calls)
    elif way := outlook.way(job.places):
        yield Plan(way.call, job.reason)


def brake_in_time(outlook: Outlook) -> Iterator[Plan]:
    """Whoever is at the controls brakes once it can be put off for only a round more.

    They do not where stopping the train is how the other side wins.
    """
    system, scene = outlook.system, outlook.scene
    stoppers = [one.side for one in scene.objectives if one.goal is Goal.STOP and not one.optional]
    if stoppers and not any(same_name(side, outlook.who.side) for side in stoppers):
        return
    danger = route.next_danger(system, scene)
    if not danger or not danger.rounds or not (job := outlook.tactician.braking(scene, outlook.who)):
        return
    if outlook.place in job.places and (route.rounds_to_spare(system, scene, danger) or 0) <= 1:
        yield from (Plan(call, f"brakes for {route.name_of(system, danger.feature)}") for call in job.calls)


def pursue(outlook: Outlook) -> Iterator[Plan]:
    """Go after a thief, or work at an objective, or guard what the foe wants, or else join the fight."""
    if thief := _thief(outlook):
        yield from Fight(outlook, [thief]).hunt()
    elif job := _my_job(outlook):
        fight = Fight(outlook)
        if not _in_a_hurry(outlook):
            yield from fight.attack_if_pressed()
        yield from work(outlook, job)
        yield from fight.attack()
    elif _is_posted(outlook):
        yield from Fight(outlook).attack()
    else:
        yield from Fight(outlook, _quarry(outlook)).hunt()


def leave(outlook: Outlook, reason: str) -> Job:
    """The shared getaway where that is legal, and otherwise the system's own way off."""
    escape = Call("escape", outlook.who.id)
    own = None if outlook.is_legal(escape) else outlook.tactician.getaway(outlook.scene, outlook.who)
    return Job(own.places, own.calls, reason) if own else Job((), [escape], reason)


def _thief(outlook: Outlook) -> Anyone | None:
    """A foe who carries loot that some objective is about. Someone with loot of their own keeps running."""
    wanted = (objectives.loot_of(outlook.scene, one) for one in outlook.scene.objectives)
    carriers = {loot.carrier for loot in wanted if loot}
    if outlook.who.id in carriers:
        return None
    return next((foe for foe in outlook.foes if foe.id in carriers), None)


def _my_job(outlook: Outlook) -> Job | None:
    """Most of a side takes its first job, and the last to have joined take one of the others each.

    Nobody leaves the train while something else is still needed to win.
    """
    pending = objectives.pending(outlook.system, outlook.scene, outlook.who.side)
    jobs = [(one, job) for one in pending if (job := _job(outlook, one))]
    leaving = [pair for pair in jobs if _means_leaving(outlook, pair[0])]
    staying = [pair for pair in jobs if pair not in leaving]
    needed = [one for one in pending if not one.optional and one.goal is not Goal.ESCAPE]
    if leaving and not needed and not leaving[0][0].optional:
        return leaving[0][1]
    if not staying:
        return leaving[0][1] if leaving and not needed else None
    from_last = len(outlook.team) - outlook.team.index(outlook.who) if outlook.who in outlook.team else 0
    one, job = staying[from_last if from_last < min(len(staying), len(outlook.team)) else 0]
    still_fighting = one.optional and any(other.goal is Goal.DEFEAT for other in needed)
    return None if still_fighting and from_last != 1 else job


def _means_leaving(outlook: Outlook, objective: Objective) -> bool:
    loot = objectives.loot_of(outlook.scene, objective)
    return objective.goal is Goal.ESCAPE and (not loot or loot.carrier == outlook.who.id)


def _job(outlook: Outlook, objective: Objective) -> Job | None:
    system, scene, who = outlook.system, outlook.scene, outlook.who
    loot = objectives.loot_of(scene, objective)
    if _means_leaving(outlook, objective):
        return leave(outlook, f"runs for it{f' with {loot}' if loot else ''}")
    match objective.goal:
        case Goal.CUT_LOOSE:
            return outlook.tactician.uncoupling(scene, who, objective.car or 1)
        case Goal.STOP:
            return outlook.tactician.braking(scene, who)
        case Goal.DEFEAT | Goal.LAST:
            return None
    if not (places := objectives.wanted_at(system, scene, objective, who)):
        return None
    if thing := objectives.next_thing(scene, objective, who):
        return Job(places, _handle(outlook, thing) if outlook.place in places else (), f"goes for {thing}")
    carrier = scene.character(loot.carrier) if loot else None
    aim = objectives.text(system, scene, objective)
    return Job(places, (), f"covers {carrier}" if carrier else f"means to {aim[0].lower()}{aim[1:]}")


def _handle(outlook: Outlook, thing: Thing) -> list[Call]:
    """Take loot, or open a lock by whichever method is best once its risks are counted."""
    who = outlook.who.id
    if thing.kind is Kind.LOOT:
        return [Call("take", who, {"target": thing.name})]

    def opened(scene: AnyScene) -> float:
        return _AN_OPEN_LOCK if any(one.open and one.name == thing.name for one in scene.things) else 0

    ways = (Call("open", who, {"target": thing.name, "method": way.value}) for way in deeds.methods(thing))
    return [call for _, call in lookahead.ranked(outlook, ways, opened)]


def _in_a_hurry(outlook: Outlook) -> bool:
    danger = route.next_danger(outlook.system, outlook.scene, outlook.who.car)
    near = bool(danger and danger.rounds and danger.rounds <= _HURRY_ROUNDS)
    return near or bool(things.carried(outlook.scene, outlook.who))


def _is_posted(outlook: Outlook) -> bool:
    """Whether they are driving, or stand where a foe's objective will bring the fight to them."""
    system, scene = outlook.system, outlook.scene
    if outlook.place in objectives.controls(system, scene) and scene.speed and not _quarry(outlook):
        return True
    for objective in scene.objectives:
        if not same_name(objective.side, outlook.who.side) and (loot := objectives.loot_of(scene, objective)):
            return things.where(scene, loot) == outlook.place
    return False


def _quarry(outlook: Outlook) -> list[Anyone]:
    """The foes whom an objective singles out. One that names them all singles out nobody."""
    pending = objectives.pending(outlook.system, outlook.scene, outlook.who.side)
    marked = [
        foe for one in pending if one.goal is Goal.DEFEAT for foe in objectives.targets(outlook.scene, one)
    ]
    quarry = [foe for foe in outlook.foes if foe in marked]
    return quarry if len(quarry) < len(outlook.foes) else []


def is_beaten(outlook: Outlook) -> bool:
    """Three in four of their side are out, and they face twice their number. Players never give up."""
    scene, who = outlook.scene, outlook.who
    players = who.owner is not None or (scene.players and same_name(scene.players.side, who.side))
    if players or not who.auto or not outlook.tactician.gives_up or outlook.tactician.holds_out(scene, who):
        return False
    left, began = len(outlook.team), 1 + len(sides.friends(who, scene.characters))
    return 4 * left <= began and len(outlook.foes) >= 2 * left
