import re

from tests.manual import DOCS, leaves, pages, payload

WRITTEN = [DOCS.parent / "README.md", *DOCS.rglob("*.md")]


async def test_the_generated_pages_equal_the_real_commands_and_rulebooks():
    for path, text in (await pages()).items():
        assert path.read_text("utf-8") == text, f"{path.name} is out of date: run `make docs`"


def test_every_link_in_the_manual_leads_somewhere():
    links = [
        (page, link) for page in WRITTEN for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8"))
    ]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


async def test_every_command_that_the_manual_or_the_bot_names_exists():
    commands = [name for name, _ in leaves(await payload())]
    known = {*commands, *(name.split()[0] for name in commands)}
    groups = {name.split()[0] for name in commands if " " in name}
    root = DOCS.parent
    sources = [
        path for top in ("bot", "cogs") for kind in ("py", "toml") for path in (root / top).rglob(f"*.{kind}")
    ]
    named = {
        (path.name, f"{first} {second}".strip() if first in groups else first)
        for path in [*WRITTEN, *sources]
        for first, second in re.findall(r"`/([a-z7][a-z-]+)(?: ([a-z-]+))?[` ]", path.read_text("utf-8"))
    }
    assert {(file, name) for file, name in named if name not in known | {"command", "data"}} == set()
