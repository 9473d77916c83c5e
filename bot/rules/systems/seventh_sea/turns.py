"""Action dice, and who is up."""

from bot.rules.model import options
from bot.rules.model.board import Turn
from bot.rules.model.refusal import Refusal
from bot.rules.rulings import conditions
from bot.rules.runtime.actions import Rank, action, step
from bot.rules.runtime.system import Table
from bot.rules.systems.seventh_sea.rolls import ActionDice
from bot.rules.systems.seventh_sea.sheet import LAST_PHASE
from bot.rules.systems.seventh_sea.state import Hero, Scene, can_act
from bot.rules.text.wording import listed
from bot.rules.train.presence import need_in_the_fight

NO_DIE = "With no action die left: the GM may allow this or undo it"
_NEVER = LAST_PHASE + 1


@step("Roll Panache for this Round's actions", name="action-dice")
def action_dice(scene: Scene, table: Table, hero: Hero) -> None:
    phases = table.roll(ActionDice(hero.sheet.panache), f"Phases for {hero}", by=hero)
    hero.sheet.action_dice, hero.sheet.held = list(phases), 0


def can_react(scene: Scene, who: Hero) -> bool:
    """Before Round 1 nobody has action dice, and nothing costs one."""
    return can_act(who) and (not scene.round or bool(who.sheet.action_dice))


def need_turn(scene: Scene, table: Table, who: Hero) -> None:
    """Refuse someone who cannot act. Where turns are counted, they must also be up, or hold a die."""
    need_in_the_fight(who)
    conditions.need_free(table.system, who)
    if not table.counts_turns(scene):
        return
    _need_round(scene)
    if not who.sheet.action_dice:
        raise Refusal(f"{who} has no action dice left. New ones come next Round.")
    if not (who.sheet.held or who.hidden or who in up(scene)):
        ahead = listed(up(scene), most=3)
        raise Refusal(f"{who} acts in Phase {next_phase(who)}, and {ahead} must act or hold first.")


def _need_round(scene: Scene) -> None:
    if not scene.round:
        raise Refusal("Action dice are rolled when Round 1 starts. The GM starts it with `/gm next`.")


def spend_die(who: Hero) -> int | None:
    sheet = who.sheet
    sheet.held, sheet.half_acted = max(0, sheet.held - 1), False
    return sheet.action_dice.pop(0) if sheet.action_dice else None


def act(scene: Scene, table: Table, who: Hero, deed: str) -> None:
    """Open an action and spend the lowest die on it. On a loose train, acting without one is only noted."""
    need_turn(scene, table, who)
    react(scene, table, who, deed)


def react(scene: Scene, table: Table, who: Hero, deed: str) -> None:
    """As `act`, whoever's turn it is."""
    die = spend_die(who)
    table.title(f"{who} {deed}{f' · action die {die}' if die else ''}")
    if scene.round and not die:
        table.note(NO_DIE)


def half_act(scene: Scene, table: Table, who: Hero, deed: str) -> None:
    """It spends no die. Ruling: where turns are counted, there is one to each action."""
    need_turn(scene, table, who)
    if who.sheet.half_acted and table.counts_turns(scene):
        raise Refusal(f"{who} has had their half-action. Another comes with their next action.")
    who.sheet.half_acted = True
    table.title(f"{who} {deed} · half-action")


def next_phase(who: Hero) -> int:
    """The Phase of their lowest die that is not held."""
    dice, held = who.sheet.action_dice, who.sheet.held
    return dice[held] if held < len(dice) else _NEVER


def phase_for(scene: Scene, who: Hero) -> int:
    """The Phase in which they would act now."""
    now = min(map(next_phase, _able(scene)), default=0)
    return min(LAST_PHASE, max([now, *who.sheet.action_dice[:1]]))


def place_in_line(who: Hero) -> tuple[int, int]:
    """Ties on a Phase go to whoever's remaining dice add up to more."""
    return next_phase(who), -sum(who.sheet.action_dice)


def _able(scene: Scene) -> list[Hero]:
    return list(filter(can_act, scene.seen())) if scene.round else []


def _line(scene: Scene) -> list[Hero]:
    return sorted(_able(scene), key=place_in_line)


def waiting(who: Hero) -> bool:
    """Whether they have a die that is not held."""
    return next_phase(who) != _NEVER


def holding(who: Hero) -> bool:
    """Whether they have dice, and may yet want to act with them."""
    return bool(who.sheet.action_dice) and not who.sheet.done


def up(scene: Scene) -> list[Hero]:
    """With strict turns, those who hold dice get a last call once everyone else has acted."""
    line = _line(scene)
    if line and waiting(line[0]):
        first = place_in_line(line[0])
        return [who for who in line if place_in_line(who) == first]
    return list(filter(holding, line))[:1] if options.TURNS(scene) == "strict" else []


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
    passes=True,
)
def hold(scene: Scene, table: Table, hero: Hero) -> None:
    need_in_the_fight(hero)
    _need_round(scene)
    if not waiting(hero):
        raise Refusal(f"{hero} has no more action dice to hold. New ones come next Round.")
    table.say(f"{hero} holds their Phase {next_phase(hero)} action.")
    hero.sheet.held += 1


@action(
    "Take no more actions this Round, and keep your dice for defense",
    name="done",
    label="Done this Round",
    rule="phases",
    odds=False,
    rank=Rank.CLOSING,
    passes=True,
)
def done(scene: Scene, table: Table, hero: Hero) -> None:
    need_in_the_fight(hero)
    _need_round(scene)
    if not holding(hero):
        raise Refusal(f"{hero} is already done. New action dice come next Round.")
    hero.sheet.held, hero.sheet.done = len(hero.sheet.action_dice), True
    table.say(f"{hero} stands on guard.")
