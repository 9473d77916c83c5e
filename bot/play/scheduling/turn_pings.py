"""Play by post: calling the one player who is up, and reminding them once."""

from bot.play.unit_of_work import UnitOfWork
from bot.rules.model import options
from bot.rules.model.events import Line, Style
from bot.rules.model.scene import Anyone
from bot.rules.text.wording import listed
from bot.store import journal
from bot.store.posts import Body
from bot.store.records import Seat, Train

_RECAP_LINES = 12
_RECAP_REVISIONS = 40


def waited_for(train: Train) -> list[Anyone]:
    """Whoever must answer the open question, or else whoever is up."""
    if train.ended_at or train.scene.result:
        return []
    if pending := train.running.pending:
        return [who for who in train.scene.characters if who.id == pending.question.who]
    return [who for who in train.system.up(train.scene) if not who.hidden]


def call_next(work: UnitOfWork, train: Train, by: Seat | None, *, played: bool) -> Body | None:
    """Note whom play now waits for. If that has changed, give the post that calls them."""
    running, pings = train.running, options.PINGS(train.scene)
    if not (train.duellists or pings == "on"):
        running.awaited = running.reminder_due = None
        return None
    owners = {who.owner for who in waited_for(train)}
    seat = owners.pop() if len(owners) == 1 else None
    changed, acting = seat != running.awaited, bool(by and by.number == seat)
    if not (changed or (acting and played)):
        return None
    running.awaited, running.awaited_since, running.reminder_due = seat, work.now, None
    if not (seat and train.user_at(seat)) or pings == "off":
        return None
    if wait := options.REMINDER(train.scene):
        running.reminder_due = work.now + wait
    return None if acting else Body([_up_line(train), *_recap(work, train, seat)], ping=seat, act=True)


def reminder(train: Train) -> Body:
    lines = [_up_line(train), Line("The table is still waiting for you.")]
    return Body(lines, ping=train.running.awaited, act=True)


def _up_line(train: Train) -> Line:
    names = listed(waited_for(train), "or", most=6)
    return Line(f"{'A question for' if train.running.pending else 'Your turn:'} {names}", Style.TITLE)


def _recap(work: UnitOfWork, train: Train, seat: int) -> list[Line]:
    since = max(train.running.seats[seat - 1].acted_in, train.revision - _RECAP_REVISIONS)
    told = [
        line.text
        for line in journal.lines_after(work.tx, train.id, since)
        if not line.secret and line.style not in (Style.ROLL, Style.NOTE)
    ]
    if not told:
        return []
    cut = " (the rest is in `/train log`)" if len(told) > _RECAP_LINES else ""
    return [Line(f"Since you last acted{cut}:"), *(Line(text, Style.NOTE) for text in told[-_RECAP_LINES:])]
