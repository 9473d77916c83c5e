"""The two gangs: who is in them, who is still fighting, and the score. Hidden fighters count for nothing."""

from bot.rules.model.objectives import Exit
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.rulings import conditions
from bot.rules.runtime.system import Table
from bot.rules.systems.necromunda.checks import D6
from bot.rules.systems.necromunda.sheet import Status
from bot.rules.systems.necromunda.state import Fighter, Gang, Scene
from bot.rules.systems.necromunda.train import CABIN_HOLDS, distance
from bot.rules.text.wording import listed
from bot.rules.train import sides
from bot.rules.train.presence import in_the_fight

HELPLESS = ("asleep", "unconscious", "stunned", "paralysed", "paralyzed", "held", "petrified")
"""The conditions that keep a fighter from acting."""

_MOST_REROLLS = 10


def gangs(scene: Scene) -> list[Gang]:
    """The gangs that the players know of: two at most, in the order that they joined."""
    names = {who.side for who in scene.seen()}
    return [gang for gang in scene.state.gangs if gang.name in names]


def gang_of(scene: Scene, who: Fighter) -> Gang:
    return next(gang for gang in scene.state.gangs if gang.name == who.side)


def rival(scene: Scene, gang: Gang) -> Gang | None:
    return next((other for other in gangs(scene) if other is not gang), None)


def yet_to_deploy(scene: Scene) -> list[Gang]:
    """None can until there are two."""
    both = gangs(scene)
    return [gang for gang in both if not gang.deployed] if len(both) == 2 else []


def crew(scene: Scene, gang: Gang) -> list[Fighter]:
    return [who for who in scene.seen() if who.side == gang.name]


def player_of(scene: Scene, gang: Gang) -> int | None:
    """Whoever plays its first fighter speaks for a gang, the bot's fighters aside. None is the GM."""
    fighters = crew(scene, gang)
    return next((who.owner for who in fighters if who.owner or not who.auto), None)


def speaker(scene: Scene, gang: Gang) -> Fighter:
    """The first fighter of the player who speaks for a gang."""
    player = player_of(scene, gang)
    return next(who for who in crew(scene, gang) if who.owner == player)


def commanded(scene: Scene, table: Table, who: Fighter) -> Gang:
    """The gang of `who`, if the caller may decide for the whole of it."""
    gang = gang_of(scene, who)
    if not table.caller.gm and player_of(scene, gang) != table.caller.user:
        raise Refusal(f"That is for the player of {gang.name} to decide.")
    return gang


def on_board(who: Fighter) -> bool:
    """Still in the battle, whether on the train or beside it."""
    return in_the_fight(who)


def is_out(who: Fighter) -> bool:
    """Out of Action, or left behind, which counts the same. Ruling: those who flee are neither."""
    return not on_board(who) and who.sheet.status is not Status.FLED and who.exit is not Exit.ESCAPED


def is_down(who: Fighter) -> bool:
    return who.sheet.status is Status.SERIOUSLY_INJURED


def is_helpless(who: Fighter) -> bool:
    return bool(who.conditions) and conditions.has(who, *HELPLESS)


def in_play(scene: Scene) -> list[Fighter]:
    return [who for who in scene.seen() if in_the_fight(who)]


def remaining(scene: Scene, gang: Gang) -> list[Fighter]:
    return [who for who in crew(scene, gang) if on_board(who)]


def friends(scene: Scene, who: Fighter, within: int) -> list[Fighter]:
    return [other for other in sides.friends(who, in_play(scene)) if distance(who, other) <= within]


def enemies(scene: Scene, who: Fighter) -> list[Fighter]:
    """Nearest first."""
    return sorted(sides.foes(who, in_play(scene)), key=lambda other: distance(who, other))


def check_enemy(who: Fighter, target: Fighter) -> None:
    if not sides.are_foes(who, target):
        raise Refusal(f"{target} is on {who}'s own side. Choose an enemy.")
    check_present(target)


def check_present(target: Fighter) -> None:
    if target.hidden:
        raise Refusal(f"{target} is hidden. Use `/gm reveal` first.")
    if not on_board(target):
        raise Refusal(f"{target} is out of the battle. Choose someone else.")


def check_room_in_cabin(scene: Scene, who: Fighter) -> None:
    inside = [one for one in scene.seen() if one.zone is Zone.INSIDE and one is not who and on_board(one)]
    if len(inside) >= CABIN_HOLDS:
        raise Refusal(f"The Cabin holds two fighters, and {listed(inside)} are in it.")


def losses(scene: Scene, gang: Gang) -> int:
    return gang.struck_off + sum(map(is_out, crew(scene, gang)))


def casualties(scene: Scene, gang: Gang) -> int:
    """What a Bottle test adds."""
    return losses(scene, gang) + sum(map(is_down, remaining(scene, gang)))


def kills(scene: Scene, gang: Gang) -> int:
    other = rival(scene, gang)
    return losses(scene, other) if other else 0


def points(scene: Scene, gang: Gang) -> int:
    return gang.cargo + kills(scene, gang) + gang.bonus


def score_line(scene: Scene) -> str:
    return ", ".join(f"{gang.name} {points(scene, gang)}" for gang in gangs(scene))


def roll_off(scene: Scene, table: Table, what: str, ties_to: Gang | None = None) -> Gang:
    """A d6 for each of two gangs. A tie goes to `ties_to`, or else is rolled again."""
    both = gangs(scene)
    for _ in range(_MOST_REROLLS):
        first, second = (table.roll(D6, f"{what}, {gang.name}", crew(scene, gang)[0]) for gang in both)
        if first != second:
            return both[0] if first > second else both[1]
        if ties_to:
            return ties_to
    # Dice that only ever tie must not hang the game.
    return table.pick(both, what)
