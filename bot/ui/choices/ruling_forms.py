"""The messages of a `/try`: the proposal, the GM's form, the ruling, and what is left once it is rolled."""

from collections.abc import Callable, Mapping
from types import MappingProxyType

from bot.play.context import Participant
from bot.play.orders.rulings import call_for, draft_of
from bot.rules.model.refusal import Refusal
from bot.rules.rulings import checks
from bot.rules.rulings.drafting import Draft, Option
from bot.rules.runtime.odds import odds
from bot.rules.runtime.table import Caller
from bot.rules.text import secrecy
from bot.store.attempts import Attempt
from bot.ui.choices.paging import key_of
from bot.ui.render.parts import PRIMARY, SECONDARY, SUCCESS, Button, Look, Part
from bot.ui.render.text import escape

ROWS: Mapping[str, Callable[[Draft], list[Option]]] = MappingProxyType(
    {
        "roll": Draft.traits,
        "difficulty": Draft.difficulties,
        "effect": Draft.effects,
        "on": Draft.crowds,
        "twist": Draft.twists,
    }
)
"""The form's rows. Their names are in buttons' ids."""
_RISKS = 3


def terms(attempt: Attempt) -> str:
    """A key for the ruling as it stands, so that nobody rolls for stakes that they have not seen."""
    return key_of((attempt.ruling, attempt.targets))


def player_of(participant: Participant, attempt: Attempt) -> int | None:
    """The user who will roll it or back out, unless that is the GM at the form."""
    who = draft_of(participant, attempt).who
    user = participant.train.user_at(who.owner)
    return None if attempt.declared or who.hidden or user == participant.context.user else user


def headline(participant: Participant, attempt: Attempt) -> str:
    return f"**{escape(draft_of(participant, attempt).who.name)} tries:** {escape(attempt.what)}"


def proposal(participant: Participant, attempt: Attempt, gm: int | None) -> list[Part]:
    here = (participant.train.id, attempt.id)
    buttons = (
        Button.to("Rule on it", "rule", *here, style=PRIMARY),
        Button.to("Withdraw", "withdraw", *here),
    )
    return [headline(participant, attempt), f"-# For <@{gm}> to rule on. Play goes on meanwhile.", buttons]


def form(participant: Participant, attempt: Attempt) -> list[Part]:
    """What is chosen is green. It opens on a guess, so a ruling is often an effect and Send."""
    draft, here = draft_of(participant, attempt), (participant.train.id, attempt.id)
    parts: list[Part] = [headline(participant, attempt)]
    for row, options in ROWS.items():
        buttons = tuple(
            Button.to(one.label, "tune", *here, row, key_of(one.label), style=_style(one))
            for one in options(draft)
        )
        if buttons:
            parts += [buttons] if row == "twist" else [f"-# {row.capitalize()}", buttons]
    go = PRIMARY
    finish = (
        Button.to("Send the ruling", "ruled", *here, terms(attempt), style=go)
        if player_of(participant, attempt)
        else Button.to("Play it", "attempt", *here, terms(attempt), style=go),
        Button.to("Type it…", "retype", *here),
        Button.to("Nothing happens" if attempt.declared else "Say no", "withdraw", *here),
    )
    return [*parts, _stakes(participant, attempt, participant.caller()), finish]


def ruling(participant: Participant, attempt: Attempt) -> list[Part]:
    """The chance and the stakes, as the player may know them."""
    here, who = (participant.train.id, attempt.id), draft_of(participant, attempt).who
    go = "Roll" if attempt.ruling.trait else "Do it"
    buttons = (
        Button.to(go, "attempt", *here, terms(attempt), style=SUCCESS),
        Button.to("Back out", "withdraw", *here),
    )
    return [
        headline(participant, attempt),
        _stakes(participant, attempt, Caller(who.owner, gm=False)),
        buttons,
    ]


def record(participant: Participant, attempt: Attempt) -> list[Part]:
    """What stays of a ruling once its result is posted."""
    keep = Button.to("Keep as a move", "keep", participant.train.id, attempt.id)
    return [f"-# ✓ Ruled: {escape(_stakes_text(draft_of(participant, attempt)))}", (keep,)]


def _style(option: Option) -> Look:
    return SUCCESS if option.chosen else SECONDARY


def _stakes_text(draft: Draft) -> str:
    """With no targets the effect lands on the one who tries it, which must be plain before they roll."""
    whom = [one.name for one in draft.targets if not one.hidden] if draft.targets else [draft.who.name]
    return checks.stakes_text(draft.ruling, targets=whom if draft.effect else ())


def _stakes(participant: Participant, attempt: Attempt, caller: Caller) -> str:
    told = escape(_stakes_text(draft_of(participant, attempt)))
    try:
        chances = odds(participant.system, participant.scene, call_for(participant, attempt), caller)
    except Refusal as refusal:
        return f"{told}\n-# {escape(secrecy.masked(str(refusal)))}"
    if chances.aim is not None:
        aim = "that they fail to resist" if attempt.ruling.save and attempt.targets else "to succeed"
        told = f"**{chances.aim_text}** {aim}. {told}"
    risks = [what for what, chance in chances.outcomes.items() if chance != chances.aim]
    detail = " · ".join(map(chances.outcome_text, risks[:_RISKS]))
    return told + (detail and f"\n-# {escape(detail)}")
