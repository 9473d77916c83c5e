"""Adventurers and opponents to pick by name."""

DEFAULT_SHEET = "fighter 1, hp 8, Dex 12, chain, shield, move 9, long sword, dagger"

READY_MADES = {
    "Veteran": "fighter 7, hp 45, Dex 12, plate, shield, move 9, attacks 3/2, long sword +1, dagger",
    "Gnome Guard": "fighter 5, hp 30, Dex 16, chain +2, shield, gnome, move 9, short sword, darts",
    "Elf Archer": "fighter 5, hp 28, Dex 18, studded, elf, long sword, bow",
    "Dwarf Brakeman": "fighter 6, hp 44, Dex 11, banded, dwarf, move 9, damage +2, hammer d4+1 thrown",
    "Chaplain": "cleric 6, hp 32, Dex 13, chain, shield, move 9, mace d6+1, "
    "Wis 16, command, hold person, cure light wounds x2, bless",
    "Cutpurse": "thief 7, hp 24, Dex 17, leather +1, halfling, move 9, short sword, dagger, sling d4+1",
    "Hedge Wizard": "magic-user 6, hp 17, Dex 16, ring of protection +2, staff d6, darts, "
    "Int 16, sleep, magic missile x2, web, lightning bolt",
    "Raider": "HD 1, hp 5, AC 7, Dex 13, short sword, bow",
    "Brute": "HD 4, hp 21, AC 6, Dex 9, move 9, club 2d4",
    "Rock Giant": "thac0 12, hp 40, AC 4, giant, tree trunk 2d6, boulder 2d8",
}

NOTES = {
    "Veteran": "A fighter in plate, with a magic sword and three attacks in two rounds",
    "Gnome Guard": "Hard to hit, above all for giants, and quick with darts",
    "Elf Archer": "Two arrows a round, and sure-footed on a roof",
    "Dwarf Brakeman": "Tough and slow, with a hammer to swing or throw",
    "Chaplain": "A cleric who heals, blesses and holds foes fast",
    "Cutpurse": "A nimble thief, good with locks",
    "Hedge Wizard": "Sleep, web and a lightning bolt, and few hit points",
    "Raider": "A 1 Hit Die foe with sword and bow. One blow may end them",
    "Brute": "A 4 Hit Dice foe with a club",
    "Rock Giant": "A monster whose boulders ignore armour",
}
