"""Slash commands made from the actions that the rules declare."""

import inspect
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from discord import app_commands

from bot.play.orders.game import Act
from bot.rules.model.scene import Character
from bot.rules.runtime.actions import Action, Parameter, Value
from bot.rules.runtime.system import AnySystem
from bot.rules.text import secrecy
from bot.ui.render.odds import odds_lines
from bot.ui.render.text import escape, markdown
from bot.ui.transport.client import Interaction
from bot.ui.transport.responder import Responder
from cogs import completing
from cogs.completing import Completer

Command = app_commands.Command[Any, ..., None]


@dataclass(frozen=True)
class _Option:
    name: str
    annotation: object
    help: str
    required: bool = False
    choices: Sequence[str] = ()
    completer: Completer | None = None


def without_blanks(**options: Value | None) -> dict[str, Value]:
    """The options that were filled in."""
    return {name: value for name, value in options.items() if value is not None}


async def play(responder: Responder, order: Act, *, odds: bool = False) -> None:
    """Carry out an action, or with `odds` only tell its chances."""
    if not odds:
        await responder.submit(order)
        return
    participant = await responder.look()
    _, calls = order.calls(participant, participant.caller())
    await responder.whisper(markdown(await responder.compute(odds_lines, participant, calls)))


def action_command(action: Action, system: AnySystem) -> Command:
    """One of a system's actions, with the `who` and `odds` that they all share."""
    options = [_option(parameter, action) for parameter in action.parameters.values()]
    takes_actor = "who" not in action.parameters and (action.has_actor or not action.gm)
    if takes_actor:
        options.append(
            _Option("who", str, "Who acts, if not your usual", completer=completing.actors(action))
        )
    if action.odds:
        options.append(_Option("odds", bool, "Only show the chances"))

    async def run(responder: Responder, given: dict[str, Value]) -> None:
        odds = bool(given.pop("odds", False))
        who = _pop_who(given) if takes_actor else None
        await play(responder, Act(action.name, who, given, system.key), odds=odds)

    return _command(action.name, f"GM: {action.help}" if action.gm else action.help, options, run)


def lookup_command(lookup: Action, system: AnySystem) -> Command:
    async def run(responder: Responder, given: dict[str, Value]) -> None:
        if lookup.positional:
            participant = await responder.look()
            participant.check_system(system.key)
            answer = lookup.play(participant.scene, **lookup.arguments(given, participant.scene))
        else:
            answer = lookup.play(**lookup.arguments(given, None))
        await responder.announce(escape(secrecy.masked(str(answer))))

    options = [_option(parameter, lookup) for parameter in lookup.parameters.values()]
    return _command(lookup.name, lookup.help, options, run)


def step_command(step: Action, completers: Mapping[str, Completer] | None = None) -> Command:
    """A shared step such as "gm place", as the subcommand `place`."""
    options = [_option(one, step, (completers or {}).get(one.name)) for one in step.parameters.values()]
    if step.has_actor:
        options.insert(
            0, _Option("who", str, "A character or a group", required=True, completer=completing.anyone)
        )

    async def run(responder: Responder, given: dict[str, Value]) -> None:
        who = _pop_who(given)
        await responder.submit(Act(step.name, who, given))

    return _command(step.name.split()[-1], step.help, options, run)


def _pop_who(given: dict[str, Value]) -> str | None:
    return str(given.pop("who")) if "who" in given else None


def _option(parameter: Parameter, action: Action, completer: Completer | None = None) -> _Option:
    """Bounds are left to the rules, whose refusal names the limit where Discord's would not."""
    help = parameter.help
    annotation: object = parameter.kind
    if parameter.kind is Character:
        annotation, completer = str, completing.targets
    elif parameter.choices:
        annotation = str
    if help.complete:
        completer = completing.declared(action, help.complete)
    return _Option(parameter.name, annotation, help.text, parameter.required, parameter.choices, completer)


def _command(
    name: str,
    help: str,
    options: list[_Option],
    run: Callable[[Responder, dict[str, Value]], Awaitable[None]],
) -> Command:
    async def callback(interaction: Interaction, **given: Value | None) -> None:
        async with Responder(interaction) as responder:
            await run(responder, without_blanks(**given))

    # discord.py reads a command's options from its callback's signature.
    declared = inspect.Parameter
    parameters = [declared("interaction", declared.POSITIONAL_OR_KEYWORD)]
    for option in options:
        default = declared.empty if option.required else None
        parameters.append(
            declared(option.name, declared.KEYWORD_ONLY, default=default, annotation=option.annotation)
        )
    vars(callback)["__signature__"] = inspect.Signature(parameters)

    command: Command = app_commands.Command(name=name, description=help[:100], callback=callback)
    app_commands.describe(**{option.name: option.help for option in options})(command)
    for option in options:
        if option.choices:
            choices = [app_commands.Choice(name=choice, value=choice) for choice in option.choices]
            app_commands.choices(**{option.name: choices})(command)
        elif option.completer:
            command.autocomplete(option.name)(option.completer)
    return command
