"""Unexpected errors get a reference that the log and the user both see."""

import logging
import secrets

log = logging.getLogger(__name__)


def report(error: BaseException, doing: str) -> str:
    reference = secrets.token_hex(4)
    log.error("Reference %s: %s failed", reference, doing, exc_info=error)
    return reference
