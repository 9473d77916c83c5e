"""A program written against any release keeps working. The pinned files are never edited."""

import json
import re
from importlib import import_module

import pytest

from bot._moved import WORDS
from tests.releases import surface

RELEASES = sorted(surface.HERE.glob("*.json"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.stem)
def release(request):
    return json.loads(request.param.read_text("utf-8"))


def accepts(now, then):
    """Whether every call that fitted the parameters `then` fits those of `now`."""
    if now is None:
        return False
    optional = {one for one in now if one.endswith("=") or one.startswith("*")}
    positional = [one.strip("=") for one in now if one[0] not in ":*"]
    old_positional = [one.strip("=") for one in then if one[0] not in ":*"]
    named = {one.strip(":="): one for one in now}
    return (
        positional[: len(old_positional)] == old_positional
        and all(one.strip(":=") in named for one in then)
        and all(named[one.strip(":=")] in optional for one in then if one.endswith("="))
        and all(one in optional for name, one in named.items() if name not in {x.strip(":=") for x in then})
    )


def problem(path, then):
    module, _, name = path.partition(":")
    name, _, member = name.partition(".")
    try:
        thing = import_module(module)
        thing = getattr(thing, name) if name else thing
    except (ImportError, AttributeError):
        return "is gone"
    if member:
        if not (hasattr(thing, member) or member in surface.members(thing)):
            return "is gone"
        thing = getattr(thing, member, None)
    now = surface.parameters(thing)
    if then is None or accepts(now, then) or (now and accepts(list(map(in_todays_words, now)), then)):
        return None
    return f"took {then}, and now takes {now}"


def in_todays_words(parameter):
    """Once an old path is imported, a signature shows release 1's keywords. It still takes today's."""
    return re.sub(r"\w+", lambda word: WORDS.get(word[0], word[0]), parameter)


@pytest.mark.parametrize(
    ("now", "fits"),
    [
        (["a", "b=", ":c="], True),
        (["a", "b=", "d=", "c="], True),
        (["b=", "a", ":c="], False),
        (["a", "b", ":c="], False),
        (["a", "b="], False),
        (["a", "b=", ":c=", ":d"], False),
    ],
)
def test_parameters_may_only_gain_optional_ones(now, fits):
    assert accepts(now, ["a", "b=", ":c="]) is fits


def test_every_module_name_and_parameter_is_still_there(release):
    problems = [f"{path} {why}" for path, then in release["python"].items() if (why := problem(path, then))]
    assert not problems, "\n".join(problems)


async def test_every_command_keeps_its_options(release):
    commands = await surface.commands()
    for command, options in release["commands"].items():
        for name, (kind, required, choices) in options.items():
            now_kind, now_required, now_choices = commands[command][name]
            assert now_kind == kind, (command, name)
            assert now_required <= required, (command, name)
            assert not now_choices or (choices and set(choices) <= set(now_choices)), (command, name)
        assert {name for name, (_, required, _) in commands[command].items() if required} <= options.keys()


@pytest.mark.parametrize(
    ("part", "read"), [("shell", surface.shell_commands), ("stored", surface.stored_names)]
)
def test_every_flag_and_stored_name_is_still_known(release, part, read):
    now = read()
    assert [
        (kind, name) for kind, names in release[part].items() for name in names if name not in now[kind]
    ] == []
