"""Ready-made fighters and crews, all of Highball's own invention."""

from bot.rules.model.recruits import Recruit

READY_MADES = {
    "Ganger": '5" 4+ 4+ 3 3 1 4+ 1 7+ 7+ 7+ 7+, save 6+, autogun, knife, credits 80',
    "Boss": '5" 3+ 3+ 3 3 2 3+ 2 5+ 5+ 6+ 6+, save 5+, hand cannon, sword, leader, credits 190',
    "Bruiser": '4" 3+ 5+ 4 4 1 4+ 2 8+ 6+ 8+ 9+, save 6+, maul, stub gun, credits 110',
    "Gunner": '4" 5+ 4+ 3 4 1 5+ 1 7+ 6+ 7+ 8+, save 5+, heavy gun, respirator, credits 150',
    "Sharpshooter": '5" 5+ 3+ 3 3 1 4+ 1 7+ 7+ 7+ 7+, long rifle, photo-goggles, credits 115',
    "Roof Runner": '6" 4+ 5+ 3 3 1 2+ 1 8+ 8+ 8+ 8+, autopistol, knife, credits 70',
    "Wirehead": '5" 5+ 4+ 2 3 1 3+ 1 8+ 7+ 6+ 5+, laspistol, respirator, credits 75',
    "Breacher": '5" 4+ 4+ 3 3 1 4+ 1 7+ 6+ 7+ 8+, save 5+, shotgun, club, credits 100',
}


def _crew(**fighters: str) -> tuple[Recruit, ...]:
    return tuple(Recruit(name, READY_MADES[kind]) for name, kind in fighters.items())


CREWS = {
    "Sump Rats": _crew(
        Marrow="Boss",
        Vex="Sharpshooter",
        Skitter="Roof Runner",
        Fuse="Wirehead",
        Gutter="Ganger",
        Nix="Ganger",
    ),
    "Slag Hounds": _crew(
        Clinker="Boss", Anvil="Bruiser", Bellows="Gunner", Tongs="Breacher", Ash="Ganger", Rivet="Roof Runner"
    ),
}

NOTES = {
    "Ganger": "An all-rounder with an autogun and a knife",
    "Boss": "A Leader with two Wounds, a hand cannon and a sword",
    "Bruiser": "Slow and tough, with a maul",
    "Gunner": "Slow and armoured, with a heavy gun",
    "Sharpshooter": "A long rifle, and goggles for the dark",
    "Roof Runner": "Fast, and seldom misses a leap",
    "Wirehead": "Frail, and the best hand at a console",
    "Breacher": "Armoured, with a shotgun and a club",
    "Sump Rats": "A whole crew of six: quick, with a Wirehead for the consoles",
    "Slag Hounds": "A whole crew of six: tough, and heavily armed",
}
