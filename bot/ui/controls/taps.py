"""What each button and form does. Its id is a verb and the verb's arguments, so it outlives any restart.

Every tap reloads the train and checks the user's rights again. Verbs and their arguments are a stored
format: buttons from earlier releases stay in channels.
"""

from collections.abc import Mapping
from functools import cache, partial
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from bot.play.orders import dispatch
from bot.play.orders.game import Answer, NextRound, Undo
from bot.play.orders.lifecycle import End
from bot.play.unit_of_work import Outcome
from bot.rules.model.refusal import Refusal
from bot.ui import controls
from bot.ui.controls.forms import Field, form
from bot.ui.controls.verbs import VERBS, Verb, in_menu, verb
from bot.ui.render.parts import Part
from bot.ui.transport.client import Interaction
from bot.ui.transport.responder import Responder


@cache
def verbs() -> Mapping[str, Verb]:
    """Every module of this package may register verbs, so all are imported first."""
    for module in iter_modules(controls.__path__):
        import_module(f"{controls.__name__}.{module.name}")
    return VERBS


async def route(interaction: Interaction) -> None:
    data: Any = interaction.data
    name, *args = data["custom_id"].split(":")
    async with Responder(interaction) as responder:
        if not (known := verbs().get(name)):
            raise Refusal("That button no longer works. `/train show` brings a fresh board.")
        if known.for_train:
            responder.train = int(args.pop(0))
        await known.handler(responder, *args, *data.get("values", []), *_typed(data.get("components", [])))


def _typed(components: list[Any]) -> list[str]:
    """What each field of a form holds, in order. Several choices of a select come one to a line."""
    rows = (outer.get("components") or [outer.get("component")] for outer in components)
    fields = (one for row in rows for one in row if one)
    return ["\n".join(one["values"]) if "values" in one else one.get("value") or "" for one in fields]


# The board


@verb("next")
async def _next(responder: Responder, round: str) -> None:
    async def closing(outcome: Outcome) -> list[Part]:
        return ["-# Not yet." if outcome.buttons else "-# ✓ Next round"]

    await responder.submit(NextRound(int(round)), closing=closing if in_menu(responder) else "")


@verb("undo")
async def _undo(responder: Responder, revision: str) -> None:
    await responder.submit(Undo(1, int(revision)))


@verb("end")
async def _end(responder: Responder) -> None:
    await responder.submit(End(), closing="The train has ended.")


@verb("dismiss", for_train=False)
async def _dismiss(responder: Responder) -> None:
    await responder.replace("Nothing has changed.")


# Under a result


@verb("answer")
async def _answer(responder: Responder, question: str, *key: str) -> None:
    await responder.submit(Answer(int(question), ":".join(key)))


@verb("faces")
async def _faces(responder: Responder, question: str) -> None:
    participant = await responder.look()
    prompt = Answer(int(question), "").open_to(participant).prompt
    help = "One number a die, in order. A die that explodes is followed by its next face."
    faces = Field(prompt, hint="8 3 2", longest=1_000, help=help, name="faces")
    await responder.ask(form("What did you throw?", f"answer:{participant.train.id}:{question}", faces))


# Requests


@verb("approve", for_train=False)
async def _approve(responder: Responder, request: str) -> None:
    await responder.perform(
        partial(dispatch.approve, id=int(request)), closing=_settled(responder, "Accepted")
    )


@verb("decline", for_train=False)
async def _decline(responder: Responder, request: str) -> None:
    await responder.perform(
        partial(dispatch.decline, id=int(request)), closing=_settled(responder, "Declined")
    )


def _settled(responder: Responder, how: str) -> str:
    """What a request's message becomes: its heading, and who answered it."""
    tapped = responder.interaction.message
    if not tapped or in_menu(responder):
        return "-# ✓ Confirmed" if how == "Accepted" else "Nothing has changed."
    heading = next((line for line in tapped.content.splitlines() if line.startswith("**")), "")
    return f"{heading}\n-# {how} by {responder.interaction.user.mention}."
