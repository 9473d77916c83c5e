"""The real bot in simcord, on a real database, with a GM, two players and a server manager.

async def test_something(club):
    await club.start("deadlands", speed=30)
    await club.ann.do("character add", name="Ada", zone="ground")
    reply = await club.ann.do("deadlands flip", car=3, dice=[7, 2, 5, 4])
    assert "Ada flips" in reply.text
"""

import json
import re
from dataclasses import dataclass

import discord

from bot.app import create_bot
from bot.play.timings import Timings
from tests.dice import ScriptedDice

BRISK = Timings(
    acknowledge_after=60,
    budget_scale=100,
    user_burst=10**6,
    requests_per_second=10**6,
    edits_per_second=10**6,
    first_retry=10,
    spent_menu_seconds=850,
)


def _components(message):
    def walk(components):
        for component in components:
            yield component
            yield from walk(getattr(component, "children", ()))

    return list(walk(message.components))


def text_of(message):
    """What a message says, the picture's alt text included, with markdown's escapes taken out."""
    texts = [message.content]
    for component in _components(message):
        texts.append(getattr(component, "content", ""))
        texts += [item.description for item in getattr(component, "items", ())]
    return re.sub(r"\\(.)", r"\1", "\n".join(filter(None, texts)))


def buttons_of(message):
    """Each button's label, with its id."""
    return {one.label: one.custom_id for one in _components(message) if isinstance(one, discord.Button)}


@dataclass
class Reply:
    """All that one command or tap brought about."""

    result: object
    messages: list
    """Every message that the user can see and that is new or has changed, in the channel's order."""
    new: list

    @property
    def text(self):
        """What was said in answer: the new messages, and the tapped one if it changed."""
        answered = self.result.response and self.result.response.id
        return "\n".join(text_of(one) for one in self.messages if one in self.new or one.id == answered)

    @property
    def public(self):
        return "\n".join(text_of(one) for one in self.messages if not one.flags.ephemeral)

    @property
    def private(self):
        return "\n".join(text_of(one) for one in self.messages if one.flags.ephemeral)

    @property
    def message(self):
        return self.result.response.message

    @property
    def buttons(self):
        return list(buttons_of(self.message))

    async def file(self):
        return await self.result.response.attachments[0].read()


class Member:
    def __init__(self, club, actor):
        self.club, self.actor, self.id = club, actor, actor.id

    async def do(self, command, /, *, dice=None, where=None, **options):
        """Give a slash command. `dice` are exactly the faces that it must throw, or `/roll`'s text."""
        where = where or self.club.channel
        if isinstance(dice, str):
            dice, options["dice"] = None, dice
        options = {name: getattr(value, "actor", value) for name, value in options.items()}
        return await self._watch(where, dice, lambda: self.actor.slash(where, command, **options))

    async def refused(self, command, /, *, where=None, **options):
        """Give a command that must be refused: in private, changing nothing. Gives the reason."""
        before = await self.club.revisions()
        reply = await self.do(command, where=where, **options)
        assert reply.result.ephemeral, reply.text
        assert not reply.public
        assert await self.club.revisions() == before
        return reply.private

    async def tap(self, label, *, on=None, dice=None, where=None):
        """Tap the newest button whose label starts so, or the one on a given message or reply."""
        where = where or self.club.channel
        messages = [getattr(on, "message", on)] if on else reversed(self.sees(where))
        for message in messages:
            buttons = buttons_of(message)
            if found := [label] if label in buttons else [one for one in buttons if one.startswith(label)]:
                id = buttons[found[0]]
                return await self._watch(where, dice, lambda: self.actor.click(message, custom_id=id))  # noqa: B023
        raise AssertionError(f"no button {label!r} in {[list(buttons_of(one)) for one in self.sees(where)]}")

    async def fill(self, shown, **values):
        """Submit the form that a reply opened."""
        return await self._watch(
            self.club.channel, None, lambda: self.actor.submit_modal(shown.result, values)
        )

    async def suggestions(self, command, option, typed="", /, **filled):
        choices = await self.actor.autocomplete(self.club.channel, command, option, typed, **filled)
        return [choice["value"] for choice in choices]

    def sees(self, where=None):
        return (where or self.club.channel).history(viewer=self.actor)

    async def _watch(self, where, dice, act):
        rng = self.club.rng
        before = {one.id: (text_of(one), buttons_of(one)) for one in self.sees(where)}
        rng.script(*dice or ())
        rng.strict = dice is not None
        result = await act()
        rng.strict = False
        assert result.acknowledged
        assert not rng.faces, f"faces left unthrown: {list(rng.faces)}"
        changed = [one for one in self.sees(where) if before.get(one.id) != (text_of(one), buttons_of(one))]
        return Reply(result, changed, [one for one in changed if one.id not in before])


class Club:
    def __init__(self, path, **options):
        self.path, self.options = path, {"pace": BRISK, **options}
        self.rng = ScriptedDice()
        self.bot = create_bot(path, self.rng, **self.options)

    async def seat(self, env):
        self.env = env
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        managers = self.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        self.gm, self.ann, self.ben = (self.member(name) for name in ("gm", "ann", "ben"))
        self.manager = self.member("manager", managers)
        await env.settle()

    def member(self, name, *roles):
        return Member(self, self.guild.add_member(self.env.create_user(name), roles=list(roles)))

    async def thread(self, name):
        await self.bot.get_channel(self.channel.id).create_thread(
            name=name, type=discord.ChannelType.public_thread
        )
        await self.env.settle()
        return self.channel.threads[-1]

    async def start(self, system, **options):
        return await self.gm.do("train start", system=system, **options)

    async def restart(self, *, after=0):
        """Stop the bot, let `after` seconds pass, and start a new one on the same database."""
        await self.bot.close()
        if after:
            await self.env.advance_time(after)
        self.bot = create_bot(self.path, self.rng, **self.options)
        await self.env.restart_bot(self.bot)

    async def wait(self, seconds):
        """Let time pass, and give what was newly posted."""
        known = len(self.posts())
        await self.env.advance_time(seconds)
        return "\n".join(self.posts()[known:])

    def posts(self, where=None):
        """The text of every public message."""
        return [text_of(one) for one in (where or self.channel).history() if not one.flags.ephemeral]

    async def export(self, by=None, where=None):
        return json.loads(await (await (by or self.gm).do("gm export", where=where)).file())

    async def character(self, name, by=None):
        return next(who for who in (await self.export(by))["characters"] if who["name"] == name)

    async def sql(self, statement, *values):
        return await self.bot.service.database.transact(lambda tx: tx.execute(statement, values).fetchall())

    async def revisions(self):
        return await self.sql("SELECT id, revision, scene FROM trains")
