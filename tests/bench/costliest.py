"""The costliest `/odds`, Act menu and `/train log`, from the command to its answer."""

from copy import copy
from functools import partial
from statistics import median

from cogs import SYSTEMS
from tests.bench.findings import Finding, ms
from tests.bench.giants import stocked_with_giants
from tests.bench.rig import BOARDLESS, rigged
from tests.bench.yard import fill, stocked

GOAL_SECONDS = 0.3
_REPEATS = 5
_LOG_ACTIONS, _LOG_LINES = 5_000, 100
_ADMISSIONS = ("an estimate", "cut short", "every choice")
_LINE = b'{"text":"Rider 42 fails to duck the trestle: Agility d6 vs 4: 2, wild 1. 2d6 = 7 vs Toughness 5"}'


async def _timed(work, send):
    waits = []
    for _ in range(_REPEATS):
        await (sent := send())
        waits.append(sent.answered_at - sent.sent_at)
    admits = any(words in answer.text for answer in sent.answers for words in _ADMISSIONS)
    figure = ms(median(waits)) + ", estimated or cut short" * admits
    return Finding(
        work, figure, goal=f"at most {GOAL_SECONDS * 1e3:.0f} ms", holds=median(waits) <= GOAL_SECONDS
    )


async def _opens_menu(discord, party):
    """What opens the menu of someone who is up. Where several are, Act first asks who."""
    first = await party.tap_act(discord, party.gm)
    if label := next((label for label, id in first.buttons.items() if id.startswith("actor:")), None):
        return lambda: discord.tap(party.gm, copy(first), label)
    return partial(party.tap_act, discord, party.gm)


def _lengthen_log(party, yard):
    """As if each action had told of a full train."""
    yard.tx.execute(
        "UPDATE journal SET lines = ? WHERE train IN (SELECT train FROM bindings WHERE channel = ?)",
        (b"[%s]" % b",".join([_LINE] * _LOG_LINES), party.channel.id),
    )


async def measure(folder):
    findings = []
    async with rigged(folder, BOARDLESS) as ours:
        discord, giants = ours.discord, await stocked_with_giants(ours)
        (old,) = await stocked(ours.database, discord, 1, actions=_LOG_ACTIONS)
        await fill(ours.database, partial(_lengthen_log, old))
        await ours.start()
        for party, scene, name in giants:
            what = (
                f"{SYSTEMS[scene.system].title}, {len(scene.characters)} characters, {len(scene.cars)} cars"
            )
            odds = partial(discord.slash, party.gm, party.channel, "odds", who=name)
            findings.append(await _timed(f"/odds in {what}", odds))
            findings.append(await _timed(f"Act in {what}", await _opens_menu(discord, party)))
        log = partial(discord.slash, old.gm, old.channel, "train log")
        findings.append(await _timed(f"/train log of {_LOG_ACTIONS:,} actions of {_LOG_LINES} lines", log))
    return findings
