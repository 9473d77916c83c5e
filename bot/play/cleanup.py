"""When a server, a channel or a user goes away."""

from bot.play.editor import TrainEditor
from bot.play.orders.lifecycle import forfeit
from bot.play.unit_of_work import UnitOfWork
from bot.store import posts, scores, trains, upkeep
from bot.store.errors import Damaged
from bot.store.records import Paused, Seat


def channel_gone(work: UnitOfWork, channel: int) -> None:
    """Unbind it. A train that is left with no channel ends."""
    id = trains.bound_to(work.tx, channel)
    posts.drop_channel(work.tx, channel)
    trains.unbind(work.tx, channel)
    if id and not trains.channels(work.tx, id):
        trains.close(work.tx, id, work.now)


def server_gone(work: UnitOfWork, server: int) -> None:
    upkeep.purge_server(work.tx, server)


def channel_refuses(work: UnitOfWork, id: int, notice: str, channel: int | None = None) -> None:
    """Pause the timer, and keep the reason for whoever gives the next command.

    A channel that only rides a shared train loses its posts instead, since it must not stop the others.
    """
    if channel and trains.bound_to(work.tx, channel) != id:
        posts.drop_channel(work.tx, channel)
    elif train := trains.load(work.tx, work.systems, id):
        editor, running = TrainEditor(work, train), train.running
        if running.every and not running.paused:
            running.paused = Paused.NO_ACCESS
            notice += " The timer is paused until `/gm resume`."
        if notice not in running.notices:
            running.notices.append(notice)
        editor.save()


def forget(work: UnitOfWork, user: int) -> None:
    """Give up every seat of a user's. Their characters pass to the GM or the bot, and a duel is conceded."""
    upkeep.purge_user(work.tx, user)
    for id in trains.ridden_by(work.tx, user):
        try:
            train = trains.load(work.tx, work.systems, id)
        except Damaged:
            # Nothing can be cut out of a record that cannot be read.
            trains.delete(work.tx, id)
            continue
        assert train
        editor, seat = TrainEditor(work, train), train.seat(user)
        if seat.duellist and not (train.ended_at or train.scene.result):
            forfeit(editor, seat, next(other for other in train.duellists if other is not seat), "concedes")
        train.running.seats[seat.number - 1] = Seat(seat.number, None, duellist=seat.duellist)
        for who in train.scene.characters:
            if who.owner == seat.number:
                who.owner, who.auto = None, who.auto or seat.player
        if seat.player and not train.ended_at:
            editor.commit()  # The bot may have their turn to play.
        else:
            editor.save()
    scores.forget(work.tx, user)
