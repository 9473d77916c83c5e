"""The conditions that AD&D plays. What they add to rolls is in `perks.toml`."""

from bot.rules.model.rulings import SURRENDERED
from bot.rules.runtime.hooks.referee import KnownCondition
from bot.rules.systems.adnd.state import Hero
from bot.rules.train.presence import in_the_fight

ASLEEP = "asleep"
FLEEING = "fleeing"
PRONE = "prone"
RETREATING = "retreating"
SILENCED = "silenced"
WEBBED = "webbed"

KNOWN = {
    ASLEEP: KnownCondition(helpless=True, aliases=("sleeping", "sleep", "unconscious")),
    "held": KnownCondition(helpless=True, aliases=("paralysed", "paralyzed", "petrified")),
    WEBBED: KnownCondition(helpless=True, aliases=("entangled",)),
    "commanded": KnownCondition(helpless=True),
    "stunned": KnownCondition(helpless=True),
    FLEEING: KnownCondition(helpless=True),
    "blinded": KnownCondition(-4, aliases=("blind",)),
    "blessed": KnownCondition(),
    "feather-light": KnownCondition(),
    PRONE: KnownCondition(),
    RETREATING: KnownCondition(),
    SILENCED: KnownCondition(),
}
_HELPLESS = {SURRENDERED, *(name for name, known in KNOWN.items() if known.helpless)}


def hindrance(who: Hero) -> str:
    """The condition that keeps them from acting, if any."""
    for condition in who.conditions:
        if condition.name in _HELPLESS:
            return condition.name
    return ""


def can_act(who: Hero) -> bool:
    return in_the_fight(who) and not hindrance(who)


def shed(who: Hero, name: str) -> bool:
    """End a condition without a word, and say whether they had it."""
    before = len(who.conditions)
    who.conditions = [one for one in who.conditions if one.name != name]
    return len(who.conditions) < before
