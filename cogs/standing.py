"""The subcommands that leave things to the bot: `/gm auto`, `/character orders` and `/character answers`."""

from typing import Any

from discord import app_commands

from bot.play.context import Participant
from bot.play.orders.standing import NPCS, GiveOrders, SetAuto
from bot.rules.rulings import crowds
from bot.rules.runtime.actors import callable_names, controlled
from bot.store.database import Tx
from bot.ui.choices.standing import answers_menu
from bot.ui.choices.typed import order_names
from bot.ui.transport.client import Interaction
from bot.ui.transport.responder import Responder
from cogs import completing
from cogs.generated import Command


@completing.for_directors
def _crowds(participant: Participant, filled: Any) -> list[str]:
    return [NPCS, *crowds.choices(participant.scene, gm=participant.seat.gm)]


@completing.from_train
def _own(tx: Tx, participant: Participant, filled: Any) -> list[str]:
    return list(callable_names(controlled(participant.scene, participant.caller()), sides=True))


def gm_commands() -> list[Command]:
    @app_commands.command()
    @app_commands.autocomplete(who=_crowds, order=completing.from_scene(order_names))
    async def auto(interaction: Interaction, who: str, on: bool = True, order: str = "") -> None:
        """Let a character, a group or a side play itself, or take it back

        Args:
            who: A character, a group, a side, NPCs or everyone
            on: False takes them back
            order: hold, guard Safe, attack Ada, go to car 3 roof or flee
        """
        async with Responder(interaction) as responder:
            await responder.submit(SetAuto(who, on, order))

    return [auto]


def character_commands() -> list[Command]:
    @app_commands.command()
    @app_commands.autocomplete(order=completing.from_scene(order_names), who=_own)
    async def orders(interaction: Interaction, order: str, who: str | None = None) -> None:
        """Give your character or crew a standing order, or let the bot play them

        Args:
            order: auto, off, hold the cab, attack Captain, go to car 3 roof...
            who: Whom, if not your usual
        """
        async with Responder(interaction) as responder:
            await responder.submit(GiveOrders(order, who))

    @app_commands.command()
    async def answers(interaction: Interaction) -> None:
        """Choose what you spend when a question's time runs out"""
        async with Responder(interaction) as responder:
            await responder.whisper(*answers_menu(await responder.look()), framed=True)

    return [orders, answers]
