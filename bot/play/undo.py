"""Taking actions back: the scene, the log and the posts that told of them."""

from dataclasses import dataclass

from bot.play.editor import TrainEditor
from bot.play.posting import endings
from bot.play.self_play import schedule
from bot.rules.model.events import Line, Style
from bot.rules.model.refusal import Refusal
from bot.rules.text.wording import counted
from bot.store import journal, posts, scores, snapshots
from bot.store.database import Tx
from bot.store.posts import Body
from bot.store.records import Train


@dataclass(frozen=True)
class Rewind:
    """Where an undo would go back to."""

    revision: int
    page: journal.Page
    headings: list[Line]
    """What each action is known by, latest first: its first public line, or else its first secret one."""


def plan(tx: Tx, train: Train, steps: int) -> Rewind:
    if steps < 1:
        raise Refusal("Undo takes back 1 action or more.")
    headings: list[Line] = []
    revision, before = 0, train.running.undo_to
    # A new round is known by its number, not by whatever happened as the last one ended. In a game of
    # `/play` a round only follows from what a player did, and that is what they are taking back.
    by_round = not train.running.game
    for done in range(steps):
        if not before:
            only = f"There {'is' if done == 1 else 'are'} only {counted(done, 'action')} to undo."
            raise Refusal(only if done else "There is nothing to undo.")
        lines = journal.page(tx, train.id, before + 1).lines
        ranked = sorted(lines, key=lambda line: (line.secret, by_round and line.style is not Style.ROUND))
        headings += ranked[:1]
        page = journal.page(tx, train.id, revision := before)
        before = page.undo_to
    return Rewind(revision, page, headings)


def take_back(editor: TrainEditor, steps: int) -> None:
    work, train = editor.work, editor.train
    rewind = plan(work.tx, train, steps)
    train.scene = snapshots.unpack(work.systems, rewind.page.snapshot)
    train.system, train.running.undo_to = work.systems[train.scene.system], rewind.page.undo_to
    seen = [line for line in journal.strike_out(work.tx, train.id, rewind.revision) if not line.secret]
    boardless = editor.posts.strike_out(rewind.revision)
    editor.cancel_question()
    editor.begin_afresh()
    # The id of someone whose arrival is undone goes to the next to arrive, who must not inherit a proposal.
    train.running.attempts = [
        one for one in train.running.attempts if max([one.who, *one.targets]) <= train.scene.last_id
    ]
    notes = []
    if game := train.running.game:
        notes += [] if game.unranked else ["This game will not count for the best scores."]
        game.unrank("of an undo")
        scores.strike(work.tx, endings.score_table(train, game), train.id)
    # Or the bot would at once play again what was just taken back.
    train.running.bot_held = bool((job := schedule.next_job(train)) and not job.standing_in)
    now = f"It is round {train.scene.round}." if train.scene.round else "Round 1 has not begun."
    named = [Line(f"Taken back: {line.text}", Style.NOTE, line.secret, True) for line in rewind.headings]
    editor.log(*(line for line in named if line.secret))
    # Undoing only secrets is a secret too.
    if seen or not named:
        public = [line for line in named if not line.secret]
        title = Line(f"Undone: {counted(len(public) or steps, 'action')}. {now}", Style.TITLE)
        editor.say(title, *public, *notes, board=True)
        boardless.discard(editor.channel)
    for channel in boardless:
        work.outcome.posted.update(posts.retire_boards(work.tx, train.id, channel))
        editor.post(channel, Body([Line(f"Undone. {now}", Style.NOTE, lasting=True)]), board=True)
