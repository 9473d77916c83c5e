"""Leaves an action out of a menu where it plainly cannot be taken, which is quicker than trying it."""

from collections.abc import Callable, Collection, Iterable

from bot.rules.model.scene import Zone
from bot.rules.runtime.actions import Offer
from bot.rules.systems.deadlands.state import Hero, Scene
from bot.rules.train import offering
from bot.rules.train.offering import Shortlist, one_way

_Offers = Callable[[Scene, Hero], Iterable[Offer]]


def offered_if(wanted: Callable[[Scene, Hero], object], offers: _Offers = one_way) -> Shortlist:
    return offering.offered_if(wanted, offers)


def offered_in(zones: Collection[Zone], offers: _Offers = one_way) -> Shortlist:
    return offered_if(lambda scene, hero: hero.zone in zones, offers)
