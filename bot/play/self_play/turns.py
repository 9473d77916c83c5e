"""The bot's moves: played away from the database, then committed if the train has not changed meanwhile."""

import time
from itertools import islice
from random import Random

from bot.play import error_log
from bot.play.editor import TrainEditor
from bot.play.posting.announcer import Telling
from bot.play.scheduling import turn_pings
from bot.play.self_play import schedule
from bot.play.self_play.schedule import Job
from bot.play.unit_of_work import UnitOfWork
from bot.rules.autoplay import chooser
from bot.rules.autoplay.driver import Driver, Run
from bot.rules.gm import rounds
from bot.rules.model.events import Line, Style
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Anyone, AnyScene
from bot.rules.runtime.actions import Call
from bot.rules.runtime.hooks.tactician import Plan
from bot.rules.runtime.system import AnySystem
from bot.rules.runtime.table import Caller
from bot.rules.text.wording import listed
from bot.store import trains
from bot.store.posts import Body, Tap
from bot.store.records import Train

BUDGET_SECONDS = 10.0
"""The CPU that one run may spend. Whoever has yet to act when it is gone passes."""
UNATTENDED_ROUNDS = 40


class OutOfBudget(Exception):
    pass


def play(train: Train, job: Job, rng: Random, most_calls: int) -> Run:
    deadline = time.thread_time() + BUDGET_SECONDS

    def choose(system: AnySystem, scene: AnyScene, who: Anyone) -> Plan | None:
        if time.thread_time() > deadline:
            raise OutOfBudget(f"A run of turns took more than {BUDGET_SECONDS:g} s")
        return chooser.choose(system, scene, who)

    driver = Driver(
        train.system, train.scene, rng, standing_in=job.standing_in, passing=job.passing, choose=choose
    )
    for _ in islice(driver.play(), most_calls):
        pass
    for failure in {type(failure): failure for failure in driver.run.failures}.values():
        error_log.report(failure, f"a turn of the bot's on train {train.id}")
    return driver.run


def commit(work: UnitOfWork, seen: Train, job: Job, run: Run | None) -> None:
    """Store a job's result. If anything was committed since `seen` was read, its dice are dropped unseen."""
    train = trains.load(work.tx, work.systems, seen.id)
    if not train or train.revision != seen.revision or schedule.next_job(train) != job:
        return
    editor, round = TrainEditor(work, train), train.scene.round
    # In a game with no GM an undo goes back to a player's own action, past all that followed from it.
    if not (train.running.game or train.duellists):
        editor.begin_action()
    if run:
        _tell_run(editor, job, run)
    else:
        _end_round(editor)
    if train.scene.round != round:
        train.running.idle_rounds += 1
    if train.running.idle_rounds >= UNATTENDED_ROUNDS and not train.scene.result:
        hold(editor, f"Nobody has acted for {UNATTENDED_ROUNDS} rounds, so the bot has stopped.")
    editor.commit(by_bot=True)
    if run:
        _call_released(editor, run)


def _tell_run(editor: TrainEditor, job: Job, run: Run) -> None:
    train = editor.train
    if run.scene == train.scene and not (run.lines or run.pending):
        hold(editor, "The bot has no move to make.")
        return
    last_pass = next((line for line in reversed(run.lines) if line.passing), None)
    keeps_pass = run.scene.round == train.scene.round and not (job.passing or train.running.game)
    run.lines = [line for line in run.lines if not line.passing or (keeps_pass and line is last_pass)]
    if absent := [who for who in train.scene.characters if who.id in job.standing_in]:
        run.lines.insert(
            0, Line(f"Time is up, so the bot takes this turn for {listed(absent, most=4)}.", Style.NOTE)
        )
    editor.accept(run, Caller(), Telling(act=True, by_bot=True))


def _end_round(editor: TrainEditor) -> None:
    try:
        editor.play_on([Call(rounds.next_round.name)])
    except Refusal as refusal:
        hold(editor, f"The next round cannot start. {refusal}")


def _call_released(editor: TrainEditor, run: Run) -> None:
    """Ping the players whose standing orders have ended, unless the turn's own ping has just called them."""
    train = editor.train
    free = [who for who in train.scene.seen() if who.id in run.released and who.owner]
    seats = {who.owner for who in free if who.owner and who.owner not in editor.called}
    if seats and not train.scene.result:
        told = Line(f"New orders are needed for {listed(free, most=6)}.", Style.NOTE)
        turn_pings.send(editor.posts, Body([told], pings=sorted(seats), act=True))


def hold(editor: TrainEditor, why: str) -> None:
    """Stop the bot until somebody acts or taps Carry on."""
    editor.train.running.bot_held, editor.train.running.round_ending = True, False
    editor.log(told := Line(why, lasting=True))
    editor.post(editor.channel, Body([told], buttons=[Tap("Carry on", "carry-on", [editor.train.id])]))


def halt(work: UnitOfWork, id: int, reference: str) -> None:
    if train := trains.load(work.tx, work.systems, id):
        editor = TrainEditor(work, train)
        hold(editor, f"Something went wrong (reference {reference}), so the bot has stopped playing.")
        editor.commit()
