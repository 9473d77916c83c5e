"""Holds one of Highball's own files to its type: every key known, every value of the right kind and size."""

import unicodedata
from collections.abc import Callable, Collection, Mapping
from functools import cache
from typing import TypeVar

from msgspec import inspect as types

from bot.rules.files.documents import convert
from bot.rules.files.source_lines import Path, placed
from bot.rules.files.text import check_printable
from bot.rules.model import limits
from bot.rules.model.refusal import Refusal, unknown
from bot.rules.text.wording import listed, quoted

T = TypeVar("T")

# For fields that set no bounds of their own.
_NUMBER = 1_000_000_000
_ITEMS = 5_000

_KINDS: Mapping[str, tuple[tuple[type, ...], tuple[type[types.Type], ...]]] = {
    "a whole number": ((int,), (types.IntType,)),
    "a number": ((int, float), (types.FloatType,)),
    "text in quotes": ((str,), (types.StrType,)),
    "true or false": ((bool,), (types.BoolType,)),
    "one of the set values": ((str, int), (types.EnumType, types.LiteralType)),
    "a list": ((list,), (types.CollectionType, types.TupleType)),
    "a table": ((dict,), (types.StructType, types.DictType)),
    "null": ((type(None),), (types.NoneType,)),
}
"""What a user would call each kind of value, how it is parsed, and the types that take it."""

_type_info: Callable[[type], types.Type] = cache(types.type_info)


def fit(document: object, kind: type[T], text: str) -> T:
    """`document` was parsed from `text`. Texts that span lines come out on one."""
    return convert(_Fitting(text).value(document, _type_info(kind), ()), kind, text)


class _Fitting:
    def __init__(self, text: str) -> None:
        self._text = text

    def value(self, value: object, wanted: types.Type, path: Path) -> object:
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        try:
            wanted = _alternative(value, wanted)
            if not isinstance(value, dict | list):
                return _scalar(value, wanted)
            if len(value) > (most := getattr(wanted, "max_length", None) or _ITEMS):
                raise Refusal(f"There are {len(value):,} of these, and the limit is {most:,}.")
        except Refusal as refusal:
            raise placed(self._text, path, refusal) from None
        if isinstance(value, list):
            return [self.value(item, _item(wanted, n), (*path, n)) for n, item in enumerate(value)]
        if isinstance(wanted, types.StructType):
            return self._struct(value, wanted, path)
        inner = wanted.value_type if isinstance(wanted, types.DictType) else types.AnyType()
        return {
            self.value(key, types.StrType(), (*path, key)): self.value(item, inner, (*path, key))
            for key, item in value.items()
        }

    def _struct(self, table: dict[str, object], struct: types.StructType, path: Path) -> object:
        fields = {field.encode_name: field.type for field in struct.fields}
        if struct.tag_field:
            fields[struct.tag_field] = types.AnyType()
        for key in table:
            if key not in fields:
                raise placed(self._text, (*path, key), unknown_key(key, fields))
        for field in struct.fields:
            if field.required and field.encode_name not in table:
                raise placed(self._text, path, f"The key {quoted(field.encode_name)} is missing. Add it.")
        return {key: self.value(item, fields[key], (*path, key)) for key, item in table.items()}


def unknown_key(key: str, known: Collection[str]) -> Refusal:
    return unknown("key", ascii(key)[1:-1] if not key.isprintable() else key, known)


def _kind(wanted: types.Type) -> str | None:
    if isinstance(wanted, types.StructType) and wanted.array_like:
        return "a list"
    return next((kind for kind, (_, takers) in _KINDS.items() if isinstance(wanted, takers)), None)


def _alternative(value: object, wanted: types.Type) -> types.Type:
    """The member of a union that takes this value. Types unknown here are left for msgspec to judge."""
    members = wanted.types if isinstance(wanted, types.UnionType) else (wanted,)
    members = tuple(one.type if isinstance(one, types.Metadata) else one for one in members)
    kinds = [_kind(member) for member in members]
    for member, kind in zip(members, kinds, strict=True):
        if kind and type(value) in _KINDS[kind][0] and not _tagged_otherwise(value, member):
            return member
    if None in kinds or (isinstance(value, dict) and "a table" in kinds):
        return types.AnyType()
    needed = [kind for kind in dict.fromkeys(kinds) if kind != "null"] or ["null"]
    problem = f"This should be {listed(needed, 'or')}, not {_described(value)}."
    if isinstance(value, dict) and "a list" in needed:
        problem += " In TOML, head each entry with [[double brackets]]."
    elif isinstance(value, str) and {"a whole number", "true or false"}.intersection(needed):
        problem += " Numbers, true and false take no quotes."
    raise Refusal(problem)


def _tagged_otherwise(value: object, wanted: types.Type) -> bool:
    if isinstance(wanted, types.StructType) and wanted.tag_field and isinstance(value, dict):
        return bool(value.get(wanted.tag_field) != wanted.tag)
    return False


def _described(value: object) -> str:
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    if isinstance(value, str):
        return f"the text {quoted(''.join(filter(str.isprintable, value[:100])))}"
    return "null" if value is None else str(value).lower()


def _item(wanted: types.Type, index: int) -> types.Type:
    if isinstance(wanted, types.CollectionType):
        return wanted.item_type
    if isinstance(wanted, types.TupleType) and index < len(wanted.item_types):
        return wanted.item_types[index]
    if isinstance(wanted, types.StructType) and not wanted.tag_field:
        if index >= len(wanted.fields):
            raise Refusal(f"A {wanted.cls.__name__} is a list of at most {len(wanted.fields)} values.")
        return wanted.fields[index].type
    return types.AnyType()


def _scalar(value: object, wanted: types.Type) -> object:
    if isinstance(value, str):
        value = _text(value, getattr(wanted, "max_length", None) or limits.SHEET_LENGTH)
    if isinstance(wanted, types.EnumType | types.LiteralType):
        values = wanted.values if isinstance(wanted, types.LiteralType) else [one.value for one in wanted.cls]
        meant = [one for one in values if str(one).casefold() == str(value).strip().casefold()]
        if value not in values and len(meant) != 1:
            raise unknown("choice", str(value), map(str, values))
        return value if value in values else meant[0]
    if isinstance(wanted, types.IntType | types.FloatType) and isinstance(value, int | float):
        low, high = -_NUMBER if wanted.ge is None else wanted.ge, _NUMBER if wanted.le is None else wanted.le
        if not low <= value <= high:
            raise Refusal(f"This runs from {low:,} to {high:,}, not {value}.")
    return value


def _text(text: str, most: int) -> str:
    check_printable(text)
    if "\n" in text or "\t" in text:
        text = " ".join(text.split())
    # Composing accents is slow on a long text, and leaves at least a quarter of it.
    if len(text) > 4 * most or len(text := unicodedata.normalize("NFC", text)) > most:
        raise Refusal(f"{quoted(text)} is too long: the limit is {most:,} characters.")
    return text
