"""Fate Chips: the pot, and who can spend from which purse."""

from enum import StrEnum

from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import bonuses
from bot.rules.systems.deadlands.sheet import MOST_CHIPS, Purse
from bot.rules.systems.deadlands.state import Hero, Scene, swade
from bot.rules.text.wording import counted, listed


class Colour(StrEnum):
    WHITE = "white"
    RED = "red"
    BLUE = "blue"


_SET = {Colour.WHITE: 20, Colour.RED: 10, Colour.BLUE: 5}


def word(scene: Scene, count: int = 1) -> str:
    """SWADE has Bennies in their place: one kind, and no pot."""
    one, many = ("Benny", "Bennies") if swade(scene) else ("Fate Chip", "Fate Chips")
    return one if count == 1 else many


def holding(scene: Scene, purse: Purse) -> str:
    return str(purse.chips) if swade(scene) else described(purse)


def colours(purse: Purse) -> dict[Colour, int]:
    """What a purse holds, cheapest first."""
    held = {Colour.WHITE: purse.white, Colour.RED: purse.red, Colour.BLUE: purse.blue}
    return {colour: count for colour, count in held.items() if count}


def described(purse: Purse) -> str:
    return listed(f"{count} {colour}" for colour, count in colours(purse).items()) or "none"


def purses(scene: Scene) -> list[Purse]:
    return [scene.state.marshal, *(who.sheet for who in scene.characters)]


def pot(scene: Scene) -> list[Colour]:
    """Every chip that nobody holds, so spent chips are back at once. An empty pot gets a new set."""
    held = [colours(purse) for purse in purses(scene)]
    out = {colour: sum(purse.get(colour, 0) for purse in held) for colour in Colour}
    sets = sum(out.values()) // sum(_SET.values()) + 1
    return [colour for colour in Colour for _ in range(sets * _SET[colour] - out[colour])]


def draw(scene: Scene, table: Table, purse: Purse, count: int = 1) -> None:
    for _ in range(min(count, MOST_CHIPS - purse.chips)):
        _add(purse, Colour.WHITE if swade(scene) else table.pick(pot(scene), "Fate Chip"), 1)


def is_player(scene: Scene, hero: Hero) -> bool:
    """A player's character, or one whom the bot plays in a player's place."""
    side = scene.players.side if scene.players else ""
    return hero.owner is not None or (side != "" and hero.side == side)


def first_draw(scene: Scene, table: Table, hero: Hero) -> None:
    """A player draws 3, and the Marshal 1 for each player; the Marshal's Wild Cards draw 2.

    Ruling: Extras draw none, and a sheet that gives its chips replaces the Marshal's draw as well.
    """
    if hero.sheet.given_chips is not None or hero.sheet.extra:
        return
    luck = bonuses.bonus(scene, hero, "chips", "draw")
    draw(scene, table, hero.sheet, (3 if is_player(scene, hero) else 2) + luck.total)
    text = f"{hero} draws {word(scene, 2)}{f' ({luck})' if luck else ''}: {holding(scene, hero.sheet)}."
    first = hero.owner is None or sum(who.owner == hero.owner for who in scene.characters) == 1
    if is_player(scene, hero) and first:
        draw(scene, table, scene.state.marshal)
        text += " The Marshal draws one."
    table.note(text)


def purse_of(scene: Scene, hero: Hero) -> Purse:
    """Their own chips. The Marshal's characters fall back on the Marshal's, unless the sheet gave theirs."""
    if hero.sheet.chips or is_player(scene, hero) or hero.sheet.given_chips is not None:
        return hero.sheet
    return scene.state.marshal


def cheapest(purse: Purse) -> Colour:
    return next(iter(colours(purse)))


def left(scene: Scene, purse: Purse) -> str:
    """For a button: "2 chips left"."""
    chips = counted(purse.chips, "Benny", "Bennies") if swade(scene) else counted(purse.chips, "chip")
    return f"the Marshal has {chips}" if purse is scene.state.marshal else f"{chips} left"


def spend(scene: Scene, table: Table, hero: Hero, purpose: str, colour: Colour | None = None) -> None:
    """Pay with the cheapest chip, unless the purpose needs one colour."""
    purse = purse_of(scene, hero)
    colour = colour or cheapest(purse)
    _add(purse, colour, -1)
    chip = "Benny" if swade(scene) else f"{colour} chip"
    table.note(f"{hero} spends a {chip} {purpose} ({left(scene, purse)}).")


def _add(purse: Purse, colour: Colour, count: int) -> None:
    purse.chips += count
    purse.red += count if colour is Colour.RED else 0
    purse.blue += count if colour is Colour.BLUE else 0
