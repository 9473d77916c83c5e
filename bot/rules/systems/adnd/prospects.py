"""What each deed that someone could declare is likely to be worth, counted in unhurt ordinary fighters."""

from collections.abc import Iterator
from math import sqrt

from msgspec.structs import replace

from bot.rules.rulings.language import Damage, Gain, Heal, Part
from bot.rules.runtime.actions import Call, Value
from bot.rules.runtime.hooks.tactician import Plan
from bot.rules.runtime.rolls import Dice
from bot.rules.runtime.system import AnySystem
from bot.rules.systems.adnd import casting, combat, cover, saves, spells, turns
from bot.rules.systems.adnd.blows import Blow, blow_of
from bot.rules.systems.adnd.conditions import KNOWN, hindrance
from bot.rules.systems.adnd.plans import Aid, Attack, Cast, Melee, Shot
from bot.rules.systems.adnd.rolls import SavingThrow, Swing, ToHit
from bot.rules.systems.adnd.spells import Spell
from bot.rules.systems.adnd.state import Hero, Scene
from bot.rules.systems.adnd.timing import own_segments
from bot.rules.train import sides, things
from bot.rules.train.presence import in_the_fight
from bot.rules.train.ways import place_of

_ORDINARY_HP = 8
_NEAREST = 8
"""How many foes are weighed."""
_A_SPELL = 0.25
"""What a spell must do to be worth using up."""
_SPOILED_PER_SEGMENT = 0.1
"""The chance of losing a spell with a foe near enough to strike."""
# How many times more it matters what happens to such a person.
_FRIENDLY_FIRE = 3
_HELPLESS = 0.3
_CARRIER = 2
_BADLY_HURT = 3
# What each is worth to the one who gets it.
_AID = 0.15
_BLESSING = 0.1


def worth(who: Hero) -> float:
    """Half of it goes with their hit points, and half stays until they drop."""
    sheet = who.sheet
    return 0 if sheet.down else sqrt(sheet.max_hp / _ORDINARY_HP) * (1 + sheet.hp / sheet.max_hp) / 2


def deeds(system: AnySystem, scene: Scene, who: Hero, at_least: float = 0) -> list[Plan]:
    """Best first. Among equals, the nearest foe comes first."""
    promised = _promised(scene, who)
    valued = [*_attacks(scene, who, promised), *_spells(system, scene, who, promised), *_aid(scene, who)]
    return [plan for value, plan in sorted(valued, key=lambda pair: -pair[0]) if value > at_least]


def in_melee(scene: Scene, who: Hero) -> float:
    """What a round of melee with the nearest foe would be worth, were they in reach."""
    foes = turns.foes(who, scene.characters)
    if not foes or hangs_back(who):
        return 0
    attack = Melee(foes[0].id, combat.melee_weapons(scene, who)[0])
    damage = _expected(who, attack, blow_of(scene, who, foes[0], attack))
    return _harm(scene, foes[0], damage, _promised(scene, who))


def _average(dice: Dice) -> float:
    return dice.count * (dice.sides + 1) / 2 + dice.bonus


def _mean(amount: Dice | int) -> float:
    """Of damage or healing, whose dice always do at least 1."""
    return amount if isinstance(amount, int) else max(1, _average(amount))


def _expected(who: Hero, attack: Attack, blow: Blow) -> float:
    """The damage of a whole round of it."""
    hits = 1 if blow.certain else float(ToHit(blow.needed, blow.bonuses).chances()[Swing(True)])
    if isinstance(attack, Shot):
        return hits * _mean(blow.damage) * max(1, len(own_segments(attack, prepared=who.sheet.prepared)))
    return hits * sum(_mean(blow.numbered(index).damage) for index in range(who.sheet.attacks))


def _promised(scene: Scene, who: Hero) -> dict[int, float]:
    """The damage that friends have already declared on each foe, by id."""
    promised: dict[int, float] = {}
    for friend in sides.friends(who, scene.characters):
        deed = friend.sheet.deed
        if isinstance(deed, Attack) and (foe := scene.character(deed.target)):
            damage = _expected(friend, deed, blow_of(scene, friend, foe, deed))
            promised[foe.id] = promised.get(foe.id, 0) + damage
        elif isinstance(deed, Cast) and (target := scene.character(deed.target)):
            spell = spells.known(scene, friend, deed.spell)
            for foe in sides.foes(who, spells.reached(scene, friend, target, spell.stats) if spell else ()):
                promised[foe.id] = promised.get(foe.id, 0) + foe.sheet.hp / 2
    return promised


def _harm(scene: Scene, victim: Hero, damage: float, promised: dict[int, float]) -> float:
    """The share of what is left of them that it takes. Finishing off the helpless can wait."""
    left = max(victim.sheet.hp - promised.get(victim.id, 0), 0)
    share = min(damage, left + victim.sheet.hp / 4) / max(1, victim.sheet.hp)
    weight = _HELPLESS if hindrance(victim) else _CARRIER if things.carried(scene, victim) else 1
    return weight * min(1, share) * worth(victim)


def _attacks(scene: Scene, who: Hero, promised: dict[int, float]) -> Iterator[tuple[float, Plan]]:
    moved = turns.after_moving(scene, who)
    end, foes = place_of(moved), turns.foes(moved, scene.characters)[:_NEAREST]
    beset = any(place_of(foe) == end and not hindrance(foe) for foe in foes)
    arms, missiles = combat.melee_weapons(scene, who), combat.missiles(scene, who)
    for foe in foes:
        attacks: list[Attack] = []
        if turns.can_walk_to(scene, who, place_of(foe)) and (place_of(foe) == end or not hangs_back(who)):
            attacks += [Melee(foe.id, weapon) for weapon in arms]
        if not beset or hangs_back(who):
            if not foe.hidden and cover.can_see(scene, end, foe):
                attacks += [Shot(foe.id, weapon) for weapon in missiles]
            attacks += [Shot(foe.id, weapon) for weapon in combat.boulders(scene, who)]
        for attack in attacks:
            damage = _expected(who, attack, blow_of(scene, moved, foe, attack))
            yield _harm(scene, foe, damage, promised), Plan(_call(who, attack))


def hangs_back(who: Hero) -> bool:
    return who.sheet.arcane


def _call(who: Hero, attack: Attack) -> Call:
    args: dict[str, Value] = {"target": attack.target, "switch": True}
    if attack.weapon.is_boulder:
        return Call("boulder", who.id, args)
    name = "shoot" if isinstance(attack, Shot) else "attack"
    return Call(name, who.id, {**args, "weapon": attack.weapon.name})


def _spells(
    system: AnySystem, scene: Scene, who: Hero, promised: dict[int, float]
) -> Iterator[tuple[float, Plan]]:
    if who.sheet.declared_move or not (foes := turns.foes(who, scene.characters)):
        return
    beset = any(abs(foe.car - who.car) <= 1 and not hindrance(foe) for foe in foes)
    for spell in casting.castable(scene, who):
        effect = spell.effect(system, who.sheet.size.dice)
        lands = 1 - _SPOILED_PER_SEGMENT * spell.stats.segments if beset else 1
        for target in casting.targets(scene, who, spell)[:_NEAREST]:
            value = 0.0
            for one in (reached := spells.reached(scene, who, target, spell.stats)):
                share = _takes(scene, spell, one, reached)
                good = share * sum(_good(scene, one, part, promised) for part in effect)
                value += -good if sides.are_foes(who, one) else good * (_FRIENDLY_FIRE if good < 0 else 1)
            call = Call("cast", who.id, {"spell": spell.name, "target": target.id})
            yield lands * value - _A_SPELL, Plan(call)


def _good(scene: Scene, who: Hero, part: Part, promised: dict[int, float]) -> float:
    """What part of an effect does for the one who takes it. Harm is less than nothing."""
    sheet = who.sheet
    match part:
        case Damage(amount):
            return -_harm(scene, who, _mean(amount), promised) if in_the_fight(who) else -_AID
        case Heal(amount):
            healed = min(sheet.max_hp, sheet.hp + round(_mean(amount or sheet.max_hp)))
            after = worth(replace(who, sheet=replace(sheet, hp=healed)))
            urgency = _BADLY_HURT if 2 * sheet.hp < sheet.max_hp else 1
            return (after - worth(who)) * urgency + (_AID if sheet.bleeding else 0)
        case Gain(name, _, rounds) if name in KNOWN and KNOWN[name].helpless:
            stopped = _harm(scene, who, sheet.hp, promised) * (_HELPLESS if rounds == 1 else 1 - _HELPLESS)
            return 0 if hindrance(who) else -stopped
        case Gain("blessed") if not who.conditions:
            return _BLESSING
    return 0


def _takes(scene: Scene, spell: Spell, who: Hero, reached: list[Hero]) -> float:
    """The share of a spell's effect that someone can expect to take."""
    stats = spell.stats
    if stats.by_hit_dice:
        dice = spells.sleep_dice(who.sheet)
        alike = sum(spells.sleep_dice(one.sheet) == dice for one in reached)
        return min(1, _average(dice) / alike) if dice else 0
    if not spells.gets_a_save(who, stats):
        return 1
    save = stats.save_against
    roll = SavingThrow(saves.needed(who.sheet, save), saves.bonuses(scene, who, save, stats.save_modifier))
    return 1 - float(roll.chances().get(True, 0)) * (0.5 if stats.save == "half" else 1)


def _aid(scene: Scene, who: Hero) -> Iterator[tuple[float, Plan]]:
    """It grows more pressing as they bleed."""
    friends = sides.friends(who, scene.characters)
    tended = {deed.target for friend in friends if isinstance(deed := friend.sheet.deed, Aid | Cast)}
    for friend in friends:
        if friend.sheet.bleeding and friend.id not in tended:
            yield _AID * (1 - friend.sheet.hp / 2), Plan(Call("aid", who.id, {"target": friend.id}))
