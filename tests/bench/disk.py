"""How much the database file grows with each action, over seeded games of every system."""

from functools import partial
from random import Random

from bot.play.editor import TrainEditor
from bot.rules.gm import rounds
from bot.rules.model import limits
from bot.rules.runtime.actions import Call
from cogs import SYSTEMS
from tests.bench.findings import Finding
from tests.bench.menu import crowded
from tests.bench.yard import Party, fill
from tests.loopback.world import Channel, snowflake
from tests.rules.game import GM
from tests.rules.playing import legal_move

GOAL_BYTES = 4_000
_ACTIONS, _GAME_LENGTH = 300, 100
_USUAL = 20


def _play(scene, yard):
    """Legal moves at random, and a new round one time in eight. Gives the scene's size as JSON."""
    rng, train, sizes = Random(1), None, []
    for number in range(_ACTIONS):
        if number % _GAME_LENGTH == 0 or train.scene.result:
            party = Party.at(Channel(snowflake()))
            train = yard.start(party, scene)
        editor = TrainEditor(work := yard.work(party.context(party.gm)), train)
        call, caller = (rng.random() > 1 / 8 and legal_move(train, rng)) or (Call(rounds.next_round.name), GM)
        editor.run([call], caller)
        editor.commit()
        while pending := train.running.pending:
            editor.answer(pending.question.default)
            editor.commit()
        yard.deliver(party, work)
        sizes.append(len(train.system.freeze(train.scene)))
    return sum(sizes) / len(sizes)


async def measure(folder):
    findings = []
    for size in (_USUAL, limits.CHARACTERS):
        for system in SYSTEMS.values():
            path, scene = folder / f"{system.key}-{size}.db", crowded(system, size).scene
            await fill(path, lambda yard: None)
            empty = path.stat().st_size
            plain = await fill(path, partial(_play, scene))
            kept = (path.stat().st_size - empty) / _ACTIONS
            findings.append(
                Finding(
                    f"{system.title} with {len(scene.characters)} characters",
                    f"{kept / 1e3:.2f} KB an action",
                    f"{plain / 1e3:.1f} KB for the scene as plain JSON",
                    f"at most {GOAL_BYTES // 1000} KB",
                    kept <= GOAL_BYTES,
                )
            )
    return findings
