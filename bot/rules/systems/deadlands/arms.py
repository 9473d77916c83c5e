"""What a character has to fight with: choosing a weapon, its shots, and getting it back into use."""

from collections.abc import Iterator
from typing import Annotated

from bot.rules.model.refusal import Refusal
from bot.rules.runtime.actions import Help, Modifier, Offer, Rank, action
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import bonuses, economy
from bot.rules.systems.deadlands.perks import PERKS
from bot.rules.systems.deadlands.sheet import REVOLVER, SHOOTING, Tag, Trouble, Weapon, guns_first
from bot.rules.systems.deadlands.state import Hero, Scene, swade
from bot.rules.systems.deadlands.stunts import announce, need_able
from bot.rules.systems.deadlands.traits import Roller
from bot.rules.systems.deadlands.weapon_notation import from_perk
from bot.rules.text.names import choose
from bot.rules.text.wording import counted
from bot.rules.train import things
from bot.rules.train.ways import place_of

_OFF_HAND, _CHAMBERS = -2, 6
_ADVICE = {
    Trouble.DROPPED: "Use `/do pick-up`.",
    Trouble.THROWN: "Use `/do pick-up`, once the Marshal agrees that it is in reach.",
    Trouble.JAMMED: "Use `/do unjam`.",
}


def carried(scene: Scene, hero: Hero) -> list[Weapon]:
    """Guns first. Anyone who has Shooting and names no gun carries a revolver."""
    sheet, weapons = hero.sheet, hero.sheet.weapons
    if hero.perks:
        own = map(from_perk, PERKS.named(hero.perks, scene, "weapon"))
        weapons = guns_first([*weapons, *own])
    stock = SHOOTING in sheet.traits and not sheet.unarmed and not any(one.count for one in weapons)
    return [REVOLVER, *weapons] if stock else weapons


def shots_left(hero: Hero, gun: Weapon) -> int | None:
    """None for a gun whose shots are not being counted."""
    spent = hero.sheet.fight.spent.get(gun.name, 0)
    return max(0, holds(gun) - spent) if gun.shots or (spent and gun.count) else None


def holds(gun: Weapon) -> int:
    return gun.shots or _CHAMBERS


def usable(scene: Scene, hero: Hero) -> list[Weapon]:
    trouble = hero.sheet.fight.trouble
    return [one for one in carried(scene, hero) if one.name not in trouble and shots_left(hero, one) != 0]


def blade(scene: Scene, hero: Hero) -> Weapon | None:
    """Their best hand weapon."""
    blades = (one for one in usable(scene, hero) if not one.count)
    return max(blades, key=lambda one: one.sides + 2 * one.bonus, default=None)


def names(scene: Scene, hero: Hero | None) -> list[str]:
    return [weapon.name for weapon in carried(scene, hero)] if hero else []


WeaponName = Annotated[str, Help("Which weapon. Default: the likeliest", complete=names)]


def named(scene: Scene, hero: Hero, typed: str) -> Weapon:
    weapons = {weapon.name: weapon for weapon in carried(scene, hero)}
    return weapons[choose(typed, weapons, "weapon called")]


def need_ready(hero: Hero, weapon: Weapon, shots: int = 0) -> None:
    if trouble := hero.sheet.fight.trouble.get(weapon.name):
        raise Refusal(f"{hero}'s {weapon.name} is {trouble}. {_ADVICE[trouble]}")
    if (left := shots_left(hero, weapon)) is not None and left < shots:
        state = f"has {counted(left, 'shot')} left, and that takes {shots}" if left else "is empty"
        raise Refusal(f"{hero}'s {weapon.name} {state}. Use `/do reload`.")


def fire(table: Table, hero: Hero, gun: Weapon, shots: int, *, fanned: bool = False) -> None:
    fight = hero.sheet.fight
    if fanned or shots_left(hero, gun) is not None:
        fight.spent[gun.name] = fight.spent.get(gun.name, 0) + shots
        fight.loading.pop(gun.name, None)
        if (left := shots_left(hero, gun) or 0) <= shots:
            table.note(f"{counted(left, 'shot')} left." if left else f"That empties the {gun.name}.")


def in_hand(scene: Scene, hero: Hero) -> list[str]:
    """Ruling: the two weapons last used, and to begin with the first two on the sheet."""
    have = names(scene, hero)
    return list(dict.fromkeys([*(name for name in hero.sheet.fight.in_hand if name in have), *have]))[:2]


def wield(rolls: Roller, weapon: Weapon | None) -> Roller:
    """Take it in hand, before the action is counted. Where turns are, drawing and the off hand cost."""
    scene, hero = rolls.scene, rolls.hero
    if not weapon or Tag.MOUNTED in weapon.tags:
        return rolls
    holding, turn = in_hand(scene, hero), hero.sheet.turn
    hero.sheet.fight.in_hand = list(dict.fromkeys([weapon.name, *holding]))[:2]
    if is_trademark(scene, hero, weapon):
        rolls = rolls.when("trademark")
    if not rolls.table.counts_turns(scene):
        return rolls
    if weapon.name not in holding and not swade(scene):
        rolls = rolls.less("drawing", economy.EACH_EXTRA_ACTION, "drawing")
    if turn.declared > 1 and len(holding) > 1:
        rolls = rolls.with_all(bonuses.modifiers(scene, hero, "cancel", "two weapons", *rolls.facts))
    first = next((taken for taken in turn.taken if taken.startswith(use_of(None))), None)
    return rolls.less("off hand", _OFF_HAND, "off hand") if first not in (None, use_of(weapon)) else rolls


def use_of(weapon: Weapon | None) -> str:
    """What an attack is called in the turn's count."""
    return f"attack {weapon.name if weapon else ''}"


def is_trademark(scene: Scene, hero: Hero, weapon: Weapon) -> bool:
    weapons = carried(scene, hero)
    return weapon in ([one for one in weapons if Tag.TRADEMARK in one.tags] or weapons[:1])


def _short_of_shots(scene: Scene, hero: Hero) -> list[Weapon]:
    guns = (gun for gun in carried(scene, hero) if gun.count and hero.sheet.fight.spent.get(gun.name))
    return sorted(guns, key=lambda gun: shots_left(hero, gun) or 0)


def _reloads(scene: Scene, hero: Hero) -> Iterator[Offer]:
    for gun in _short_of_shots(scene, hero):
        yield Offer(f"{gun.name} ({shots_left(hero, gun)} of {holds(gun)} left)", {"weapon": gun.name})


def _reload_rank(scene: Scene, hero: Hero) -> Rank:
    return Rank.FIRST if any(not shots_left(hero, gun) for gun in _short_of_shots(scene, hero)) else Rank.RARE


@action(
    "Fill a gun", name="reload", rule="gunfire", odds=False, command=False, offers=_reloads, rank=_reload_rank
)
def reload(scene: Scene, table: Table, hero: Hero, *, weapon: WeaponName = "") -> None:
    """Reload 2 takes two actions, on separate turns. Speed Load makes one free, or a round shorter."""
    need_able(scene, table, hero)
    wanting, fight, turn = _short_of_shots(scene, hero), hero.sheet.fight, hero.sheet.turn
    gun = named(scene, hero, weapon) if weapon else next(iter(wanting), None)
    if not gun or gun not in wanting:
        raise Refusal(f"{hero} has nothing to reload. Shots are counted for a gun written with “shots 6”.")
    if gun.name in fight.loading and scene.round and "reload" in turn.taken and not table.out_of_turn:
        raise Refusal(f"Reloading the {gun.name} goes on next turn.")
    quick = None if turn.reloaded else bonuses.bonus(scene, hero, "cancel", "reloading")
    title = f"{hero} reloads the {gun.name}{f' ({quick})' if quick else ''}"
    if quick and gun.reload == 1:
        economy.need_turn(scene, table, hero)
        table.title(title)
    else:
        announce(scene, table, hero, title, "reload")
    turn.reloaded |= bool(quick)
    done = fight.loading.pop(gun.name, 0) + (2 if quick else 1)
    if done < gun.reload:
        fight.loading[gun.name] = done
        table.say(f"It takes {counted(gun.reload - done, 'more turn')}.")
    else:
        del fight.spent[gun.name]
        table.say(f"It holds {counted(holds(gun), 'shot')}.")


def jammed_guns(scene: Scene, hero: Hero) -> list[str]:
    """Their own guns, and then the mounted ones in reach."""
    own = (name for name, trouble in hero.sheet.fight.trouble.items() if trouble is Trouble.JAMMED)
    mounted = (one for one in scene.things if one.name in scene.state.jammed)
    return [*own, *(one.name for one in mounted if things.in_reach(scene, place_of(hero), one))]


@action(
    "Clear a jammed gun, with Repair",
    name="unjam",
    rule="gunfire",
    command=False,
    offers=lambda scene, hero: [Offer(name) for name in jammed_guns(scene, hero)[:1]],
    rank=Rank.FIRST,
)
def unjam(scene: Scene, table: Table, hero: Hero, *, modifier: Modifier = 0) -> None:
    need_able(scene, table, hero)
    if not (jammed := jammed_guns(scene, hero)):
        raise Refusal(f"{hero} has no jammed gun in reach.")
    announce(scene, table, hero, f"{hero} works at the {jammed[0]}", "unjam")
    cleared = table.aim(economy.acting(scene, table, hero, modifier).passes("Repair"))
    if cleared and not hero.sheet.fight.trouble.pop(jammed[0], None):
        scene.state.jammed.remove(jammed[0])
    table.say("It turns freely again." if cleared else "It is still jammed.")


def _lost(hero: Hero) -> list[str]:
    return [name for name, trouble in hero.sheet.fight.trouble.items() if trouble is not Trouble.JAMMED]


@action(
    "Pick up a weapon that you dropped or threw",
    name="pick-up",
    rule="manoeuvres",
    odds=False,
    command=False,
    offers=lambda scene, hero: [Offer(name) for name in _lost(hero)[:1]],
    rank=Rank.LIKELY,
)
def pick_up(scene: Scene, table: Table, hero: Hero) -> None:
    need_able(scene, table, hero)
    if not (lost := _lost(hero)):
        raise Refusal(f"{hero} has dropped no weapon.")
    announce(scene, table, hero, f"{hero} picks up the {lost[0]}", "pick up")
    del hero.sheet.fight.trouble[lost[0]]
