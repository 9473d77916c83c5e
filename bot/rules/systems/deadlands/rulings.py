"""How Deadlands plays the Marshal's checks and effects."""

from types import MappingProxyType

from bot.rules.model import limits
from bot.rules.model.refusal import unknown
from bot.rules.runtime.hooks.referee import Grade, Harm, KnownCondition, Referee, Task
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import action_cards, bonuses, economy, falls, stunts
from bot.rules.systems.deadlands.attacks import at
from bot.rules.systems.deadlands.harm import Hit, dice, shake, suffer
from bot.rules.systems.deadlands.perks import PERKS
from bot.rules.systems.deadlands.sheet import ATTRIBUTES, TRAITS, Sheet
from bot.rules.systems.deadlands.state import AIMING, DISTRACTED, HELPLESS, Hero, Scene, State
from bot.rules.systems.deadlands.traits import STANDARD_TN, Roller, roller
from bot.rules.systems.deadlands.vocabulary import trait_named
from bot.rules.text.names import matches, tidy

_DEFENCES = ("parry", "toughness")


def _mark_shaken(scene: Scene, table: Table, hero: Hero, on: bool) -> None:
    if on:
        shake(table, hero)
    else:
        hero.sheet.shaken = False
        table.say(f"{hero} is no longer Shaken.")


class Marshal(Referee[Sheet, State]):
    difficulties = MappingProxyType({"Easy": 2, "Standard": 4, "Hard": 6, "Very hard": 8})
    common_effects = ("2d6 damage", "shaken", "prone", "thrown off", "blinded -4 for 1 round", "heal 1")
    conditions = MappingProxyType(
        {
            "shaken": KnownCondition(on_sheet=lambda who: who.sheet.shaken, mark=_mark_shaken),
            DISTRACTED: KnownCondition(modifier=-2),
            AIMING: KnownCondition(),
            **dict.fromkeys(
                (perk.name for perk in PERKS.perks if perk.kind == "condition"), KnownCondition()
            ),
            **dict.fromkeys(HELPLESS, KnownCondition(helpless=True)),
            "paralysed": KnownCondition(helpless=True, aliases=("paralyzed",)),
        }
    )

    def traits(self, scene: Scene, who: Hero | None) -> list[str]:
        return list(dict.fromkeys([*ATTRIBUTES, *(who.sheet.traits if who else ()), "Notice", *TRAITS[:10]]))

    def trait(self, scene: Scene | None, typed: str) -> str:
        """A skill that the rules do not know must be on someone's sheet, where there is a scene to ask."""
        own = {trait for who in scene.characters for trait in who.sheet.traits} if scene else set()
        if name := trait_named(typed) or next(iter(matches(typed, sorted(own))), None):
            return name
        refusal = unknown("trait", typed, TRAITS)
        misspelt = "Did you mean" in str(refusal)
        if scene is None and typed.istitle() and not misspelt:
            return tidy(typed)[: limits.NAME_LENGTH]
        raise refusal

    def is_defence(self, name: str) -> bool:
        return name.lower() in _DEFENCES

    def defence(self, scene: Scene, who: Hero, name: str) -> int | None:
        return (bonuses.parry if name.lower() == "parry" else bonuses.toughness)(scene, who)[0]

    def check(self, scene: Scene, table: Table, who: Hero, task: Task) -> Grade:
        tn = STANDARD_TN if task.tn is None else task.tn
        passed = _rolls(scene, table, who, task).passes(task.trait, tn, str(who))
        return Grade.PASSED if passed else Grade.FAILED

    def contest(
        self, scene: Scene, table: Table, who: Hero, task: Task, rival: Hero, resisting: Task
    ) -> Grade:
        theirs = roller(scene, table, rival, resisting.modifier)
        won = at(_rolls(scene, table, who, task), rival).against(task.trait, theirs, resisting.trait)
        return Grade.PASSED if won else Grade.FAILED

    def damage(self, scene: Scene, table: Table, who: Hero, harm: Harm) -> None:
        if isinstance(amount := harm.amount, int):
            pool = dice(0, 6, amount)
        else:
            joker = action_cards.joker(scene, harm.by) if harm.by else 0
            pool = dice(amount.count, amount.sides, amount.bonus + joker)
        why = f"Damage to {who}"
        hit = Hit(pool, f"{why}, halved", scale=0.5) if harm.half else Hit(pool, why)
        suffer(scene, table, who, [hit], by=harm.by)

    def throw_off(self, scene: Scene, table: Table, who: Hero) -> None:
        falls.flung(scene, table, who)

    def has_acted(self, scene: Scene, table: Table, who: Hero) -> bool:
        hand = action_cards.hand_of(scene, who)
        return who.sheet.turn.over or bool(hand and hand.done)

    def spend_action(self, scene: Scene, table: Table, who: Hero) -> None:
        stunts.need_able(scene, table, who)
        economy.spend_action(scene, table, who)
        who.sheet.turn.attempting = who.sheet.turn.declared > 1


def _rolls(scene: Scene, table: Table, hero: Hero, task: Task) -> Roller:
    """What they do for themselves is an action of their turn. What is done to them is not."""
    own, hero.sheet.turn.attempting = hero.sheet.turn.attempting, False
    return (economy.acting if own else roller)(scene, table, hero, task.modifier)
