"""Fights to test with. The Party joins first, so its die is the first of each pair."""

import re

from bot.rules.systems.adnd import SYSTEM
from tests.rules.game import ANN, Game

GNOME = "fighter 5, hp 30, Dex 16, chain +2, shield, gnome, move 9, attacks 1, long sword, darts"
GIANT = "thac0 12, hp 40, AC 4, giant, boulder 2d8"
# Each needs a 10 to hit the other.
ADA = "fighter 1, hp 8, long sword, darts, bow, dagger, sling d4"
ORC = "thac0 20, hp 8, AC 10, axe d8, bow"

PARTY_WINS = [5, 2]
MONSTERS_WIN = [2, 5]
TIE = [3, 3]


def fight(ada="", orc="", *, speed=None, zone="inside", **place):
    """Ada is in car 4, and so is the Orc unless `place` says otherwise. Hazards are off."""
    game = Game(SYSTEM, speed=speed, hazards="off")
    game.add("Ada", ADA, by=ANN, car=4, zone=zone)
    game.add("Orc", ORC, **{"car": 4, **place})
    for name, changes in (("Ada", ada), ("Orc", orc)):
        if changes:
            game.do("character edit", name, sheet=changes)
    return game


def brawl(ada="", orc="", **place):
    """A fight in which both have declared melee."""
    game = fight(ada, orc, **place)
    game.do("attack", "Ada")
    game.do("attack", "Orc")
    return game


def gnome_and_giant(gnome=GNOME):
    game = Game(SYSTEM, hazards="off")
    game.add("Pip", gnome, by=ANN)
    game.add("Giant", GIANT)
    return game


def hp(game, *names):
    return [game[name].sheet.hp for name in names]


def place(game, name="Ada"):
    return game[name].car, game[name].zone


def attacks(told):
    """Who made each attack roll, and on which segment."""
    made, segment = [], None
    for line in told.splitlines():
        if heading := re.fullmatch(r"(Surprise, s|S)egment (\d+)", line):
            segment = int(heading[2]) if heading[1] == "S" else f"surprise {heading[2]}"
        elif roll := re.match(r"(.+?)'s .* needs", line):
            made.append((segment, roll[1]))
    return made
