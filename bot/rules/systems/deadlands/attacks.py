"""What shots and blows have in common: their options, their modifiers and their damage."""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.rules.model.refusal import Refusal
from bot.rules.perks import playing
from bot.rules.perks.changes import Bonus
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import action_cards, arms, bonuses, economy
from bot.rules.systems.deadlands.bonuses import Modifiers
from bot.rules.systems.deadlands.harm import Hit, suffer
from bot.rules.systems.deadlands.perks import PERKS
from bot.rules.systems.deadlands.rolls import Pool
from bot.rules.systems.deadlands.sheet import STRENGTH, Trouble, Weapon
from bot.rules.systems.deadlands.state import ATTACKS, Hero, Scene
from bot.rules.systems.deadlands.traits import Roller, roller
from bot.rules.train.presence import in_the_fight


class Mode(StrEnum):
    FRENZY = "frenzy"
    AUTOFIRE = "autofire"
    FAN = "fan"
    DOUBLE_TAP = "double-tap"
    BOTH_BARRELS = "both-barrels"
    DISARM = "disarm"


class Called(StrEnum):
    LIMB = "limb"
    HEAD = "head"
    VITALS = "vitals"
    SMALL = "small"
    TINY = "tiny"


_CALLED = {None: 0, Called.LIMB: -2, Called.HEAD: -4, Called.VITALS: -4, Called.SMALL: -4, Called.TINY: -6}
_THE_DROP = _VITAL_SPOT = 4
_DISARM, _UPPER_HAND = -2, 2
_DISARMING_TOTALS = tuple(range(1, 25))


@dataclass(frozen=True)
class Attack:
    scene: Scene
    table: Table
    hero: Hero
    target: Hero
    weapon: Weapon | None = None
    mode: Mode | None = None
    called: Called | None = None
    drop: bool = False
    modifier: int = 0

    @property
    def called_shot(self) -> int:
        return _CALLED[self.called]

    def rolls(self, *facts: str, free: bool = False) -> Roller:
        """With the modifiers that any attack takes. A free attack is no part of their turn."""
        scene, hero = self.scene, self.hero
        start = roller if free else economy.acting
        rolls = start(scene, self.table, hero, self.modifier, {"hazard": scene.conditions.get(ATTACKS, 0)})
        if self.drop:
            facts += ("the drop",)
        if hero.car != self.target.car:
            facts += ("far",)
        own = {
            f"called shot ({self.called})": self.called_shot,
            "to disarm": _DISARM if self.mode is Mode.DISARM else 0,
            "the drop": _THE_DROP if self.drop else 0,
        }
        return at(arms.wield(rolls.when(*facts).with_all(own), self.weapon), self.target)

    def hit(
        self,
        pool: Pool,
        facts: tuple[str, ...],
        *,
        raised: bool,
        more: Modifiers,
        first: bool = True,
        through: int = 0,
    ) -> Hit:
        """The damage of one hit. `through` is the armour of an obstacle in its way."""
        scene, hero = self.scene, self.hero
        edges, joker = bonuses.bonus(scene, hero, "damage", *facts), action_cards.joker(scene, hero)
        adds = {
            "for the Joker": joker,
            f"to the {self.called}": _VITAL_SPOT if self.called in (Called.HEAD, Called.VITALS) else 0,
            "the drop": _THE_DROP if self.drop else 0,
            **more,
        }
        dice = (*pool.dice, *((die.count, die.sides) for die in edges.dice))
        pool = Pool(dice, pool.bonus + sum(adds.values()) + edges.total)
        doubled_by = self._doubled_by(edges, (*facts, "first hit") if first else facts) if joker else ""
        why = [
            "A hit, +1d6 for the raise" if raised else "A hit",
            bonuses.worded(adds),
            f", {edges}" if edges else "",
            f", doubled by {doubled_by}" if doubled_by else "",
        ]
        return Hit(
            pool.raised() if raised else pool,
            "".join(why),
            ap=self.weapon.ap if self.weapon else 0,
            obstacle=through,
            skips_armour=self.called not in (None, Called.VITALS),
            scale=2 if doubled_by else 1,
        )

    def _doubled_by(self, edges: Bonus, facts: tuple[str, ...]) -> str:
        """The Edge, besides those that only add to it, that doubles their damage on a Joker."""
        doubling = bonuses.bonus(self.scene, self.hero, "damage", "doubling", *facts)
        return next((name for name in doubling.names if name not in edges.names), "")

    def land(self, target: Hero, hits: list[Hit]) -> None:
        scene, table = self.scene, self.table
        if self.mode is Mode.DISARM:
            self._disarm(target, hits[0])
            return
        suffer(scene, table, target, hits, by=self.hero)
        if scene.perks and in_the_fight(target):
            own = PERKS.named([self.weapon.name] if self.weapon else [], scene, "weapon")
            held = [perk for perk in bonuses.held(scene, self.hero) if perk.kind != "weapon"]
            playing.trigger(scene, table, replace(own, perks=(*own, *held)), "hit", target, self.hero)

    def _disarm(self, target: Hero, hit: Hit) -> None:
        scene, table = self.scene, self.table
        force = table.roll(hit.pool.marked(_DISARMING_TOTALS), f"{hit.why}. {hit.pool}", by=self.hero)
        if roller(scene, table, target).passes(STRENGTH, force.total, f"{target} holds on"):
            table.say(f"{target} keeps their grip.")
        elif name := weapon_to_lose(scene, target):
            target.sheet.fight.trouble[name] = Trouble.DROPPED
            table.outcome(target, "is disarmed")
            table.say(f"{target} drops the {name}.")


def weapon_to_lose(scene: Scene, hero: Hero) -> str:
    return next((name for name in arms.in_hand(scene, hero) if name not in hero.sheet.fight.trouble), "")


def at(rolls: Roller, target: Hero) -> Roller:
    """With what the target's Edges and conditions add, and the upper hand of a test of will."""
    fight = rolls.hero.sheet.fight
    if fight.upper_hand == target.id:
        rolls, fight.upper_hand = rolls.plus("test of will", _UPPER_HAND), None
    incoming = bonuses.modifiers(rolls.scene, target, "incoming", *rolls.facts)
    return rolls.with_all({f"target {name}" if name.islower() else name: n for name, n in incoming.items()})


def pool_of(gun: Weapon) -> Pool:
    return Pool(((gun.count, gun.sides),), gun.bonus)


def strength_pool(scene: Scene, hero: Hero, weapon: Weapon | None) -> Pool:
    strength = bonuses.die_for(scene, hero, STRENGTH)[1] or hero.sheet.rating(STRENGTH)
    own = ((1, weapon.sides),) if weapon and weapon.sides else ()
    return Pool(((1, strength.sides), *own), strength.bonus + (weapon.bonus if weapon else 0))


def need_target(hero: Hero, target: Hero) -> None:
    if target is hero:
        raise Refusal(f"{hero} cannot attack themselves. Name someone else.")
    if not in_the_fight(target):
        raise Refusal(f"{target} is already out of the fight. Name someone else.")
