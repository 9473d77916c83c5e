"""Discord's error codes, and a log that tells of each cause once."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

import aiohttp
import discord

log = logging.getLogger(__name__)

NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)

UNKNOWN_CHANNEL, UNKNOWN_SERVER, UNKNOWN_MESSAGE = 10003, 10004, 10008
TOO_MANY_OLD_EDITS = 30046
TOO_LARGE = 40005
ALREADY_ACKNOWLEDGED = 40060
NO_ACCESS, NO_PERMISSION = 50001, 50013
INVALID_BODY = 50035
THREAD_ARCHIVED, THREAD_LOCKED = 50083, 160005
BLOCKED_BY_AUTOMOD, BLOCKED_AS_HARMFUL = 200000, 240000

_REMEMBERED = 2_000


def describe(error: BaseException) -> str:
    if isinstance(error, discord.HTTPException):
        return f"status {error.status}, code {error.code}: {' '.join(error.text.split())[:500]}"
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def is_too_large(error: BaseException) -> bool:
    return isinstance(error, discord.HTTPException) and (
        error.code == TOO_LARGE or error.status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE
    )


class RejectionLog:
    def __init__(self) -> None:
        self._logged: set[str] = set()

    def note(self, what: str, error: BaseException) -> None:
        """Log that `what` failed, unless it has failed in the same way before."""
        if (text := f"{what} failed: {describe(error)}") not in self._logged:
            if len(self._logged) >= _REMEMBERED:
                self._logged.clear()
            self._logged.add(text)
            log.warning("%s", text)

    @contextmanager
    def tolerating(self, what: str) -> Iterator[None]:
        """For a request that we can do without: if it fails, log that and go on."""
        try:
            yield
        except NETWORK_ERRORS as error:
            self.note(what, error)


def raise_on_edit_limit() -> aiohttp.TraceConfig:
    """Make discord.py raise when an old message may not be edited again.

    Discord sends that as a 429. discord.py would sleep and retry, and hold up the channel's next post.
    """

    async def check(_session: object, _context: object, request: aiohttp.TraceRequestEndParams) -> None:
        response = request.response
        if response.status == HTTPStatus.TOO_MANY_REQUESTS and response.content_type == "application/json":
            body = await response.json()
            if body.get("code") == TOO_MANY_OLD_EDITS:
                raise discord.HTTPException(response, body)

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(check)
    return trace
