"""The scenes that `/play` offers, and what its players may not do there."""

from dataclasses import dataclass
from functools import cache

from bot.play.context import Participant
from bot.play.editor import TrainEditor
from bot.play.posting.announcer import Telling
from bot.rules.autoplay import joining
from bot.rules.files.scenario import parse_scenario
from bot.rules.gm import roster
from bot.rules.model.events import Line, Style
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Anyone
from bot.rules.runtime.actions import Action, Call, Right, Value
from bot.rules.runtime.system import AnySystem
from bot.rules.text.names import choose
from bot.rules.text.wording import listed
from bot.rules.train import briefing
from bot.store.records import Train

MOST_PLAYERS = 8
ABANDONED_SECONDS = 60 * 60
_GMS_CALLS = ("modifier", "cover", "obstacle", "range", "drop", "edge")
"""The options that overrule what the rules would work out."""


@dataclass(frozen=True)
class Playable:
    system: AnySystem
    preset: str
    title: str
    premise: str


@cache
def scenes_of(system: AnySystem) -> tuple[Playable, ...]:
    """The presets that say where the players come in. Any battle of two crews can be played too."""
    scenarios = {name: parse_scenario(text) for name, text in system.presets.items()}
    return tuple(
        Playable(system, name, scenario.title or system.title, scenario.description)
        for name, scenario in scenarios.items()
        if scenario.players or system.duels
    )


def find_scene(system: AnySystem, preset: str | None) -> Playable:
    scenes = {one.preset: one for one in scenes_of(system)}
    if not scenes:
        raise Refusal(
            f"{system.title} has no scene to play without a GM. `/play` alone lists those there are."
        )
    if not preset:
        return next(iter(scenes.values()))
    by_title = {one.title: one.preset for one in scenes.values()}
    name = by_title.get(preset) or choose(preset, system.presets, f"{system.title} preset")
    if name not in scenes:
        raise Refusal(f"The {name} preset needs a GM. With `/play`, choose {listed(scenes, 'or')}.")
    return scenes[name]


def is_abandoned(train: Train, now: float) -> bool:
    """Whether this is a game of `/play` that has stood still long enough to give up its channel."""
    game = train.running.game
    return bool(game and now - game.moved_at > ABANDONED_SECONDS)


def check_allowed(participant: Participant, action: Action, args: dict[str, Value]) -> None:
    """Refuse the changes to a roster that would be a GM's powers in a player's hands."""
    game, scene, seat = participant.train.running.game, participant.scene, participant.seat
    if not game or (participant.directs and action.right is not Right.JOIN):
        return
    if action.right is Right.REMOVE:
        raise Refusal("Nobody leaves this game's party. `/character orders` with auto lets the bot play on.")
    if action.right is Right.EDIT and args.keys() - {"name", "ask"}:
        raise Refusal("In a game with no GM, only the rules change a sheet or a side.")
    if action.right is not Right.JOIN:
        return
    participant.check_not_over()
    if seat.number in game.played:
        raise Refusal("You have already played in this game. Tap Join to take over one of the bot's party.")
    check_room(participant)
    usual = {"side": game.side, "count": 1, "hidden": False, **briefing.joining(scene)}
    if "recruits" in args or any(usual.get(key) != args[key] for key in args.keys() - {"name", "sheet"}):
        raise Refusal("Here each player brings one character, to the party's side. Give a name and a sheet.")


def note_options(participant: Participant, args: dict[str, Value]) -> list[Line]:
    """Take the game off the scores if a player makes a GM's call, as an undo does. Gives the line to post."""
    game = participant.train.running.game
    typed = next((name for name in _GMS_CALLS if name in args), None)
    if not (game and typed) or game.unranked:
        return []
    game.unranked = f"a player set the {typed} option"
    return [Line(f"With the {typed} option set, this game will not count for the best scores.", Style.NOTE)]


def check_room(participant: Participant) -> None:
    players = sum(seat.player for seat in participant.train.running.seats)
    if players >= MOST_PLAYERS and not participant.seat.player:
        raise Refusal(f"A game takes at most {MOST_PLAYERS} players. `/play` starts another in a thread.")


def welcome(editor: TrainEditor, participant: Participant, newcomers: list[Anyone], sheet: str) -> None:
    """Fit a player's own character into the party, in place of their last one or one of the bot's."""
    train, seat = editor.train, participant.seat
    if not (game := train.running.game):
        return
    seat.player, seat.sheet = True, sheet
    game.own_sheets |= not joining.is_stock(train.system, train.scene, sheet)
    theirs = [who for who in train.scene.characters if who.owner == seat.number and who not in newcomers]
    leaving = theirs or list(filter(None, [joining.spare_member(train.system, train.scene, game.side)]))
    if leaving and newcomers:
        editor.play_on([Call(roster.remove.name, who.id) for who in leaving], Telling(passes=True))
    else:
        game.unrank("the party grew")
