"""What the bot has to do on a train, and when. It follows from the train's state, so a restart loses none."""

from dataclasses import dataclass

from bot.play import by_post
from bot.rules.autoplay import driver
from bot.rules.model import options
from bot.rules.model.scene import Anyone
from bot.store.records import Paused, Train

READING_SECONDS = 8
"""The gap between the bot's runs when no person is playing."""


@dataclass(frozen=True)
class Job:
    """A run of turns, or else the end of the round."""

    ends_round: bool = False
    passing: frozenset[int] = frozenset()
    """Characters whose turns are passed, because the round is ending."""
    standing_in: frozenset[int] = frozenset()
    """Characters whom the bot plays for once, because their player has let the deadline go by."""


def next_job(train: Train) -> Job | None:
    system, scene, running = train.system, train.scene, train.running
    stopped = running.bot_held or running.paused in (Paused.BY_GM, Paused.FAULT)
    if train.ended_at or scene.result or running.pending or stopped:
        return None
    if running.round_ending or by_post.everyone_finished(train):
        if not has_turns_left(train):
            return Job(ends_round=True)
        return Job(passing=frozenset(who.id for who in scene.characters if by_hand(who)))
    if driver.waiting(system, scene):
        return Job()
    if _rounds_follow(train) and driver.everyone_acted(system, scene):
        return Job(ends_round=True)
    if running.game and (late := _keeping_others_waiting(train, running.game.last_player)):
        return Job(standing_in=late)
    return None


def due(train: Train, now: float, *, after_bot: bool) -> float | None:
    """When the next job is to be done. `after_bot` says that the bot made the latest revision."""
    if not (job := next_job(train)):
        return None
    if job.standing_in:
        return now + options.DEADLINE(train.scene)
    if not unattended(train) or train.running.round_ending:
        return now
    return now + READING_SECONDS if after_bot else max(now, train.running.bot_due or now)


def about_to_move(train: Train) -> bool:
    """Whether the bot goes next, rather than any player."""
    job = next_job(train) if train.running.bot_due else None
    return bool(job and not job.standing_in)


def by_hand(who: Anyone) -> bool:
    return not (who.auto or who.order)


def has_turns_left(train: Train) -> bool:
    """Whether ending the round now could cost one of the bot's characters their turn."""
    system, scene = train.system, train.scene
    plays_someone = any(not by_hand(who) and system.able(scene, who) for who in scene.seen())
    return bool(scene.round and plays_someone and not driver.everyone_acted(system, scene))


def unattended(train: Train) -> bool:
    return not any(by_hand(who) and train.system.able(train.scene, who) for who in train.scene.seen())


def _rounds_follow(train: Train) -> bool:
    """Always with no GM. Under one, from when every player is on auto until the scene is decided."""
    scene, running = train.scene, train.running
    if running.game:
        return True
    players = [who for who in scene.seen() if who.owner is not None]
    handed_over = any(who.auto for who in players) and not train.playing
    if not (handed_over and scene.round) or scene.ending or running.every:
        return False
    sides = {who.side for who in scene.characters if train.system.able(scene, who)}
    return len(sides) > 1 or bool(scene.objectives)


def _keeping_others_waiting(train: Train, last_player: int | None) -> frozenset[int]:
    """Those who are up, unless it was their own player who moved last, and so nobody else is waiting."""
    if len(train.playing) < 2 or last_player is None:
        return frozenset()
    up = train.system.tactician.due(train.scene)
    return frozenset(who.id for who in up if who.owner not in (None, last_player))
