"""What each button and form does. Its id is a verb and the verb's arguments, so it outlives any restart.

Every tap reloads the train and checks the user's rights again. Verbs and their arguments are a stored
format: buttons from earlier releases stay in channels.
"""

import asyncio
from collections.abc import Mapping
from functools import cache, partial
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from discord import TextStyle, ui

from bot.play import saved_characters
from bot.play.orders import dispatch
from bot.play.orders.game import Act, Answer, NextRound, Undo
from bot.play.orders.lifecycle import End
from bot.rules.model.refusal import Refusal
from bot.ui import controls
from bot.ui.controls import importing, menus
from bot.ui.controls.menus import Actor
from bot.ui.controls.verbs import VERBS, Verb, in_menu, show, verb
from bot.ui.render.text import clip, escape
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
    await responder.submit(NextRound(int(round)), closing="-# ✓ Next round" if in_menu(responder) else "")


@verb("undo")
async def _undo(responder: Responder, revision: str) -> None:
    await responder.submit(Undo(1, int(revision)))


@verb("end")
async def _end(responder: Responder) -> None:
    await responder.submit(End(), closing="The train has ended.")


@verb("dismiss", for_train=False)
async def _dismiss(responder: Responder) -> None:
    await responder.replace("Nothing has changed.")


# Join


@verb("join")
@verb("recruits")
async def _join(responder: Responder, page: str = "0") -> None:
    participant, kept = await responder.service.read(
        responder.context, lambda tx, participant: (participant, saved_characters.kept(tx, participant))
    )
    await show(responder, partial(menus.join_menu, participant, kept, int(page)))


@verb("recruit")
async def _recruit(responder: Responder, key: str, after: str) -> None:
    order, name = await responder.service.read(
        responder.context,
        lambda tx, participant: menus.join_order(
            participant, saved_characters.kept(tx, participant), key, int(after)
        ),
    )
    await responder.submit(order, closing=f"-# ✓ {escape(name)}")


# Act


@verb("act")
async def _act(responder: Responder) -> None:
    participant = await responder.look()
    if participant.scene.result:
        raise Refusal(f"The game is over. {participant.scene.result}")
    if (pending := participant.train.running.pending) and (
        awaited := participant.scene.character(pending.question.who)
    ):
        raise Refusal(
            f"The table is waiting for {awaited} to answer. `/train show` brings the question back."
        )
    actor = Actor.likeliest(participant)
    await show(
        responder, partial(menus.action_menu, actor) if actor else partial(menus.actor_menu, participant, 0)
    )


@verb("actors")
async def _actors(responder: Responder, page: str) -> None:
    await show(responder, partial(menus.actor_menu, await responder.look(), int(page)))


@verb("actor")
async def _actor(responder: Responder, who: str) -> None:
    await show(responder, partial(menus.action_menu, Actor.decode(await responder.look(), who)))


@verb("moves")
async def _moves(responder: Responder, who: str, action: str, page: str) -> None:
    await show(
        responder, partial(menus.move_menu, Actor.decode(await responder.look(), who), action, int(page))
    )


@verb("move")
async def _move(responder: Responder, who: str, action: str, key: str, after: str) -> None:
    actor = Actor.decode(await responder.look(), who)
    order, label = await asyncio.to_thread(actor.order, action, key, int(after))
    await responder.submit(order, closing=f"-# ✓ {escape(label)}")


# Under a result


@verb("answer")
async def _answer(responder: Responder, question: str, *key: str) -> None:
    await responder.submit(Answer(int(question), ":".join(key)))


@verb("faces")
async def _faces(responder: Responder, question: str) -> None:
    participant = await responder.look()
    prompt = Answer(int(question), "").open_to(participant).prompt
    form = ui.Modal(title="What did you throw?", custom_id=f"answer:{participant.train.id}:{question}")
    box: ui.TextInput[Any] = ui.TextInput(custom_id="faces", placeholder="8 3 2", max_length=1_000)
    help = "One number a die, in order. A die that explodes is followed by its next face."
    await responder.ask(form.add_item(ui.Label(text=clip(prompt, 45), description=help, component=box)))


@verb("suggested")
async def _suggested(responder: Responder, action: str, who: str, round: str) -> None:
    await responder.submit(Act(action, (int(who),), round=int(round)))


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


# Import


def paste_form() -> ui.Modal:
    """A slash command's option holds one line, so longer pastes come through a form."""
    box: ui.TextInput[Any] = ui.TextInput(custom_id="text", style=TextStyle.paragraph, max_length=4_000)
    help = "A stat block, stat lines, or one “Name: sheet” a line."
    form = ui.Modal(title="Import characters", custom_id="paste")
    return form.add_item(ui.Label(text="Paste them here", description=help, component=box))


@verb("paste", for_train=False)
async def _paste(responder: Responder, text: str) -> None:
    await importing.preview(responder, text)
