"""From text to typed values, with errors that say where."""

import json
import tomllib
from typing import TypeVar

import msgspec

from bot.rules.refusal import Refusal

T = TypeVar("T")


def parse_json(text: str) -> object:
    try:
        return json.loads(text)
    except ValueError as error:
        raise Refusal(f"That is not valid JSON: {error}.") from None


def parse_toml(text: str) -> dict[str, object]:
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise Refusal(f"That is not valid TOML: {error}.") from None


def convert(document: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(document, kind)
    except msgspec.ValidationError as error:
        raise Refusal(f"{error}.") from None
