"""The move that the bot would make, which leads the menu of a GM's character who is played by hand."""

from dataclasses import dataclass
from typing import Self

from bot.play import error_log
from bot.play.orders.game import Act
from bot.rules.autoplay import chooser
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Anyone, AnyScene, Character
from bot.rules.runtime.actions import Action, Call
from bot.rules.runtime.catalogue import actions_by_name
from bot.rules.runtime.menu import Move, candidates
from bot.rules.text import secrecy
from bot.ui.choices.actor import CHANGED, Actor
from bot.ui.choices.paging import key_of
from bot.ui.render.odds import chance_label
from bot.ui.render.parts import SUCCESS, Button
from bot.ui.render.text import clip


@dataclass(frozen=True)
class Suggested:
    actor: Actor
    move: Move
    reason: str
    members: list[Anyone]
    """Those who would make it: the one it was worked out for, and the rest of their group in that place."""

    @classmethod
    def of(cls, actor: Actor) -> Self | None:
        """For a GM's NPCs, and in `/play` for a player's first round, or for every round on easy."""
        system, scene, seat = actor.participant.system, actor.participant.scene, actor.participant.seat
        game = actor.participant.train.running.game
        learning = game and (game.difficulty == "easy" or scene.round <= 1)
        owner = seat.number if learning else None
        due = [who for who in system.tactician.due(scene) if who in actor.members and who.owner == owner]
        if not (due and (seat.gm or learning)):
            return None
        try:
            plan = chooser.suggestion(system, scene, who := due[0])
        except Exception as error:
            error_log.report(error, "suggesting a move")
            return None
        if not plan:
            return None
        action = actions_by_name(system)[plan.call.name]
        offered = candidates(scene, actor.participant.caller(), who, action)
        unlisted = Move(action, _label(scene, action, plan.call), plan.call)
        move = next((move for move in offered if move.call == plan.call), unlisted)
        beside = [other for other in due if system.where(scene, other) == system.where(scene, who)]
        return cls(actor, move, secrecy.unveiled(plan.reason), beside)

    def button(self) -> Button:
        participant = self.actor.participant
        chance = chance_label(participant, [self.move])
        label = f"★ {clip(self.move.name, 45)}{chance and f' · {chance}'}"
        where = (participant.train.id, self.actor.code, key_of(self.move.call), participant.stamp)
        return Button.to(label, "suggestion", *where, style=SUCCESS)


def order(actor: Actor, key: str, after: int) -> tuple[Act, str]:
    """What a tap on the suggestion plays, provided that it is still the same, and what to call it."""
    if not (suggested := Suggested.of(actor)) or key_of(suggested.move.call) != key:
        raise Refusal(CHANGED)
    call = suggested.move.call
    who = tuple(member.id for member in suggested.members) if call.who is not None else None
    return Act(call.name, who, call.args, after=after), suggested.move.name


def _label(scene: AnyScene, action: Action, call: Call) -> str:
    """For a call that the menu does not offer in just that form."""
    words = []
    for name, value in call.args.items():
        if action.parameters[name].kind is Character and (who := scene.character(int(value))):
            words.append(who.name)
        elif value:
            words.append(value if isinstance(value, str) else name if value is True else f"{name} {value}")
    return ", ".join(words)
