"""The order of play, and what a turn holds: a move and an action, or two moves."""

from bot.rules.model.board import Turn
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.rulings import conditions
from bot.rules.runtime.actions import Offer, Rank, action
from bot.rules.runtime.rolls import Dice
from bot.rules.runtime.system import AnySystem, Table
from bot.rules.systems.any_game import checks
from bot.rules.systems.any_game.rolls import D20
from bot.rules.systems.any_game.state import ORDER, Hero, Scene
from bot.rules.text.wording import listed
from bot.rules.train import getaway, sides
from bot.rules.train.presence import loses_the_train, need_in_the_fight

_COASTING_LOSS = 10


def in_order(system: AnySystem, scene: Scene) -> list[list[Hero]]:
    """Those who can act, in bands that act together."""
    present = (hero for hero in scene.seen() if system.able(scene, hero))
    able = [hero for hero in present if not conditions.helpless(system, hero)]
    if not (scene.round and able):
        return []
    if ORDER(scene) == "none":
        return [able]
    if ORDER(scene) == "sides":
        ours = scene.players.side if scene.players else None
        able.sort(key=lambda hero: hero.owner is None and hero.side != ours)
        camps = dict.fromkeys(map(sides.camp, able))
        return [[hero for hero in able if sides.camp(hero) == camp] for camp in camps]
    bands: dict[str | int, list[Hero]] = {}
    for hero in sorted(able, key=lambda hero: -(hero.sheet.initiative or 0)):
        bands.setdefault(hero.group or hero.id, []).append(hero)
    return list(bands.values())


def up(system: AnySystem, scene: Scene) -> list[Hero]:
    waiting = ([hero for hero in band if not hero.sheet.done] for band in in_order(system, scene))
    return next(filter(None, waiting), [])


def order(system: AnySystem, scene: Scene) -> list[Turn]:
    if ORDER(scene) == "none":
        return []
    bands, numbered = in_order(system, scene), ORDER(scene) in ("rolled", "stat")
    now = next((band for band in bands if not _done(band)), None)
    return [
        Turn(
            (band[0].group or band[0].name) if numbered else band[0].side or listed(band, most=3),
            str(band[0].sheet.initiative or 0) if numbered else "",
            up=band is now,
            done=_done(band),
        )
        for band in bands
    ]


def _done(band: list[Hero]) -> bool:
    return all(hero.sheet.done for hero in band)


def _stat(scene: Scene, hero: Hero) -> int:
    return checks.value(scene, hero, checks.best(scene, hero, "order", ["Initiative"])) or 0


def roll_initiative(scene: Scene, table: Table) -> None:
    """Once a scene, for whoever has come into the open. A group shares one roll."""
    for hero in scene.seen() if scene.round else ():
        if ORDER(scene) == "stat":
            hero.sheet.initiative = _stat(scene, hero)
        elif ORDER(scene) == "rolled" and hero.sheet.initiative is None and table.system.able(scene, hero):
            shared = (one.sheet.initiative for one in scene.seen() if hero.group and one.group == hero.group)
            hero.sheet.initiative = next((number for number in shared if number is not None), None)
            if hero.sheet.initiative is None:
                dice = Dice(1, 20 if checks.reading(scene) is D20 else 10, _stat(scene, hero))
                hero.sheet.initiative = table.roll(dice, f"{hero.group or hero}, initiative {dice}", hero)


def spend(scene: Scene, table: Table, hero: Hero, *, move: bool = False, act: bool = False) -> None:
    """Refuse someone who cannot act, and count what they use. Only strict turns hold them to the count."""
    sheet, counted = hero.sheet, table.counts_turns(scene)
    need_in_the_fight(hero)
    conditions.need_free(table.system, hero)
    if move and sheet.moved and not act:
        move, act = False, True
    if counted and hero not in (now := up(table.system, scene)):
        raise Refusal(f"It is not {hero}'s turn. Wait for {listed(now, most=3) or 'the next round'}.")
    if counted and ((move and sheet.moved) or (act and sheet.acted)):
        raise Refusal(f"{hero} has no {'move' if move and sheet.moved else 'action'} left this turn.")
    sheet.moved |= move
    sheet.acted |= act
    sheet.done |= counted and sheet.moved and sheet.acted


def _while_waiting(scene: Scene, hero: Hero) -> list[Offer]:
    return [Offer("")] if scene.round and not hero.sheet.done else []


@action(
    "End your turn",
    name="done",
    label="End turn",
    rule="order",
    odds=False,
    offers=_while_waiting,
    rank=Rank.CLOSING,
    passes=True,
)
def done(scene: Scene, table: Table, hero: Hero) -> None:
    if not scene.round or hero.sheet.done:
        raise Refusal(f"{hero} has no turn to end. The next comes with the next round.")
    hero.sheet.done = True
    table.say(f"{hero} is done.")


def end_round(scene: Scene, table: Table) -> None:
    for hero in scene.characters:
        if loses_the_train(scene, hero, hero.sheet.fell) and not getaway.gets_away(scene, table, hero):
            hero.zone, hero.sheet.fell = Zone.GONE, None
            table.say(f"The train leaves {hero} behind.")


def begin_round(scene: Scene, table: Table) -> None:
    for hero in scene.characters:
        hero.sheet.moved = hero.sheet.acted = hero.sheet.done = False
    for number, car in enumerate(scene.cars, 1):
        if car.adrift:
            car.adrift = max(0, car.adrift - _COASTING_LOSS)
            now = f"slow to {car.adrift} mph" if car.adrift else "roll to a stop"
            table.say(f"The loose cars, from car {number}, {now}.")
