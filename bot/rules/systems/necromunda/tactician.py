"""How a gang plays itself: deployment, the order of its fighters, standing orders, and when to quit."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from types import MappingProxyType

from bot.rules.autoplay.fighting import Fight
from bot.rules.autoplay.outlook import Outlook
from bot.rules.model.events import Question
from bot.rules.model.objectives import Goal as Aim
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.model.things import Kind
from bot.rules.runtime.actions import Call
from bot.rules.runtime.hooks.tactician import Exit, Job, Plan, Tactician
from bot.rules.systems.necromunda import (
    blaze,
    ending,
    loot,
    melee,
    movement,
    round,
    setup,
    shooting,
    skills,
    stations,
    train,
)
from bot.rules.systems.necromunda.activation_plan import ActivationPlan
from bot.rules.systems.necromunda.appraisal import Appraiser
from bot.rules.systems.necromunda.checks import D3
from bot.rules.systems.necromunda.gangs import crew, gang_of, is_down, points, rival, speaker, yet_to_deploy
from bot.rules.systems.necromunda.sheet import Sheet, Status
from bot.rules.systems.necromunda.state import Bottled, Fighter, Scene, State
from bot.rules.systems.necromunda.turns import ACTIONS, ready
from bot.rules.systems.necromunda.ways import find_goal, inches, stocked_caskets, way_for
from bot.rules.train import objectives, route
from bot.rules.train.ways import Place, place_of

THROW = "go to the casket and keep throwing"
DUMP = "work the console"
ROB = "rob the train"

_WORTH_A_MOVE_OR_A_GUN = 0.25


class NecromundaTactician(Tactician[Sheet, State]):
    attack_actions = (melee.coup_de_grace.name, melee.fight.name, shooting.shoot.name, melee.charge.name)
    orders = MappingProxyType(
        {
            THROW: "Go to the best casket, throw cargo every round, and shoot with the other action",
            DUMP: "Go to the best console, dump cargo every round, and shoot with the other action",
            ROB: "Earn at whichever casket or console pays best, and fight back if attacked",
        }
    )
    gives_up = False

    # Turns

    def due(self, scene: Scene) -> list[Fighter]:
        """Those who can score go first, before a shot or a charge stops them."""
        if not scene.round:
            return [speaker(scene, gang) for gang in yet_to_deploy(scene)]
        able = round.up(scene) if ready(scene) else []
        return sorted(
            able, key=lambda who: (is_down(who), not loot.can_score(scene, who), who.sheet.intelligence)
        )

    def end_turn(self, scene: Scene, who: Fighter) -> Call:
        return Call((round.done if scene.round else setup.deploy).name, who.id)

    # Knowledge

    def blindfold(self, scene: Scene, who: Fighter) -> None:
        for gang in scene.state.gangs:
            if gang.name != who.side:
                gang.hand = []

    def worth(self, scene: Scene, who: Fighter) -> float:
        sheet = who.sheet
        if is_down(who):
            return 0.3
        health = 1 + 0.3 * max(0, sheet.wounds - 1) - 0.1 * sheet.flesh_wounds
        return health - 0.1 * (sheet.status is Status.PINNED) - 0.3 * sheet.broken - 0.4 * sheet.ablaze

    def answer(self, scene: Scene, who: Fighter, question: Question) -> str:
        return blaze.DROP.key if blaze.DROP in question.choices else question.default

    # Getting about

    def way(self, scene: Scene, who: Fighter, places: Collection[Place]) -> Exit | None:
        """A Move finds its own way, so this only picks the nearest of the places."""
        if place_of(who) in places or not who.zone.aboard:
            return None
        exits = []
        for place in places:
            to = "cabin" if place.zone is Zone.INSIDE else f"car {place.car} {place.zone}"
            try:
                legs = way_for(scene, who, find_goal(scene, who, to))
            except Refusal:
                continue
            turns = inches(legs) / (ACTIONS * movement.movement_of(scene, who))
            exits.append(Exit(place, turns, Call(movement.move.name, who.id, {"to": to})))
        return min(exits, key=lambda one: one.cost, default=None)

    def landmarks(self, scene: Scene, who: Fighter) -> Mapping[str, Collection[Place]]:
        cabin, caboose = Place(1, Zone.INSIDE), Place(len(scene.cars), Zone.DECK)
        caskets = [Place(car, train.top(scene, car)) for car in stocked_caskets(scene)]
        return {"casket": caskets, "cabin": [cabin], "console": [cabin, caboose], "caboose": [caboose]}

    def braking(self, scene: Scene, who: Fighter) -> Job | None:
        """Only for a `stop` objective. Whether to brake for a wreck depends on the score: see `_brake`."""
        if all(one.goal is not Aim.STOP for one in objectives.of_side(scene, who.side)):
            return None
        calls = [_slower(who), Call(movement.move.name, who.id, {"to": "console"})]
        return Job(self.landmarks(scene, who)["console"], calls, "means to slow the train")

    # Priorities

    def urgent(self, scene: Scene, who: Fighter) -> Iterator[Plan]:
        if not scene.round:
            yield from _deploy(scene, who)
            return
        turn = ActivationPlan(scene, who)
        if who.auto and _safely_ahead(scene, who):
            yield turn.plan(ending.flee, "calls it a day while the gang is ahead")
        if round.must_run(who):
            yield turn.plan(round.run)
        elif is_down(who):
            yield turn.finish()
        elif who.sheet.status is Status.PINNED:
            yield turn.plan(movement.stand)
        elif who.zone is Zone.GROUND:
            yield from turn.left_on_the_ground()

    def obey(self, scene: Scene, who: Fighter, order: str) -> Iterable[Plan] | None:
        """Being drawn into a close combat calls for their player, unless the order covers it."""
        turn = ActivationPlan(scene, who)
        if who.sheet.status is Status.ENGAGED:
            return turn.fight_on() if who.auto or order == ROB else None
        options = [
            *(stations.caskets(turn.view) if order != DUMP else ()),
            *(stations.consoles(turn.view) if order != THROW else ()),
        ]
        station = stations.best(options)
        return turn.earn(station, charging=False) if station else None

    def pursue(self, scene: Scene, who: Fighter) -> Iterator[Plan]:
        turn = ActivationPlan(scene, who)
        if who.sheet.status is Status.ENGAGED:
            yield from turn.fight_on()
        if _has_a_mission(scene):
            return
        yield from self._brake(scene, who)
        if who.moves or any(one.kind is Kind.GUN for one in scene.things):
            yield from Fight(Outlook(self.system, scene, who)).attack(_WORTH_A_MOVE_OR_A_GUN)
        yield from _lead(turn)
        station = stations.best_of_all(turn.view)
        yield from turn.earn(station) if station else turn.hunt()

    def idle(self, scene: Scene, who: Fighter) -> Iterator[Plan]:
        turn = ActivationPlan(scene, who)
        yield turn.plan(loot.cargo)
        yield from turn.spare_action()

    def _brake(self, scene: Scene, who: Fighter) -> Iterator[Plan]:
        """A gang that is not ahead brakes, if one step slower would put a wreck off by a round."""
        danger, slower = route.next_danger(self.system, scene), scene.speed - 1
        if not (danger and danger.rounds and slower > 0 and route.wrecks(danger.feature, scene.speed)):
            return
        cuts_it_short = danger.rounds < Appraiser(scene, who).rounds_left
        helps = danger.distance > slower * danger.rounds or not route.wrecks(danger.feature, slower)
        if cuts_it_short and helps and _lead_in_points(scene, who) <= 0:
            yield Plan(_slower(who), f"brakes for {route.name_of(self.system, danger.feature)}")


def _slower(who: Fighter) -> Call:
    return Call(loot.console.name, who.id, {"effect": loot.Effect.SLOWER.value})


def _deploy(scene: Scene, who: Fighter) -> Iterator[Plan]:
    """Ask for the carriage from which the crew can earn most, by trying them on each in this copy."""

    def prospects(car: int) -> float:
        fighters = crew(scene, gang_of(scene, who))
        for fighter in fighters:
            train.put(fighter, train.middle(scene, car))
        choices = (stations.best_of_all(Appraiser(scene, fighter)) for fighter in fighters)
        return sum(station.worth for station in choices if station)

    car = max(train.cars_with(scene.cars, train.DEPLOYMENT), key=prospects)
    if scene.state.first_choice in ("", who.side):
        yield Plan(Call(setup.deploy.name, who.id, {"car": car}))
    yield Plan(Call(setup.deploy.name, who.id))


def _lead(turn: ActivationPlan) -> Iterator[Plan]:
    """A Leader or a Champion brings along friends who also play themselves and have a shot to take."""
    scene, who = turn.scene, turn.who
    if scene.state.group or turn.left < ACTIONS or not (most := skills.group_size(scene, who)):
        return
    free = (one for one in skills.followers(scene, who) if one.auto and one.sheet.status is Status.ACTIVE)
    armed = [one for one in free if Appraiser(scene, one).shots]
    names = [one.name for one in armed if "," not in one.name and ";" not in one.name][:most]
    if names:
        yield turn.plan(skills.group, "", names=", ".join(names))


def _lead_in_points(scene: Scene, who: Fighter) -> int:
    gang = gang_of(scene, who)
    other = rival(scene, gang)
    return points(scene, gang) - (points(scene, other) if other else 0)


def _safely_ahead(scene: Scene, who: Fighter) -> bool:
    """A gang that has failed its Bottle test may leave, if the rival's D3 and last round cannot catch it."""
    gang = gang_of(scene, who)
    if gang.bottled is not Bottled.BY_TEST or not (other := rival(scene, gang)):
        return False
    return _lead_in_points(scene, who) > D3.sides + 2 * len(ready(scene, other.name))


def _has_a_mission(scene: Scene) -> bool:
    """Whether the scene is won by something besides points, which the shared priorities then go after."""
    return any(not one.optional and one.goal is not Aim.LAST for one in scene.objectives)
