"""Characters who are ready to ride."""

READY_MADES = {
    "Drifter": "agi d8, str d6, vig d8, Climbing d6, Fighting d6, Riding d6, Shooting d6, revolver, knife",
    "Gunslinger": "agi d8, spi d8, Climbing d4, Fighting d4, Riding d6, Shooting d10, Quick, revolver 2d6+1",
    "Outrider": "agi d8, Climbing d6, Fighting d6, Riding d10, Shooting d8, Steady Hands, rifle, knife",
    "Acrobat": "agi d12, str d8, Climbing d10, Fighting d6, Riding d6, Shooting d4, derringer, knife",
    "Bruiser": "smarts d4, str d12, vig d10, Climbing d6, Fighting d10, Riding d4, club",
    "Lawman": "spi d8, vig d8, Climbing d6, Fighting d8, Riding d8, Shooting d8, Level Headed, revolver",
    "Engineer": "smarts d8, Climbing d6, Driving d8, Fighting d4, Repair d8, shovel, crew",
    "Brakeman": "agi d8, str d8, Climbing d8, Driving d4, Fighting d6, club, crew, extra",
    "Guard": "Climbing d4, Fighting d6, Shooting d6, rifle, club, extra",
    "Bandit": "smarts d4, Climbing d6, Fighting d6, Riding d8, Shooting d6, revolver, knife, extra",
}
