"""Action dice, and who is up."""

from bot.rules.model.board import Turn
from bot.rules.model.refusal import Refusal
from bot.rules.runtime.actions import action, step
from bot.rules.runtime.system import Table
from bot.rules.systems.seventh_sea.rolls import ActionDice
from bot.rules.systems.seventh_sea.state import Hero, Scene
from bot.rules.train.presence import in_the_fight, need_in_the_fight

_NEVER = 11


@step("Roll Panache for this Round's actions", name="action-dice")
def action_dice(scene: Scene, table: Table, hero: Hero) -> None:
    phases = table.roll(ActionDice(hero.sheet.panache), f"Phases for {hero}", by=hero)
    hero.sheet.action_dice, hero.sheet.held = list(phases), 0


def can_react(scene: Scene, who: Hero) -> bool:
    """Before Round 1 nobody has action dice, and nothing costs one."""
    return not scene.round or bool(who.sheet.action_dice)


def act(scene: Scene, table: Table, who: Hero, deed: str) -> None:
    """Open an action and spend the lowest die on it. Acting without one is only pointed out."""
    sheet = who.sheet
    if sheet.action_dice:
        sheet.held = max(0, sheet.held - 1)
        table.title(f"{who} {deed} · action die {sheet.action_dice.pop(0)}")
        return
    table.title(f"{who} {deed}")
    if scene.round:
        table.note("With no action die left: the GM may allow this or undo it")


def next_phase(who: Hero) -> int:
    """The Phase of their lowest die that is not held."""
    return next(iter(who.sheet.action_dice[who.sheet.held :]), _NEVER)


def _place_in_line(who: Hero) -> tuple[int, int]:
    """Ties on a Phase go to whoever's remaining dice add up to more."""
    return next_phase(who), -sum(who.sheet.action_dice)


def _line(scene: Scene) -> list[Hero]:
    return sorted(filter(in_the_fight, scene.seen()), key=_place_in_line) if scene.round else []


def up(scene: Scene) -> list[Hero]:
    waiting = [who for who in _line(scene) if next_phase(who) != _NEVER]
    return [who for who in waiting if _place_in_line(who) == _place_in_line(waiting[0])]


def order(scene: Scene) -> list[Turn]:
    now = {who.id for who in up(scene)}
    return [Turn(who.name, dice_text(who), who.id in now, not who.sheet.action_dice) for who in _line(scene)]


def dice_text(who: Hero) -> str:
    dice = enumerate(who.sheet.action_dice)
    return "/".join(f"{phase} held" if index < who.sheet.held else str(phase) for index, phase in dice)


@action(
    "Hold your next action die, to act or defend with later this Round",
    name="hold",
    rule="phases",
    odds=False,
)
def hold(scene: Scene, table: Table, hero: Hero) -> None:
    need_in_the_fight(hero)
    if not scene.round:
        raise Refusal("Action dice are rolled when Round 1 starts. The GM starts it with `/gm next`.")
    if (phase := next_phase(hero)) == _NEVER:
        raise Refusal(f"{hero} has no more action dice to hold. New ones come next Round.")
    hero.sheet.held += 1
    table.title(f"{hero} holds their Phase {phase} action")
