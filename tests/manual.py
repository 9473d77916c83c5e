"""Writes the manual's generated pages from the real commands and rulebooks: `make docs`."""

import asyncio
from collections import defaultdict
from pathlib import Path

from bot.app import create_bot
from bot.rules.model import options
from bot.rules.perks import reference
from bot.rules.train import rulebook
from bot.ui.render.help import rule_parts
from cogs import SYSTEMS, all_cogs

DOCS = Path(__file__).parent.parent / "docs"
_GENERATED = "<!-- Made by `make docs`. Change the source, not this page. -->"
_SUBCOMMAND = 1


async def payload():
    """The commands as they are synced."""
    bot = create_bot("never-opened.db")
    for cog in all_cogs():
        await bot.add_cog(cog)
    return [command.to_dict(bot.tree) for command in bot.tree.get_commands()]


def leaves(commands):
    for command in commands:
        subcommands = [one for one in command.get("options", []) if one["type"] == _SUBCOMMAND]
        for leaf in subcommands or [command]:
            yield f"{command['name']} {leaf['name']}" if subcommands else leaf["name"], leaf


def _option(option):
    name = f"**{option['name']}**" if option.get("required") else f"*{option['name']}*"
    choices = ", ".join(f"`{choice['value']}`" for choice in option.get("choices", []))
    return f"{name}: {option['description']}{choices and f' ({choices})'}"


def _settings(settings):
    rows = (
        f"| `{one.name}` | {one.help} | {', '.join(f'`{value}`' for value in one.values)} |"
        for one in settings
    )
    return ["| Option | Sets | Such as (the first is the default) |", "| --- | --- | --- |", *rows, ""]


def commands_page(commands):
    lines = ["# Commands", "", _GENERATED, "", "Options in **bold** are required.", ""]
    singles = [command for command in commands if next(leaves([command]))[1] is command]
    groups = [(f"/{command['name']}", [command]) for command in commands if command not in singles]
    for title, members in [("Single commands", singles), *groups]:
        lines += [f"## {title}", "", "| Command | Does | Options |", "| --- | --- | --- |"]
        for name, leaf in leaves(members):
            described = "<br>".join(map(_option, leaf.get("options", [])))
            lines.append(f"| `/{name}` | {leaf['description']} | {described} |")
        lines.append("")
    lines += ["## Settings of /gm option", "", "### Every train", "", *_settings(options.SHARED)]
    for system in SYSTEMS.values():
        if system.own_options:
            lines += [f"### {system.title}", "", *_settings(system.own_options)]
    return "\n".join(lines)


def perk_words(book):
    """What a scenario's own perks may say."""

    def coded(words):
        return ", ".join(f"`{word}`" for word in words)

    points = defaultdict(list)
    for point, what in book.points.items():
        points[what].append(point)
    rows = [
        ("Kinds", coded(book.kinds)),
        *(
            (f"`stats` of `{kind}`", coded(stats.__struct_encode_fields__))
            for kind, stats in book.kinds.items()
            if stats
        ),
        *((f"Point: {what}", coded(names)) for what, names in points.items()),
        ("Conditions", coded(sorted(book.facts))),
        ("`on`", coded(book.triggers)),
    ]
    table = [f"| {name} | {words} |" for name, words in rows if words]
    return ["## Words for [your own perks](../perks.md)", "", "| For | Write |", "| --- | --- |", *table, ""]


def rules_page(title, key, book, perk_book=None):
    perks = perk_book.perks if perk_book else ()
    lines = [f"# {title}: the rules", "", _GENERATED, "", book.credit.strip(), ""]
    lines += [
        "Each statement has its origin: the **source** credited above, the **base game** underneath (where † "
        "marks what is recalled and unconfirmed), a **ruling** where the source is silent, or a **house "
        "rule** of Highball's own.",
        "",
    ]
    for name, rule in book.rules.items():
        lines += [f"## {rule.title}", "", f"`/rule {key}/{name}`", ""]
        lines += [f"{part}\n" for part in rule_parts(rule)]
    for kind in dict.fromkeys(perk.kind for perk in perks):
        lines += [
            f"## {kind[0].upper()}{kind[1:]} list",
            "",
            "| Name | Does | Origin |",
            "| --- | --- | --- |",
        ]
        for perk in (perk for perk in perks if perk.kind == kind):
            ruling = perk.ruling and f" **Ruling.** {perk.ruling}"
            does = " ".join(f"{reference.summary(perk)}{ruling}".split())
            lines.append(f"| {perk.name} | {does} | {perk.origin} |")
        lines.append("")
    return "\n".join([*lines, *(perk_words(perk_book) if perks else ())])


async def pages():
    books = [(system.title, key, system.rulebook, system.perks) for key, system in SYSTEMS.items()]
    books.append(("Every system", rulebook.KEY, rulebook.shared_rulebook()))
    rules = {DOCS / "rules" / f"{book[1]}.md": rules_page(*book) for book in books}
    return {DOCS / "commands.md": commands_page(await payload()), **rules}


if __name__ == "__main__":
    for path, text in asyncio.run(pages()).items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8")
