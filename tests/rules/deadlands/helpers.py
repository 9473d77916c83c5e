"""A train with Ada on it, and dice that are easy to read. Trait dice come before the wild die."""

from bot.rules.systems.deadlands import SYSTEM
from bot.rules.systems.deadlands.action_cards import card_name
from bot.rules.systems.deadlands.state import PACK
from tests.rules.game import ANN, Game

ADA = "Agility d8, Strength d6, Climbing d6, Riding d8, Toughness 6, chips 0"

PASS = [4, 2]
"""Exactly TN 4, on a d6 or better."""
FAIL = [3, 2]
CRITICAL = [1, 1]


def train(zone, car=3, *, speed=20, sheet="", **options):
    """The default train with no hazards. `sheet` changes Ada's."""
    game = Game(SYSTEM, speed=speed, **{"hazards": "off", **options})
    game.add("Ada", ADA, by=ANN, car=car, zone=zone)
    if sheet:
        game.do("character edit", "Ada", sheet=sheet)
    return game


def ada(game, action, dice=(), **options):
    return game.do(action, "Ada", by=ANN, dice=dice, **options)


def place(game, name="Ada"):
    return game[name].car, game[name].zone


def harm(game, name="Ada"):
    return game[name].sheet.shaken, game[name].sheet.wounds


def next_round(game, *cards, dice=()):
    """Start a round that draws these cards, or else the lowest in the deck: never a stray Joker."""
    deck, indexes = list(game.scene.state.deck), []
    for name in cards:
        card = next(card for card in PACK if card_name(card) == name and card in deck)
        indexes.append(deck.index(card))
        deck.remove(card)
    game.rng.choice = lambda items: items[indexes.pop(0) if indexes else 0]
    told = game.next_round(dice=dice)
    assert not indexes, "cards left undrawn"
    return told


def conditions(game, name="Ada"):
    return [condition.name for condition in game[name].conditions]


def facing(sheet, foe="", car=4, **options):
    """Ada and the Marshal's Bo on the roofs of a standing train, a car apart."""
    game = train("roof", speed=0, sheet="Shooting d8", **options)
    game.add("Bo", "Fighting d6, club, chips 0", car=car, zone="roof")
    for name, changes in (("Ada", sheet), ("Bo", foe)):
        if changes:
            game.do("character edit", name, sheet=changes)
    return game


def brawl(sheet="", foe="", **options):
    """The same on one roof, where Ada has Fighting d8 and a knife."""
    return facing(f"Fighting d8, knife, {sheet}", foe, car=3, **options)
