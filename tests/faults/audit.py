"""Compares what Discord was shown with what the database holds."""

import re
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import dataclass, field
from itertools import takewhile

from bot.rules.model.events import Style
from bot.store import journal, snapshots, trains
from bot.store.database import Database
from bot.ui.render.text import markdown
from cogs import SYSTEMS
from tests.loopback.world import EPHEMERAL, walk

# A trigger's rows last only if their transaction commits, so these count what was really applied.
_TALLIES = """
CREATE TABLE tally (what);
CREATE TRIGGER applied BEFORE INSERT ON interactions BEGIN INSERT INTO tally VALUES (new.id); END;
CREATE TRIGGER played AFTER UPDATE OF running ON trains WHEN old.revision > 0 BEGIN
    INSERT INTO tally SELECT 'timed rounds' WHERE {new}, '$.idle_rounds'), 0) > {old}, '$.idle_rounds'), 0);
    INSERT INTO tally SELECT 'questions' WHERE {new}, '$.question'), 0) > {old}, '$.question'), 0);
END;
""".format(**{row: f"coalesce(json_extract(CAST({row}.running AS TEXT)" for row in ("old", "new")})
_PICTURE = 12


async def prepare(path):
    await (await Database.open(path)).close()
    with closing(sqlite3.connect(path)) as db:
        db.executescript(_TALLIES)


def undelivered(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("SELECT count(*) FROM posts WHERE version > delivered").fetchone()[0]


@dataclass
class Evidence:
    acknowledged: list
    tally: Counter
    told: dict
    """By channel, each public line of the journal."""
    standing: dict
    """By channel, the text of its messages at the end."""
    shown: dict
    """By channel, every plain line, which is where dice are, that any message showed at any time."""
    unsound: list
    log: str
    astray: list = field(default_factory=list)
    """The self-played games that stalled, or differ from their twins."""
    more_counts: dict = field(default_factory=dict)

    @classmethod
    def gather(cls, path, discord, acknowledged, log):
        told, shown = defaultdict(list), defaultdict(set)
        with closing(sqlite3.connect(path)) as db:
            db.execute("BEGIN")
            for train, home in db.execute("SELECT id, home FROM trains"):
                told[home] += (line for line in journal.lines_after(db, train, 0) if not line.secret)
            tally = Counter(what for (what,) in db.execute("SELECT what FROM tally"))
            unsound = list(_unsound(db))
        for request in discord.requests:
            if request.channel:
                shown[request.channel.id].update(_plain_lines(request.body.get("data") or request.body))
        for channel, messages in discord.messages.items():  # An edit does not say that it is private.
            shown[channel.id] -= {message.text for message in messages.values() if message.ephemeral}
        standing = {
            id: "\n".join(message.text for message in discord.history(channel))
            for id, channel in discord.channels.items()
        }
        return cls(acknowledged, tally, told, standing, shown, unsound, log)

    def counts(self):
        lines = [line for lines in self.told.values() for line in lines]
        return {
            "acknowledged actions": len(self.acknowledged),
            "rolls": sum(line.style is Style.ROLL for line in lines),
            "questions": self.tally["questions"],
            "rounds": sum(line.style is Style.ROUND for line in lines),
            "timed rounds": self.tally["timed rounds"],
            **self.more_counts,
        }

    def problems(self):
        """Each kind of fault that was found, with its cases."""
        found = defaultdict(list)
        found["action lost"] = [id for id in self.acknowledged if not self.tally[id]]
        found["action applied twice"] = [id for id, n in self.tally.items() if isinstance(id, int) and n > 1]
        found["self-played turn repeated or skipped"] = self.astray
        found["database unsound"] = self.unsound
        found["error logged"] = re.findall(r"^\S+ (?:ERROR|CRITICAL) .*", self.log, re.MULTILINE)
        for channel, standing in self.standing.items():
            kept, posted = _squashed(markdown(self.told[channel])), _squashed(standing)
            found["shown but not kept"] += (one for one in self.shown[channel] if _squashed(one) not in kept)
            headings = Counter(standing.splitlines())
            for line, times in Counter(self.told[channel]).items():
                text = markdown([line])
                if (headings[text] if line.style is Style.ROUND else posted.count(_squashed(text))) < times:
                    found["never posted"].append(text)
                elif line.style is Style.ROUND and headings[text] > times:
                    found["round posted twice"].append(text)
        return {kind: cases for kind, cases in found.items() if cases}


def _squashed(text):
    """Without what changes when a long line is broken."""
    return re.sub(r"-# |\s", "", text)


def _plain_lines(body):
    """From a public message: its content, or all that comes before a board's picture."""
    if body.get("flags", 0) & EPHEMERAL:
        return []
    parts = list(walk(body.get("components") or []))
    above = list(takewhile(lambda part: part["type"] != _PICTURE, parts))
    texts = [part.get("content") for part in (body, *(above if above != parts else ()))]
    lines = "\n".join(filter(None, texts)).splitlines()
    return [line for line in lines if not line.startswith(("-#", "**", "<@"))]


def _unsound(db):
    yield from (row for row in db.execute("PRAGMA integrity_check") if row != ("ok",))
    yield from db.execute("PRAGMA foreign_key_check")
    for id, revision, scene in db.execute("SELECT id, revision, scene FROM trains"):
        pages = [page for (page,) in db.execute("SELECT revision FROM journal WHERE train = ?", (id,))]
        last, now = (
            snapshots.unpack(SYSTEMS, one) for one in (journal.page(db, id, revision).snapshot, scene)
        )
        if sorted(pages) != list(range(1, revision + 1)) or last != now:
            yield f"train {id} and its journal disagree"
        timers = dict(db.execute("SELECT kind, due FROM timers WHERE train = ?", (id,)))
        if timers != trains.load(db, SYSTEMS, id).timers:
            yield f"train {id} and its timers disagree"
