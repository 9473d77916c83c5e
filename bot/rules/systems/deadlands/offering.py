"""Leaves an action out of a menu where it plainly cannot be taken, which is quicker than trying it."""

from collections.abc import Callable, Collection, Iterable

from bot.rules.model.scene import Zone
from bot.rules.runtime.actions import Offer
from bot.rules.systems.deadlands.state import Hero, Scene

_Offers = Callable[[Scene, Hero], Iterable[Offer]]


def _one_way(scene: Scene, hero: Hero) -> Iterable[Offer]:
    return [Offer("")]


def offered_if(wanted: Callable[[Scene, Hero], object], offers: _Offers = _one_way) -> _Offers:
    return lambda scene, hero: offers(scene, hero) if wanted(scene, hero) else ()


def offered_in(zones: Collection[Zone], offers: _Offers = _one_way) -> _Offers:
    return offered_if(lambda scene, hero: hero.zone in zones, offers)
