"""Taps and pings in a Necromunda duel played by standing orders, and in the same game played by hand.

Both go through the real orders, and the pings are those in the posts that they store. The taps are counted
against orders: an order costs four (Act, a fighter, Orders, the order) and one more for the whole crew, while
by hand every action costs one, a choice within it another, and each turn two (Act and a fighter).
"""

import sqlite3
from dataclasses import dataclass
from random import Random

from bot.play.context import RequestContext, find_train
from bot.play.orders import dispatch
from bot.play.orders.game import Act
from bot.play.orders.lifecycle import Start, open_train
from bot.play.orders.standing import GiveOrders
from bot.play.self_play import schedule, turns
from bot.play.unit_of_work import UnitOfWork
from bot.rules.autoplay.driver import Driver
from bot.rules.runtime.catalogue import playable
from bot.store import posts, schema
from cogs import SYSTEMS
from tests.bench.findings import Finding

SYSTEM = SYSTEMS["necromunda"]
LOOT = "go to the casket and keep throwing"
_SERVER, _CHANNEL, _USERS = 1, 2, (11, 12)
_ORDER_TAPS, _GAMES = 4, 20


@dataclass
class Count:
    taps: int = 0
    pings: int = 0


class Duel:
    """Two deployed crews on `default`, in a database in memory."""

    def __init__(self, seed):
        self.tx, self.rng, self.count = (
            sqlite3.connect(":memory:", isolation_level=None),
            Random(seed),
            Count(),
        )
        schema.migrate(self.tx, 0)
        work = self.work()
        open_train(work, self.context(2), Start(SYSTEM.key).scene(work), challenger=_USERS[0])
        for seat, crew in zip((1, 2), SYSTEM.crews, strict=False):
            self.give(seat, Act("character add", None, {"name": crew}))
        for seat in (1, 2):
            self.give(
                seat,
                Act("deploy", (next(who.id for who in self.train.scene.characters if who.owner == seat),)),
            )
        self.count = Count()

    def work(self):
        return UnitOfWork(self.tx, SYSTEMS, self.rng, 0)

    def context(self, seat):
        return RequestContext(0, _SERVER, _CHANNEL, _USERS[seat - 1], message=1)

    @property
    def train(self):
        return find_train(self.tx, SYSTEMS, self.context(1))

    def give(self, seat, order, taps=0):
        dispatch.submit(self.work(), self.context(seat), order)
        self.count.taps += taps
        self.deliver()

    def deliver(self):
        while post := posts.next_waiting(self.tx, _CHANNEL):
            self.count.pings += 0 if post.messages else len(post.body.called)
            post.messages = [posts.Message(post.id + 1, 0)]
            posts.settle(self.tx, post)


def by_orders(seed):
    """Each crew is sent to loot, and whoever's order ends is sent to attack. Gives the bot's calls too."""
    duel, calls = Duel(seed), []
    for seat in (1, 2):
        crew = tuple(who.id for who in duel.train.scene.characters if who.owner == seat)
        duel.give(seat, GiveOrders(LOOT, crew), _ORDER_TAPS + 1)
    while not (train := duel.train).scene.result:
        if job := schedule.next_job(train):
            driver = Driver(SYSTEM, train.scene, duel.rng)
            calls += [call for call, _ in driver.play()]
            turns.commit(duel.work(), train, job, driver.run)
            duel.deliver()
        else:
            who = SYSTEM.tactician.due(train.scene)[0]
            duel.give(who.owner, GiveOrders("attack", (who.id,)), _ORDER_TAPS)
    return duel, calls


def by_hand(seed, calls):
    duel, acting = Duel(seed), None
    for call in calls:
        if call.name in {action.name for action in playable(SYSTEM)}:
            taps = 1 + bool(call.args) + 2 * (call.who != acting)
            duel.give(
                duel.train.scene.character(acting := call.who).owner,
                Act(call.name, (call.who,), call.args),
                taps,
            )
    return duel


def compare(seed):
    ordered, calls = by_orders(seed)
    manual = by_hand(seed, calls)
    assert manual.train.scene.result == ordered.train.scene.result, "it must be the same game"
    return ordered.count, manual.count


def measure():
    games = [compare(seed) for seed in range(_GAMES)]
    findings = []
    for what, share, goal in (("taps", 1 / 3, "a third"), ("pings", 1 / 2, "half")):
        ordered, manual = (sum(getattr(game[way], what) for game in games) / _GAMES for way in (0, 1))
        work, figure = f"A duel by standing orders, mean of {_GAMES}", f"{ordered:.1f} {what}"
        findings.append(
            Finding(work, figure, f"{manual:.1f} by hand", f"at most {goal}", ordered <= manual * share)
        )
    return findings
