"""Small battles on the default train: 1 Engine, 2 Low, 3 High with casket and cannon, 4 Low, 5 Caboose."""

from bot.rules.systems.necromunda import SYSTEM
from tests.rules.game import ANN, BEN, Game

PLAIN = '5" 4+ 4+ 3 3 1 4+ 1 7+ 7+ 7+ 7+'
RIFLE = "rifle (range 6/20, acc +1/0, S3, ammo 4+)"

CALM = [5, 5]
"""Burnt Out Lumens, the one hazard that rolls nothing and leaves the Speed alone."""


def battle(*, speed=3, red=None, blue=None, start=True, **options):
    """Ann's Red gang and Ben's Blue. Each fighter is `name: (car, zone, inch, changes to the plain card)`.

    Once started, hazards are off and Red has Priority.
    """
    game = Game(SYSTEM, speed=speed, hazards="off", **options)
    for side, by, fighters in (("Red", ANN, red), ("Blue", BEN, blue)):
        for name, (car, zone, at, *changes) in (fighters or {}).items():
            game.add(name, PLAIN, by=by, side=side, car=car, zone=zone, at=at)
            for change in changes:
                game.do("character edit", name, sheet=change)
    if start:
        game.next_round(dice=[6, 1] if red and blue and options.get("turns") != "loose" else [])
    return game


def spot(game, name):
    who = game[name]
    return who.car, who.zone, who.sheet.inch


def status(game, name):
    return game[name].sheet.status


def scores(game):
    return SYSTEM.export_extras(game.scene)["scores"]


def up(game):
    return [who.name for who in SYSTEM.up(game.scene)]
