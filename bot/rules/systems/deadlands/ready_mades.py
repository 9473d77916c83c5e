"""Characters who are ready to ride."""

READY_MADES = {
    "Drifter": "agi d8, str d6, vig d8, Climbing d6, Fighting d6, Riding d6, Shooting d6, revolver, knife",
    "Gunslinger": "agi d8, spi d8, Climbing d4, Fighting d4, Riding d6, Shooting d10, Quick, revolver 2d6+1",
    "Outrider": "agi d8, Climbing d6, Fighting d6, Riding d10, Shooting d8, Steady Hands, rifle, knife",
    "Acrobat": "agi d12, str d8, Climbing d10, Fighting d6, Riding d6, Shooting d4, derringer, knife",
    "Bruiser": "smarts d4, str d12, vig d10, Climbing d6, Fighting d10, Riding d4, club",
    "Lawman": "spi d8, vig d8, Climbing d6, Fighting d8, Riding d8, Shooting d8, Level Headed, revolver",
    "Huckster": "sma d10, Climbing d4, Riding d6, Spellcasting d10, Bolt, Deflection, derringer",
    "Powderman": "agi d8, sma d8, Climbing d6, Riding d6, Shooting d6, Throwing d8, coach gun, dynamite x4",
    "Engineer": "smarts d8, Climbing d6, Driving d8, Fighting d4, Repair d8, shovel, crew",
    "Brakeman": "agi d8, str d8, Climbing d8, Driving d4, Fighting d6, club, crew, extra",
    "Guard": "Climbing d4, Fighting d6, Shooting d6, rifle, club, extra",
    "Bandit": "smarts d4, Climbing d6, Fighting d6, Riding d8, Shooting d6, revolver, knife, extra",
}

NOTES = {
    "Drifter": "Tough, and fair at everything",
    "Gunslinger": "Draws first and seldom misses",
    "Outrider": "Boards from the saddle, and shoots straight from it",
    "Acrobat": "At home on ladders and roofs",
    "Bruiser": "Throws people off trains",
    "Lawman": "Keeps a cool head, with a gun or with fists",
    "Huckster": "Throws hexes, and turns bullets aside",
    "Powderman": "A shotgun and four sticks of dynamite",
    "Engineer": "Drives the engine and pulls pins",
    "Brakeman": "An Extra, out at one wound. Train crew",
    "Guard": "An Extra, out at one wound. Carries a rifle",
    "Bandit": "An Extra, out at one wound. Rides well",
}
