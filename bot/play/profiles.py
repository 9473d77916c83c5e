"""A server's own equipment profiles, which take the place of a system's stand-ins."""

from collections.abc import Sequence

from bot.play.context import Participant, RequestContext
from bot.play.unit_of_work import UnitOfWork
from bot.rules.model.events import Line, Style
from bot.rules.model.refusal import Refusal
from bot.rules.text.wording import counted
from bot.store import profiles, servers
from bot.store.database import Tx


def loaded(tx: Tx, participant: Participant) -> list[str]:
    return profiles.entries(tx, participant.context.server, participant.system.key)


def load(work: UnitOfWork, context: RequestContext, system: str, entries: Sequence[str]) -> None:
    """Replace the whole list. With no entries, the stand-ins come back."""
    if not (context.manager or servers.gm_role(work.tx, context.server) in context.roles):
        raise Refusal("The list is the whole server's, so it takes Manage Server or the server's GM role.")
    profiles.replace(work.tx, context.server, system, list(entries))
    work.outcome.private += [
        Line(f"This server now has {counted(len(entries), 'profile')} of its own", Style.TITLE),
        Line("That holds for characters added or imported from now on. Those aboard keep what they have."),
    ]
