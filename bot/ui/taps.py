"""What each button and form does. Its id is a verb and the verb's arguments, so it outlives any restart.

Every tap reloads the train and checks the user's rights again. Verbs and their arguments are a stored
format: buttons from earlier releases stay in channels.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from discord import TextStyle, ui

from bot.play import desk, keeping
from bot.play.acting import Act, Answer, NextRound, Undo
from bot.play.lifecycle import End
from bot.rules.refusal import Refusal
from bot.ui import importing, menus
from bot.ui.client import Interaction
from bot.ui.exchange import Exchange
from bot.ui.menus import Actor
from bot.ui.pages import Part
from bot.ui.text import clip, escape

_Handler = Callable[..., Awaitable[None]]


@dataclass(frozen=True)
class _Verb:
    handler: _Handler
    for_train: bool


_VERBS: dict[str, _Verb] = {}


def _verb(name: str, *, for_train: bool = True) -> Callable[[_Handler], _Handler]:
    """Register a handler. With `for_train`, the id's first argument names the train and is checked."""

    def register(handler: _Handler) -> _Handler:
        _VERBS[name] = _Verb(handler, for_train)
        return handler

    return register


async def route(interaction: Interaction) -> None:
    data: Any = interaction.data
    name, *args = data["custom_id"].split(":")
    async with Exchange(interaction) as exchange:
        if not (verb := _VERBS.get(name)):
            raise Refusal("That button no longer works. `/train show` brings a fresh board.")
        if verb.for_train:
            exchange.train = int(args.pop(0))
        await verb.handler(exchange, *args, *_typed(data.get("components", [])))


def _typed(components: list[Any]) -> list[str]:
    """What was typed into a form."""
    inputs = (one for outer in components for one in outer.get("components") or [outer["component"]])
    return [one["value"] for one in inputs]


def _in_menu(exchange: Exchange) -> bool:
    return bool((tapped := exchange.interaction.message) and tapped.flags.ephemeral)


async def _show(exchange: Exchange, build: Callable[[], list[Part]]) -> None:
    """Open a menu, or move on within one. Working out the odds may take a while, so not on the event loop."""
    parts = await asyncio.to_thread(build)
    await (exchange.replace(*parts) if _in_menu(exchange) else exchange.whisper(*parts, framed=True))


# The board


@_verb("next")
async def _next(exchange: Exchange, round: str) -> None:
    await exchange.submit(NextRound(int(round)), closing="-# ✓ Next round" if _in_menu(exchange) else "")


@_verb("undo")
async def _undo(exchange: Exchange, revision: str) -> None:
    await exchange.submit(Undo(1, int(revision)))


@_verb("end")
async def _end(exchange: Exchange) -> None:
    await exchange.submit(End(), closing="The train has ended.")


@_verb("dismiss", for_train=False)
async def _dismiss(exchange: Exchange) -> None:
    await exchange.replace("Nothing has changed.")


# Join


@_verb("join")
@_verb("recruits")
async def _join(exchange: Exchange, page: str = "0") -> None:
    rider, kept = await exchange.railway.read(
        exchange.visit, lambda tx, rider: (rider, keeping.kept(tx, rider))
    )
    await _show(exchange, partial(menus.join_menu, rider, kept, int(page)))


@_verb("recruit")
async def _recruit(exchange: Exchange, key: str, after: str) -> None:
    order, name = await exchange.railway.read(
        exchange.visit, lambda tx, rider: menus.join_order(rider, keeping.kept(tx, rider), key, int(after))
    )
    await exchange.submit(order, closing=f"-# ✓ {escape(name)}")


# Act


@_verb("act")
async def _act(exchange: Exchange) -> None:
    rider = await exchange.look()
    if rider.scene.result:
        raise Refusal(f"The game is over. {rider.scene.result}")
    if (pending := rider.train.running.pending) and (awaited := rider.scene.character(pending.question.who)):
        raise Refusal(
            f"The table is waiting for {awaited} to answer. `/train show` brings the question back."
        )
    actor = Actor.likeliest(rider)
    await _show(exchange, partial(menus.action_menu, actor) if actor else partial(menus.actor_menu, rider, 0))


@_verb("actors")
async def _actors(exchange: Exchange, page: str) -> None:
    await _show(exchange, partial(menus.actor_menu, await exchange.look(), int(page)))


@_verb("actor")
async def _actor(exchange: Exchange, who: str) -> None:
    await _show(exchange, partial(menus.action_menu, Actor.decode(await exchange.look(), who)))


@_verb("moves")
async def _moves(exchange: Exchange, who: str, action: str, page: str) -> None:
    await _show(
        exchange, partial(menus.move_menu, Actor.decode(await exchange.look(), who), action, int(page))
    )


@_verb("move")
async def _move(exchange: Exchange, who: str, action: str, key: str, after: str) -> None:
    actor = Actor.decode(await exchange.look(), who)
    order, label = await asyncio.to_thread(actor.order, action, key, int(after))
    await exchange.submit(order, closing=f"-# ✓ {escape(label)}")


# Under a result


@_verb("answer")
async def _answer(exchange: Exchange, question: str, *key: str) -> None:
    await exchange.submit(Answer(int(question), ":".join(key)))


@_verb("faces")
async def _faces(exchange: Exchange, question: str) -> None:
    rider = await exchange.look()
    prompt = Answer(int(question), "").open_to(rider).prompt
    form = ui.Modal(title="What did you throw?", custom_id=f"answer:{rider.train.id}:{question}")
    box: ui.TextInput[Any] = ui.TextInput(custom_id="faces", placeholder="8 3 2", max_length=1_000)
    help = "One number a die, in order. A die that explodes is followed by its next face."
    await exchange.ask(form.add_item(ui.Label(text=clip(prompt, 45), description=help, component=box)))


@_verb("suggested")
async def _suggested(exchange: Exchange, action: str, who: str, round: str) -> None:
    await exchange.submit(Act(action, (int(who),), round=int(round)))


# Requests


@_verb("approve", for_train=False)
async def _approve(exchange: Exchange, request: str) -> None:
    await exchange.perform(partial(desk.approve, id=int(request)), closing=_settled(exchange, "Accepted"))


@_verb("decline", for_train=False)
async def _decline(exchange: Exchange, request: str) -> None:
    await exchange.perform(partial(desk.decline, id=int(request)), closing=_settled(exchange, "Declined"))


def _settled(exchange: Exchange, how: str) -> str:
    """What a request's message becomes: its heading, and who answered it."""
    tapped = exchange.interaction.message
    if not tapped or _in_menu(exchange):
        return "-# ✓ Confirmed" if how == "Accepted" else "Nothing has changed."
    heading = next((line for line in tapped.content.splitlines() if line.startswith("**")), "")
    return f"{heading}\n-# {how} by {exchange.interaction.user.mention}."


# Import


def paste_form() -> ui.Modal:
    """A slash command's option holds one line, so longer pastes come through a form."""
    box: ui.TextInput[Any] = ui.TextInput(custom_id="text", style=TextStyle.paragraph, max_length=4_000)
    help = "A stat block, stat lines, or one “Name: sheet” a line."
    form = ui.Modal(title="Import characters", custom_id="paste")
    return form.add_item(ui.Label(text="Paste them here", description=help, component=box))


@_verb("paste", for_train=False)
async def _paste(exchange: Exchange, text: str) -> None:
    await importing.preview(exchange, text)
