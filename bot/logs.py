"""One log on standard error, with no secret in it."""

import logging
import re
import time

# An interaction's token lets anyone post as the bot for 15 minutes. It is part of the address of every reply,
# so it can turn up in the text of a network error.
_INTERACTION_TOKEN = re.compile(r"""(/(?:interactions|webhooks)/\d+/|["']token["']: ?["'])[\w.-]+""")


class Discreet(logging.Formatter):
    """Hides secrets in the finished text, so that tracebacks and other libraries' lines are covered."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%dT%H:%M:%SZ")
        self.converter = time.gmtime
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return _INTERACTION_TOKEN.sub(r"\1[hidden]", super().format(record).replace(self._token, "[hidden]"))


def start_logging(level: str, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet(token))
    ours = logging.getLevelNamesMapping()[level.upper()]
    # At DEBUG the libraries log whole payloads and queries, and with them all that players type.
    logging.basicConfig(level=max(ours, logging.INFO), handlers=[handler], force=True)
    for package in ("bot", "cogs"):
        logging.getLogger(package).setLevel(ours)
    logging.captureWarnings(True)
