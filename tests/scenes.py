"""Deadlands situations that tests of the shared machinery start from."""

from tests.harness import buttons_of

OPEN_LINE = [3, 4]
ADA = "Agility d8, Strength d6, Toughness 6, chips 2"


async def boarding(club, sheet=ADA):
    """Ann's Ada stands beside a train doing 30 mph, so a flip needs 7."""
    await club.start("deadlands", speed=30)
    await club.ann.do("character add", name="Ada", sheet=sheet, zone="ground")


async def failed_flip(club):
    """Ada has missed her Agility roll, and is asked about a chip."""
    await boarding(club)
    return await club.ann.do("deadlands flip", car=3, dice=[2, 3])


def live_boards(club, where=None):
    return [one for one in (where or club.channel).history() if "Undo" in buttons_of(one)]


def hazards(text):
    return text.count("**Hazard: ") + text.count("**No hazard")
