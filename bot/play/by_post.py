"""Who has acted this round, and from where: for digests, and for ending a round of play by post."""

from collections.abc import Sequence

from bot.rules.model import options
from bot.rules.model.scene import Anyone
from bot.store.records import Train


def note_acting(train: Train, members: Sequence[Anyone], channel: int) -> None:
    acted = train.running.acted.setdefault(channel, [])
    acted += [who.id for who in members if who.id not in acted]


def yet_to_act(train: Train) -> list[Anyone]:
    """Those played by hand who still have a turn. Someone outside the turn order has one until they act."""
    system, scene = train.system, train.scene
    up, order = {who.id for who in system.up(scene)}, {turn.name: turn for turn in system.order(scene)}
    acted = {id for ids in train.running.acted.values() for id in ids}

    def has_turn(who: Anyone) -> bool:
        turn = order.get(who.name) or order.get(who.group)
        return who.id in up or (not turn.done if turn else who.owner is not None and who.id not in acted)

    return [
        who
        for who in scene.seen()
        if not (who.auto or who.order) and system.able(scene, who) and has_turn(who)
    ]


def everyone_finished(train: Train) -> bool:
    """Whether a round of play by post has no more to wait for from its players or its GM."""
    played = options.BY_POST(train.scene) and train.scene.round and train.running.acted
    return bool(played and not yet_to_act(train))
