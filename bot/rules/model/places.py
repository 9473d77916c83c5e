"""Kinds of car, and places on them."""

from dataclasses import dataclass

from bot.rules.model.board import Shape
from bot.rules.model.scene import Zone

PLACES = {
    Zone.INSIDE: "inside car {}",
    Zone.DECK: "on the deck of car {}",
    Zone.ROOF: "on the roof of car {}",
    Zone.SIDE: "on the side of car {}",
    Zone.BETWEEN: "in the gap behind car {}",
    Zone.UNDER: "under car {}",
    Zone.RIDING: "riding beside car {}",
    Zone.GROUND: "on the ground by car {}",
    Zone.GONE: "left behind",
}


@dataclass(frozen=True)
class CarKind:
    shape: Shape
    zones: tuple[Zone, ...]
    """Where someone aboard it can be. The first is where a newcomer stands."""


@dataclass(frozen=True)
class Spot:
    """Where someone is wanted. What is not given stays as it is, or follows from the rest."""

    car: int | None = None
    zone: Zone | None = None
    at: int | None = None
