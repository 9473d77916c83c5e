"""Standing orders as people type them: "hold the cab", "go to car 3 roof and attack"."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum

from bot.rules.model import limits
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Anyone, AnyScene, Zone
from bot.rules.runtime.actors import callable_names
from bot.rules.runtime.system import AnySystem
from bot.rules.text.names import matches, straight, tidy
from bot.rules.text.wording import listed, quoted
from bot.rules.train import objectives, sides, things
from bot.rules.train.ways import Place, place_of

AUTO, OFF = "auto", "off"


class Verb(StrEnum):
    HOLD = "hold"
    GUARD = "guard"
    ATTACK = "attack"
    GO = "go to"
    FLEE = "flee"
    OWN = ""
    """One of the system's own orders, which `Order.target` names."""


@dataclass(frozen=True)
class Order:
    verb: Verb
    target: str = ""
    then: str = ""
    """The order to take up on arriving."""

    def __str__(self) -> str:
        return " ".join(filter(None, [self.verb, self.target, self.then and f"and {self.then}"]))


_SPOKEN = re.compile(r"(hold|guard|attack|flee|go to|goto|go)\b ?(.*)", re.IGNORECASE)
_THE = re.compile(r"^the ", re.IGNORECASE)
_AND = re.compile(r",? (?:and then|and|then) ", re.IGNORECASE)
_ZONES = "|".join(zone.value for zone in Zone if zone is not Zone.GONE)
_SPOT = re.compile(rf"(?:({_ZONES}) ?(?:of )?)?(?:car (\d{{1,4}}) ?)?({_ZONES})?")


def parse(system: AnySystem, text: str) -> Order:
    """Read an order's words. Whether what they name exists is left to `check`."""
    if len(text) > limits.TEXT_LENGTH:
        raise Refusal(f"That order is too long: the limit is {limits.TEXT_LENGTH} characters.")
    typed = tidy(straight(text)).strip(" .!")
    own = system.tactician.orders
    if typed.casefold() in own:
        return Order(Verb.OWN, typed.casefold())
    if spoken := _SPOKEN.fullmatch(typed):
        word, target = spoken[1].casefold(), spoken[2]
        if word.startswith("go"):
            target, *then = _AND.split(target, maxsplit=1)
            return Order(Verb.GO, target, "".join(then))
        return Order(Verb(word), "" if word == Verb.FLEE else target)
    if len(near := matches(typed, own)) == 1:
        return Order(Verb.OWN, near[0])
    examples = ("hold", "guard Safe", "attack Captain", "go to car 3 roof", "flee", *own, AUTO, OFF)
    raise Refusal(f"I can't read {quoted(text)} as an order. Try {listed(map(quoted, examples), 'or')}.")


def check(system: AnySystem, scene: AnyScene, who: Anyone, text: str) -> Order:
    """The order that `who` is to keep, or a refusal. It can name nobody who is hidden."""
    order = parse(system, text)
    if order.verb is Verb.GO and not order.target:
        raise Refusal("Say where to go, like “go to car 3 roof”.")
    if order.verb is Verb.ATTACK and order.target and all(one is who for one in people(scene, order.target)):
        raise Refusal(
            f"There is nobody else called {quoted(order.target)} to attack. Name someone, or a side."
        )
    needs_a_place = order.verb in (Verb.HOLD, Verb.GUARD, Verb.GO) and order.target
    if needs_a_place and not places(system, scene, who, order.target):
        known = listed(map(quoted, ["car 3 roof", *landmarks(system, scene, who)]), "or")
        raise Refusal(
            f"I can't find {quoted(order.target)}. Name a character, a thing, or a place like {known}."
        )
    if order.then:
        check(system, scene, who, order.then)
    return order


def people(scene: AnyScene, typed: str) -> list[Anyone]:
    """The character, group or side in sight that an order names."""
    named = callable_names(scene.seen(), sides=True)
    found = matches(typed, named) or matches(_THE.sub("", typed), named)
    return [who for name in found for who in named[name]]


def places(system: AnySystem, scene: AnyScene, who: Anyone, typed: str) -> Collection[Place]:
    """Where an order sends someone. It is empty for what is unknown, lost or out of the fight."""
    words, marks = _THE.sub("", typed).casefold(), landmarks(system, scene, who)
    if (spot := _SPOT.fullmatch(words)) and any(spot.groups()):
        return _spots(system, scene, spot[1] or spot[3], int(spot[2]) if spot[2] else None)
    named = {thing.name: thing for thing in things.seen(scene) if not things.is_lost(thing)}
    if words in marks or not (found := matches(words, [*named, *marks])):
        there = (one for one in people(scene, typed) if one.id != who.id and system.able(scene, one))
        return marks.get(words) or [place_of(one) for one in there]
    return marks.get(found[0]) or things.places_in_reach(system, scene, named[found[0]])


def landmarks(system: AnySystem, scene: AnyScene, who: Anyone) -> dict[str, Collection[Place]]:
    cab = objectives.controls(system, scene)
    return {**({"cab": cab} if cab else {}), **system.tactician.landmarks(scene, who)}


def suggestions(system: AnySystem, scene: AnyScene, who: Anyone) -> list[str]:
    """Orders to offer for someone, likeliest first. Each can be typed back as it is."""
    marks = landmarks(system, scene, who)
    foes = [foe for foe in sides.foes(who, scene.seen()) if system.able(scene, foe)]
    foes.sort(key=lambda foe: abs(foe.car - who.car))
    return [
        *(AUTO, OFF, *system.tactician.orders, "hold", "attack"),
        *(f"{verb} the {mark}" for mark in marks for verb in (Verb.GO, Verb.HOLD)),
        *(f"guard {thing}" for thing in things.seen(scene) if not things.is_lost(thing)),
        *(f"attack {foe}" for foe in foes[:5]),
        "flee",
        *(f"go to car {car}" for car in range(1, len(scene.cars) + 1) if car != who.car),
    ]


def _spots(system: AnySystem, scene: AnyScene, zone: str | None, car: int | None) -> list[Place]:
    """A car alone means where people ride in it, and a zone alone means that zone of any car."""
    cars = [number for number in range(1, len(scene.cars) + 1) if car in (None, number)]
    if zone:
        return [Place(number, Zone(zone)) for number in cars if zone in system.zones(scene, number)]
    return [Place(number, system.car_kinds[scene.car(number).kind].zones[0]) for number in cars]
