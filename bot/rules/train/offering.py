"""Leaves out of a menu the offers that are sure to be refused, which is quicker than trying them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from bot.rules.runtime.actions import Offer, Offers


@dataclass(frozen=True)
class Shortlist:
    """An action's `offers`, of which a menu tries only the `likely`.

    `/do` reads a choice against `every` one, so that the rule can say why it is refused, and so that a
    group can take a choice that its first member cannot.
    """

    likely: Offers
    every: Offers

    def __call__(self, scene: object, who: object) -> Iterable[Offer]:
        return self.likely(scene, who)


def one_way(scene: object, who: object) -> Iterable[Offer]:
    return [Offer("")]


def offered_if(wanted: Callable[[Any, Any], object], offers: Offers = one_way) -> Shortlist:
    """All of the offers while `wanted(scene, actor)`, and otherwise none."""
    return Shortlist(lambda scene, who: offers(scene, who) if wanted(scene, who) else (), offers)


def offered_at(reaches: Callable[[Any, Any, Any], object], offers: Offers) -> Shortlist:
    """Those of the offers for which `reaches(scene, actor, target)`."""
    return Shortlist(
        lambda scene, who: (one for one in offers(scene, who) if reaches(scene, who, one.args["target"])),
        offers,
    )
