"""A train's story, for taking away: its transcript, its replay, its export and digests."""

from itertools import takewhile

from bot.play.context import Participant
from bot.play.unit_of_work import UnitOfWork
from bot.rules.files.export import write_export
from bot.rules.model.board import Board
from bot.rules.model.events import Line, Style
from bot.rules.model.refusal import Refusal
from bot.rules.reports.changes import digest
from bot.rules.reports.view import board_of
from bot.rules.text.wording import listed
from bot.rules.train import objectives, route
from bot.store import journal, snapshots
from bot.store.database import Tx
from bot.store.records import Seat, Train
from bot.store.snapshots import Systems

_FRAMES = 120
_DIGEST_LINES = 12
_CATCH_UP = 4


def transcript(tx: Tx, participant: Participant) -> list[Line]:
    """All that was said, with the secrets if the reader is the GM."""
    return [
        line
        for line in journal.lines_after(tx, participant.train.id, 0)
        if participant.seat.gm or not line.secret
    ]


def moments(tx: Tx, participant: Participant) -> list[tuple[str, bytes]]:
    return [(caption, page.snapshot) for caption, page in highlights(tx, participant)]


def highlights(tx: Tx, participant: Participant) -> list[tuple[str, journal.Page]]:
    """The first public line of each action that was not undone, and the page after it, thinned evenly."""
    revisions = journal.standing(tx, participant.train)
    last, count = len(revisions) - 1, min(len(revisions), _FRAMES)
    told = []
    for index in (step * last // max(count - 1, 1) for step in range(count)):
        opening = journal.page(tx, participant.train.id, revisions[index - 1] + 1 if index else 1)
        if caption := next((line.text for line in opening.lines if not line.secret), ""):
            told.append((caption, journal.page(tx, participant.train.id, revisions[index])))
    return told


def frames(systems: Systems, told: list[tuple[str, bytes]]) -> tuple[list[Board], list[str]]:
    """The boards and captions of some `moments`."""
    scenes = (snapshots.unpack(systems, snapshot) for _, snapshot in told)
    return [board_of(systems[scene.system], scene) for scene in scenes], [caption for caption, _ in told]


def news_since_acting(work: UnitOfWork, train: Train, seat: int) -> list[Line]:
    """What has changed since a player last did anything."""
    since = train.running.seats[seat - 1].acted_in
    return _headed(
        "Since you last acted",
        _changes(work.tx, work.systems, train, since) or ["Nobody has moved or been hurt."],
    )


def catch_up(tx: Tx, systems: Systems, train: Train, seat: Seat) -> list[str]:
    """A few lines to head a menu, when the player's own result has scrolled away: that, and what followed."""
    if seat.acted_in == train.revision or not seat.acted_in:
        return []
    game, since = train.running.game, seat.acted_in
    if game and game.last_player == seat.number:
        since = train.running.undo_to or since
    own = journal.stored_lines(tx, train.id, since, seat.acted_in)
    lines = [line for page in own for line in journal.decode(page) if not (line.secret or line.passing)]
    told = []
    if lines and lines[0].style is Style.TITLE:
        action = takewhile(lambda line: line.style not in (Style.TITLE, Style.ROUND), lines[1:])
        results = [line.text for line in action if line.style in (Style.PLAIN, Style.ROLL)]
        told.append(": ".join([lines[0].text, *results[-1:]]))
    theirs = tuple(who.name for who in train.scene.characters if who.owner == seat.number)
    changes = sorted(_changes(tx, systems, train, since), key=lambda text: not text.startswith(theirs))
    if len(changes) > _CATCH_UP:
        changes[_CATCH_UP:] = [f"And {len(changes) - _CATCH_UP} more, above."]
    if changes:
        told.append(f"Now: {' '.join(changes)}")
    return told


def news_from_elsewhere(work: UnitOfWork, train: Train, channel: int) -> list[Line]:
    """For a channel's round post: what changed in the last round, if some of it was played in others."""
    running = train.running
    elsewhere = {id for other, ids in running.acted.items() if other != channel for id in ids}
    if not (names := [who.name for who in train.scene.seen() if who.id in elsewhere]):
        return []
    heading = f"In other channels, {listed(names, most=8)} acted. Since the last round's post"
    changes = _changes(work.tx, work.systems, train, running.round_posted_in)
    return _headed(heading, changes or ["Nobody has moved or been hurt."])


def _changes(tx: Tx, systems: Systems, train: Train, since: int) -> list[str]:
    try:
        before = snapshots.unpack(systems, journal.page(tx, train.id, since or 1).snapshot)
    except (Refusal, *snapshots.UNREADABLE):
        return ["The log is damaged, so see the board."]
    return digest(train.system, before, train.scene)


def _headed(heading: str, news: list[str]) -> list[Line]:
    cut = " (the rest is in `/train log`)" if len(news) > _DIGEST_LINES else ""
    return [Line(f"{heading}{cut}:"), *(Line(text, Style.NOTE) for text in news[:_DIGEST_LINES])]


def export(participant: Participant) -> bytes:
    """The scene as a file. Where there is no GM its players may have it, without its secrets."""
    if not participant.seat.player:
        participant.check_directs()
    system, scene = participant.system, participant.scene
    if not participant.directs:
        route.without_secrets(scene := system.in_the_open(scene))
        scene.objectives, scene.next_hazard = objectives.without_secrets(participant.scene), None
        scene.events = [event for event in scene.events if event.round <= scene.round]
    return write_export(system, scene)
