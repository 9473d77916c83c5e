"""How a button or a form finds its handler. Any module of this package can add one:

    @verb("rematch")
    async def _rematch(responder: Responder, round: str) -> None: ...

    Button.to("Rematch", "rematch", train.id, scene.round)

The handler gets the id's arguments as text, then a select's values or each field of a form.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

from bot.play.context import RequestContext
from bot.play.unit_of_work import UnitOfWork
from bot.ui.render.parts import Part
from bot.ui.transport.responder import Responder

T = TypeVar("T")
Handler = Callable[..., Awaitable[None]]


@dataclass(frozen=True)
class Verb:
    handler: Handler
    for_train: bool


VERBS: dict[str, Verb] = {}


def verb(name: str, *, for_train: bool = True) -> Callable[[Handler], Handler]:
    """Register a handler. With `for_train`, the id's first argument names the train and is checked."""

    def register(handler: Handler) -> Handler:
        if name in VERBS:
            raise TypeError(f"Two handlers share the verb {name}")
        VERBS[name] = Verb(handler, for_train)
        return handler

    return register


def in_menu(responder: Responder) -> bool:
    """Whether the tapped message is a private one, which may be rewritten."""
    return bool((tapped := responder.interaction.message) and tapped.flags.ephemeral)


async def show(responder: Responder, build: Callable[[], list[Part]]) -> None:
    """Open a menu, or move on within one. A worker builds it, so `build` must not be a closure."""
    await present(responder, await responder.compute(build))


async def present(responder: Responder, parts: list[Part]) -> None:
    await (responder.replace(*parts) if in_menu(responder) else responder.whisper(*parts, framed=True))


async def stored(responder: Responder, job: Callable[[UnitOfWork, RequestContext], T]) -> T:
    """Commit a job that posts nothing, such as a change to a form, and give its result."""
    results: list[T] = []
    await responder.service.perform(responder.context, lambda *given: results.append(job(*given)))
    return results[-1]
