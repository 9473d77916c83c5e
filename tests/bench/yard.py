"""Fills a database with trains through the bot's own code, far faster than commands could."""

import time
from copy import copy
from dataclasses import dataclass, field
from itertools import cycle, islice
from random import Random

from bot.play.context import RequestContext
from bot.play.editor import TrainEditor
from bot.play.orders import dispatch
from bot.play.orders.game import Act, NextRound
from bot.play.orders.lifecycle import open_train
from bot.play.unit_of_work import UnitOfWork
from bot.rules.model.refusal import Refusal
from bot.store import posts, trains, upkeep
from bot.store.database import Database
from bot.ui.render.text import markdown
from cogs import SYSTEMS
from tests.loopback.world import Channel, Message, User, snowflake
from tests.rules.game import Game

HEROES = ("Ada", "Bo", "Cy", "Di", "Eli", "Flo")
_SPEED = 30
_COMPONENTS_V2 = 1 << 15


def _scene():
    """Six cars at 30 mph, four bandits aboard, and six heroes on the ground who each need a flip."""
    game = Game(SYSTEMS["deadlands"], speed=_SPEED)
    for name in HEROES:
        game.add(name, "Acrobat", side="Heroes", zone="ground")
    game.add("Bandit", "Bandit", count=4, side="Gang")
    for seat, who in enumerate(game.scene.characters[: len(HEROES)], 2):
        who.owner, who.asks = seat, False
    return game.scene


@dataclass(frozen=True)
class Party:
    """The people at one train."""

    channel: Channel
    gm: User
    players: tuple[User, ...]
    first_board: list = field(default_factory=list, compare=False, init=False)

    @classmethod
    def at(cls, channel):
        return cls(channel, User("GM"), tuple(map(User, HEROES)))

    def context(self, user):
        return RequestContext(snowflake(), self.channel.guild, self.channel.id, user.id, user.name)

    def flip(self, discord, player):
        return discord.slash(player, self.channel, "deadlands flip", car=3)

    def tap_act(self, discord, user):
        """On the train's first board. Its button keeps working, so there is always one to tap."""
        return discord.tap(user, self.first_board[0], "Act")


class Yard:
    """Within one transaction. Posts are marked as delivered, and boards put where `discord` has them."""

    def __init__(self, tx, discord=None):
        self.tx, self._discord, self._rng, self._scene = tx, discord, Random(1), _scene()

    def work(self, context=None):
        if context:
            upkeep.first_sight(self.tx, context.interaction, time.time())
        return UnitOfWork(self.tx, SYSTEMS, self._rng, time.time())

    def start(self, party, scene=None):
        scene, context = scene or self._scene, party.context(party.gm)
        open_train(work := self.work(context), context, SYSTEMS[scene.system].copy(scene))
        train = work.outcome.train
        for player in party.players:
            train.seat(player.id)
        TrainEditor(work, train).save()
        self.deliver(party, work)
        return train

    def set_timer(self, party, every, due):
        train = trains.load(self.tx, SYSTEMS, trains.bound_to(self.tx, party.channel.id))
        editor = TrainEditor(self.work(), train)
        train.running.every, train.running.round_due = every, due
        editor.save()

    def play(self, party, actions):
        """Flips and rounds, with the GM patching everyone up. It ends with the heroes ready to flip again."""
        lap = [(player, Act("flip", args={"car": 3})) for player in party.players]
        steady = Act("gm speed", args={"to": _SPEED})
        mending = [NextRound(), steady]
        for name in HEROES:
            mending += [Act("gm heal", name), Act("gm place", name, {"car": 6, "zone": "ground"})]
        lap += [(party.gm, order) for order in mending]
        skipped = -actions % len(lap)
        for user, order in islice(cycle(lap), skipped, skipped + actions):
            context = party.context(user)
            try:
                dispatch.submit(work := self.work(context), context, order)
            except Refusal:  # There was nothing to heal. Another action keeps the count right.
                dispatch.submit(work, party.context(party.gm), steady)
            self.deliver(party, work)

    def deliver(self, party, work):
        if work.outcome.reply:
            posts.release(self.tx, work.outcome.reply)
        while post := posts.next_waiting(self.tx, party.channel.id):
            if not post.messages:
                message = Message(party.channel)
                post.messages = [posts.Message(message.id, 0)]
                if self._discord and post.board:
                    act = {"type": 2, "style": 1, "label": "Act", "custom_id": f"act:{post.train}"}
                    text = {"type": 10, "content": markdown(post.body.lines)}
                    message.components = [text, {"type": 1, "components": [act]}]
                    message.flags = _COMPONENTS_V2
                    party.first_board.append(copy(message))
                    self._discord.messages[party.channel][message.id] = message
            posts.settle(self.tx, post)


async def fill(path, job, discord=None):
    """Run `job(yard)` on the database at `path`, and give its result."""
    database = await Database.open(path)
    try:
        return await database.transact(lambda tx: job(Yard(tx, discord)))
    finally:
        await database.close()


async def stocked(path, discord, count, *, actions=0, per_server=1):
    """Start `count` trains that have each seen so many actions, and give their parties."""
    channels = []
    for number in range(count):
        channels.append(discord.add_channel(beside=channels[-1] if number % per_server else None))
    parties = [Party.at(channel) for channel in channels]

    def stock(yard):
        for party in parties:
            yard.start(party)
            yard.play(party, actions)

    await fill(path, stock, discord)
    return parties
