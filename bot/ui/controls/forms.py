"""Forms to type into. The handler of a form's verb gets each field's text, in order."""

from dataclasses import dataclass
from typing import Any

from discord import TextStyle, ui

from bot.ui.render.text import clip

LONGEST = 4_000
"""The most that Discord lets a field hold."""


@dataclass(frozen=True)
class Field:
    label: str
    text: str = ""
    hint: str = ""
    longest: int = LONGEST
    required: bool = True
    help: str = ""
    name: str = ""
    """Its id in the form. By default, its label in lower case."""


def form(title: str, id: str, *fields: Field) -> ui.Modal:
    modal = ui.Modal(title=clip(title, 45), custom_id=id)
    for field in fields:
        box: ui.TextInput[Any] = ui.TextInput(
            custom_id=field.name or field.label.lower(),
            style=TextStyle.paragraph if field.longest == LONGEST else TextStyle.short,
            default=field.text[: field.longest] or None,
            placeholder=clip(field.hint, 100) or None,
            max_length=field.longest,
            required=field.required,
        )
        modal.add_item(ui.Label(text=clip(field.label, 45), description=field.help or None, component=box))
    return modal
