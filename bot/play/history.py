"""A train's story, for taking away: its transcript, its replay and its export."""

from bot.play.context import Participant
from bot.rules.files.export import write_export
from bot.rules.model.board import Board
from bot.rules.model.events import Line
from bot.rules.reports.view import board_of
from bot.store import journal, snapshots
from bot.store.database import Tx
from bot.store.snapshots import Systems

_FRAMES = 120


def transcript(tx: Tx, participant: Participant) -> list[Line]:
    """All that was said, with the secrets if the reader is the GM."""
    return [
        line
        for line in journal.lines_after(tx, participant.train.id, 0)
        if participant.seat.gm or not line.secret
    ]


def moments(tx: Tx, participant: Participant) -> list[tuple[str, bytes]]:
    """The first public line of each action that was not undone, and the snapshot after it, thinned evenly."""
    revisions = journal.standing(tx, participant.train)
    last, count = len(revisions) - 1, min(len(revisions), _FRAMES)
    told = []
    for index in (step * last // max(count - 1, 1) for step in range(count)):
        opening = journal.page(tx, participant.train.id, revisions[index - 1] + 1 if index else 1)
        if caption := next((line.text for line in opening.lines if not line.secret), ""):
            told.append((caption, journal.page(tx, participant.train.id, revisions[index]).snapshot))
    return told


def frames(systems: Systems, told: list[tuple[str, bytes]]) -> tuple[list[Board], list[str]]:
    """The boards and captions of some `moments`."""
    scenes = (snapshots.unpack(systems, snapshot) for _, snapshot in told)
    return [board_of(systems[scene.system], scene) for scene in scenes], [caption for caption, _ in told]


def export(participant: Participant) -> bytes:
    """The scene as a file. A duellist needs no consent for it, and so gets none of the hidden."""
    participant.check_directs()
    return write_export(
        participant.system,
        participant.scene if participant.directs else participant.system.in_the_open(participant.scene),
    )
