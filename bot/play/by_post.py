"""Who has acted this round, and from where: for digests, and for ending a round of play by post."""

from collections.abc import Sequence

from bot.rules.model import options
from bot.rules.model.scene import Anyone
from bot.store.records import Train


def note_acting(train: Train, members: Sequence[Anyone], channel: int, *, passes: bool = False) -> None:
    running = train.running
    acted = running.acted.setdefault(channel, [])
    acted += [who.id for who in members if who.id not in acted]
    if options.BY_POST(train.scene):
        seats = {who.owner for who in members} - set(running.finished)
        running.finished += [seat for seat in seats if seat and _has_finished(train, seat, passes)]


def _has_finished(train: Train, seat: int, passes: bool) -> bool:
    """Whether a player who has just acted has no turn left in this round."""
    system, scene = train.system, train.scene
    theirs = [who for who in scene.seen() if who.owner == seat and not who.auto and system.able(scene, who)]
    if any(who in theirs for who in system.up(scene)):
        return False
    names = {name for who in theirs for name in (who.name, who.group)}
    to_come = [turn for turn in system.order(scene) if turn.name in names and not turn.done]
    return not to_come or (passes and len(theirs) == 1)


def everyone_finished(train: Train) -> bool:
    if not (options.BY_POST(train.scene) and train.scene.round and train.running.finished):
        return False
    return set(train.playing) <= set(train.running.finished)
