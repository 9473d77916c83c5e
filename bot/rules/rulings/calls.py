"""From what a GM typed to the calls that play it. Whatever is wrong is refused here, before any roll."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules.model import limits
from bot.rules.model.refusal import Refusal
from bot.rules.model.rulings import Ruling
from bot.rules.model.scene import Anyone, AnyScene
from bot.rules.rulings import checks, language
from bot.rules.rulings.crowds import crowd
from bot.rules.runtime.actions import Call, Value
from bot.rules.runtime.system import AnySystem
from bot.rules.text.names import find_character, matches, tidy
from bot.rules.text.wording import listed, quoted


def check_calls(
    system: AnySystem, scene: AnyScene, who: str, ruling: Ruling, *, against: str = "", gm: bool = True
) -> list[Call]:
    """`/scene check`, or with no trait `/scene effect`: one call for each who is reached.

    `against` is as it was typed: an opponent, and their trait if it differs.
    """
    reached, rival = crowd(scene, who, gm=gm), None
    if against.strip():
        rival, trait = _opponent(scene, against, gm)
        ruling = replace(ruling, against=trait or ruling.trait)
    ruling = checks.vetted(system, scene, ruling)
    if ruling.trait:
        reached = [one for one in reached if one is not rival and system.able(scene, one)]
    elif not language.parse(system, ruling.success):
        raise Refusal("Say what happens to them, like “2d6 damage” or “prone”.")
    if not reached:
        raise Refusal(f"Nobody in {quoted(who)} can roll that. Name someone who is still in the fight.")
    args: dict[str, Value] = {"ruling": checks.stored(ruling)} | ({"other": rival.id} if rival else {})
    first, *rest = reached
    heading = _heading([one for one in reached if one.hidden == first.hidden], ruling, rival)
    return [
        Call(checks.check.name, first.id, {**args, "heading": heading}),
        *(Call(checks.check.name, one.id, args) for one in rest),
    ]


def proposal_call(
    system: AnySystem,
    scene: AnyScene,
    who: Anyone,
    what: str,
    ruling: Ruling,
    targets: Sequence[Anyone] = (),
    *,
    paid: bool = False,
) -> Call:
    """A player's proposal, as the GM ruled on it. With `paid` it costs no action."""
    ruling = checks.vetted(system, scene, ruling)
    if ruling.against and not targets:
        raise Refusal("An opposed check needs someone to oppose it. Choose a target.")
    return checks.attempt_call(who, f"{who} tries: {tidy(what)[: limits.TEXT_LENGTH]}", ruling, targets, paid)


def _opponent(scene: AnyScene, typed: str, gm: bool) -> tuple[Anyone, str]:
    """The longest start of the text that is someone's name, and the rest."""
    words, names = typed.split()[: limits.NAME_LENGTH], [who.name for who in scene.seen(gm)]
    length = next((n for n in range(len(words), 0, -1) if matches(" ".join(words[:n]), names)), len(words))
    return find_character(scene, " ".join(words[:length]), gm=gm), " ".join(words[length:])


def _heading(reached: Sequence[Anyone], ruling: Ruling, rival: Anyone | None) -> str:
    names = listed(reached, most=4)
    if not ruling.trait:
        return f"{names}: {tidy(ruling.success)}"
    rolls = f"{names} {'rolls' if len(reached) == 1 else 'roll'}"
    return f"{rolls} {ruling.trait} against {rival}" if rival else f"{rolls} {checks.check_text(ruling)}"
