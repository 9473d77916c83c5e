"""`/play`: the scenes on offer, starting one, joining it, and what follows its end."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import discord

from bot.play import solo
from bot.play.context import Participant, RequestContext
from bot.play.orders import solo as orders
from bot.play.orders.solo import NewGame, TakePlace
from bot.play.posting import endings
from bot.play.unit_of_work import UnitOfWork
from bot.rules.autoplay import joining
from bot.rules.files.scenario import DIFFICULTIES
from bot.rules.model.refusal import Refusal
from bot.rules.runtime.system import AnySystem
from bot.rules.text.wording import counted
from bot.store import scores, upkeep
from bot.store.database import Tx
from bot.store.snapshots import Systems
from bot.ui.controls.verbs import in_menu, verb
from bot.ui.render.parts import PRIMARY, Button, Part
from bot.ui.render.text import clip, escape
from bot.ui.transport.responder import Responder

_PREMISE = 140
_PLACES = 15
_EVERY_SYSTEM = "*"


def offer(systems: Systems, key: str | None, difficulty: str) -> list[Part]:
    """One system's scenes, or the first of each system's with a button for the rest."""
    shown = (
        solo.scenes_of(systems[key])
        if key
        else [scene for one in systems.values() for scene in solo.scenes_of(one)[:1]]
    )
    if key and not shown:
        solo.find_scene(systems[key], None)
    premises = [
        f"**{escape(one.title)}** · {escape(one.system.title)}\n-# {escape(clip(one.premise, _PREMISE))}"
        for one in shown
    ]
    starts = [
        Button.to(one.title, "play", one.system.key, one.preset, difficulty, style=PRIMARY) for one in shown
    ]
    harder = DIFFICULTIES[(DIFFICULTIES.index(difficulty) + 1) % len(DIFFICULTIES)]
    others = [Button.to(f"Difficulty: {difficulty}", "scenes", key or _EVERY_SYSTEM, harder)]
    if key:
        others.append(Button.to("Other systems", "scenes", _EVERY_SYSTEM, difficulty))
    else:
        more = (one for one in systems.values() if len(solo.scenes_of(one)) > 1)
        others += [Button.to(f"More {one.title}", "scenes", one.key, difficulty) for one in more]
    return ["**Pick a scene.** The bot plays everyone else.", *premises, tuple(starts), tuple(others)]


@verb("scenes", for_train=False)
async def _scenes(responder: Responder, key: str, difficulty: str) -> None:
    systems = responder.service.systems
    await responder.replace(*offer(systems, key if key in systems else None, difficulty))


@verb("play", for_train=False)
async def _play(responder: Responder, key: str, preset: str, difficulty: str) -> None:
    await start(responder, NewGame(key, preset, difficulty))


@verb("play-again")
async def _play_again(responder: Responder) -> None:
    participant = await responder.look()
    running = participant.train.running
    if not (running.game and participant.scene.result):
        raise Refusal("This game is not over. Tap Act to play on.")
    await start(
        responder,
        NewGame(participant.system.key, running.preset, running.game.difficulty, participant.seat.sheet),
    )


async def start(responder: Responder, new: NewGame) -> None:
    """Start a game here, or in a new thread if this channel is taken."""
    service, context, taken = responder.service, responder.context, False

    def prepare(work: UnitOfWork) -> None:
        nonlocal taken
        taken = orders.needs_thread(work, context, new)
        # The second of two taps would otherwise find the channel taken by the first, and open a thread.
        if context.message and not upkeep.first_sight(work.tx, context.message, work.now):
            raise Refusal("That button has been used. `/play` starts another game.")

    await service.write(prepare)
    closing = "-# ✓ All aboard" if in_menu(responder) else ""
    if not taken:
        await responder.perform(partial(orders.start, new=new), closing=closing)
        return
    thread = await _new_thread(responder, solo.find_scene(service.systems[new.system], new.preset).title)

    def start_there(work: UnitOfWork, context: RequestContext) -> None:
        orders.start(work, replace(context, channel=thread.id, parent=thread.parent_id), new, moved=True)
        work.outcome.notices.append(f"This channel has a train, so your game is in {thread.mention}.")

    await responder.perform(start_there, closing=closing)


async def _new_thread(responder: Responder, title: str) -> discord.Thread:
    interaction = responder.interaction
    here, allowed = interaction.channel, interaction.app_permissions
    parent = here.parent if isinstance(here, discord.Thread) else here
    cannot = Refusal(
        "This channel has a train, and I cannot open a thread here. That takes Create Public Threads and "
        "Send Messages in Threads. Use `/play` in a thread of your own, or in another channel."
    )
    if not (
        isinstance(parent, discord.TextChannel)
        and allowed.create_public_threads
        and allowed.send_messages_in_threads
    ):
        raise cannot
    try:
        return await parent.create_thread(
            name=title, type=discord.ChannelType.public_thread, auto_archive_duration=60
        )
    except discord.Forbidden:
        raise cannot from None


@verb("party")
async def _party(responder: Responder) -> None:
    """Join, in a game: the bot's members of the party come first."""
    participant = await responder.look()
    system, scene, train = participant.system, participant.scene, participant.train
    if not (game := train.running.game) or scene.result:
        raise Refusal("This game is over. `/play` starts another.")
    free = joining.open_places(system, scene, game.side)[:_PLACES]
    states = ((who, [system.where(scene, who), system.health(scene, who).text]) for who in free)
    about = [f"-# **{escape(who.name)}** {escape(', '.join(filter(None, state)))}" for who, state in states]
    buttons = [Button.to(who.name, "take-place", train.id, who.id, style=PRIMARY) for who in free]
    if participant.seat.number not in game.played and not system.duels:
        buttons.append(Button.to("Someone new…", "join", train.id))
    if not buttons:
        raise Refusal("The party has no place free. `/play` starts a game of your own, in a thread.")
    await responder.whisper("**Who will you play?**", *about, tuple(buttons), framed=True)


@verb("take-place")
async def _take_place(responder: Responder, who: str) -> None:
    await responder.submit(TakePlace(int(who)), closing="-# ✓ You are aboard")


@verb("scores")
async def _scores(responder: Responder) -> None:
    def read(tx: Tx, participant: Participant) -> list[str]:
        game = participant.train.running.game
        tables = [endings.score_table(participant.train, game)] if game else []
        return best_scores(tx, responder.service.systems, tables, scores.KEPT)

    await responder.whisper(*await responder.service.read(responder.context, read))


def best_scores(tx: Tx, systems: Systems, tables: Iterable[scores.Table], most: int) -> list[str]:
    lists = [
        "\n".join([f"**{escape(_title(systems[table.system], table.preset))}** · {table.difficulty}", *rows])
        for table in tables
        if table.system in systems
        and (rows := [_row(*one) for one in enumerate(scores.best(tx, table)[:most], 1)])
    ]
    return lists or ["No scores yet. Finish a game of `/play`, with no undo, to set one."]


def _title(system: AnySystem, preset: str) -> str:
    return next((one.title for one in solo.scenes_of(system) if one.preset == preset), preset)


def _row(place: int, score: scores.Score) -> str:
    how = f"{'won' if score.won else 'lost'} in {counted(score.rounds, 'round')}"
    if score.own_sheets:
        how += ", own sheet"
    return f"{place}. **{score.score}** {' '.join(f'<@{user}>' for user in score.users)} ({how})"
