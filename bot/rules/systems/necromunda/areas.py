"""Blasts, Templates and smoke: where they land, and whom they catch."""

from bot.rules.model.scene import Zone
from bot.rules.runtime.system import Table
from bot.rules.systems.necromunda import perks, train
from bot.rules.systems.necromunda.armour import victim_of
from bot.rules.systems.necromunda.attacks import Wielded, befall, pin_by_fire
from bot.rules.systems.necromunda.falls import along, away_from
from bot.rules.systems.necromunda.gangs import on_board
from bot.rules.systems.necromunda.rolls import Scatter, Whether
from bot.rules.systems.necromunda.state import MOST_SMOKE, Fighter, Scene
from bot.rules.systems.necromunda.summed import Roller, Summed, run_each
from bot.rules.systems.necromunda.train import GAP, LENGTH, Place, level_of, place_of
from bot.rules.systems.necromunda.wounding import Attack, Fate, Victim, land
from bot.rules.text.wording import listed

TEMPLATE_LENGTH = 8
SMOKE_RADIUS = 2
DODGE_INCHES = 2


def smoke_between(scene: Scene, here: Place, there: Place) -> bool:
    front, rear = sorted((here.position, there.position))
    return any(front - SMOKE_RADIUS <= cloud <= rear + SMOKE_RADIUS for cloud in scene.state.smoke)


def lay_smoke(scene: Scene, table: Table, place: Place) -> None:
    scene.state.smoke = [*scene.state.smoke, place.position][-MOST_SMOKE:]
    table.say(f'Smoke billows {place}. Until the round ends, no attack passes within {SMOKE_RADIUS}" of it.')


def point_at(scene: Scene, position: int, level: Zone) -> Place | None:
    """Where something lands that is so many inches from the front. It falls to a deck from roof height."""
    car, inch = divmod(position, LENGTH + GAP)
    if not 0 <= car < len(scene.cars):
        return None
    if level is not Zone.GROUND:
        lower = Zone.SIDE if train.is_high(scene, car + 1) else Zone.DECK
        level = train.top(scene, car + 1) if level is Zone.ROOF else lower
    return Place(car + 1, level, inch)


def scatter(scene: Scene, table: Table, gunner: Fighter | None, origin: Place, aim: Place) -> Place | None:
    """Where a missed Blast lands, or None if it leaves the train."""
    drift = table.roll(Scatter(), "Scatter, a d6 for inches and a d6 for direction", gunner)
    if drift.misfire and not table.roll(Whether(2, "A dud", "It goes off in their hands"), "Misfire", gunner):
        return origin
    return point_at(scene, aim.position + drift.inches, aim.zone) if drift.inches else None


def in_blast(centre: Place, radius: int, place: Place) -> bool:
    """Ruling: the Cabin is hit only when it is aimed at, and then alone."""
    return level_of(place) is level_of(centre) and centre.away(place) <= radius


def in_template(scene: Scene, origin: Place, aim: Place, place: Place) -> bool:
    """Ruling: it keeps to the firer's level, and stops at a High carriage unless fired from a roof."""
    ahead = (place.position - origin.position) * (-1 if aim.position < origin.position else 1)
    if Zone.INSIDE in (aim.zone, place.zone):
        return aim.zone is place.zone and origin.car == 1
    level = Zone.DECK if origin.zone is Zone.INSIDE else level_of(origin)
    passed = range(min(origin.car, place.car), max(origin.car, place.car) + 1)
    stopped = level is Zone.DECK and any(train.is_high(scene, car) for car in passed if car != origin.car)
    return level_of(place) is level and 0 <= ahead <= TEMPLATE_LENGTH and not stopped


def caught(
    scene: Scene, wielded: Wielded, origin: Place, centre: Place, target: Fighter | None
) -> list[Fighter]:
    """Everyone under the marker, friends and the hidden too."""
    return [
        who
        for who in scene.characters
        if on_board(who) and _under(scene, wielded, origin, centre, place_of(who), who is target)
    ]


def _under(
    scene: Scene, wielded: Wielded, origin: Place, centre: Place, place: Place, aimed_at: bool
) -> bool:
    if wielded.has("template"):
        beside_the_firer = not origin.away(place) and level_of(origin) is level_of(place)
        return in_template(scene, origin, centre, place) and (aimed_at or not beside_the_firer)
    return in_blast(centre, wielded.held.bonus("blast").total, place)


def cover_of(who: Fighter) -> int:
    """1 for partial cover and 2 for full."""
    return (who.zone is Zone.INSIDE) + who.sheet.in_cover


def strike_area(
    scene: Scene,
    table: Table,
    wielded: Wielded,
    origin: Place,
    centre: Place,
    target: Fighter | None,
    *,
    shots: int | Summed[int] = 1,
    cover: int | None = None,
    jointly: bool = False,
) -> None:
    """Hit everyone whom a Blast or a Template catches. `cover` overrides the target's.

    `jointly` is as for `run_each`.
    """
    under = caught(scene, wielded, origin, centre, target)
    seen = [who for who in under if not who.hidden]
    table.say(f"It catches {listed(seen, most=8)}." if seen else "It catches nobody in sight.")
    source = origin if wielded.has("template") else centre
    runs = []
    for who in under:
        with table.about(who):
            dodged = _dodges(scene, table, who, source)
            if dodged and not _under(scene, wielded, origin, centre, place_of(who), aimed_at=True):
                table.say(f"{who} dives clear.")
                continue
            own_cover = cover if cover is not None and who is target else cover_of(who)
            attack = wielded.against(scene, who, own_cover)
            runs.append((who, Summed(engulf, (victim_of(scene, who), attack, shots))))
            pin_by_fire(scene, table, wielded, who)
    for who, fate in run_each(table, wielded.wielder, runs, jointly=jointly):
        with table.about(who):
            befall(scene, table, who, fate, source if source.away(place_of(who)) else origin, wielded)


def _dodges(scene: Scene, table: Table, who: Fighter, source: Place) -> bool:
    if not perks.has(scene, who, "dodge"):
        return False
    if not table.roll(Whether(6, "Dodged", "Too slow"), f"{who}'s Dodge 6+", who):
        return False
    if not who.sheet.engaged_with:
        train.put(who, along(who, DODGE_INCHES * away_from(source, who)))
    return True


def engulf(dice: Roller, victim: Victim, attack: Attack, shots: int | Summed[int]) -> Fate:
    """With no hit die of their own, each victim has a fresh one for Knockback."""
    knocked = attack.knocks_on == 1
    if attack.knocks_on > 1:
        label = f"Knockback on {victim.name}, {attack.knocks_on}+"
        knocked = dice.roll(Whether(attack.knocks_on, "Knocked back", "They stand firm"), label)
    hits = shots if isinstance(shots, int) else dice.roll(shots, "Shots")
    return dice.run(land, victim, ((attack, attack.knocks_on if knocked else 0),) * hits)
