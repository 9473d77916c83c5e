"""Reads what outside programs and stored data can depend on. `python -m tests.releases.surface 2` pins it."""

import ast
import asyncio
import dis
import inspect
import json
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import bot
import cogs
from bot.cli import main
from bot.play.orders import consent
from bot.play.orders.lifecycle import Start
from bot.rules.runtime.engine import actions_by_name
from bot.ui.controls import taps
from tests.manual import leaves, payload

HERE = Path(__file__).parent
_MARKS = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}


def parameters(thing):
    """A callable's parameters, written `name`, `name=` with a default, and `:name` if keyword-only."""
    try:
        declared = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        _MARKS.get(one.kind, ":" * (one.kind is one.KEYWORD_ONLY))
        + one.name
        + "=" * (one.default is not one.empty)
        for one in declared
    ]


def members(cls):
    """The public methods, fields and attributes that the project's own classes give a class."""
    names = set()
    for base in cls.__mro__:
        if base.__module__.split(".")[0] in ("bot", "cogs"):
            names |= {*vars(base), *vars(base).get("__annotations__", ())}
            names |= set(_assigned_in(vars(base).get("__init__")))
    return sorted(name for name in names if not name.startswith("_"))


def _assigned_in(method):
    if inspect.isfunction(method := method and inspect.unwrap(method)):
        steps = dis.get_instructions(method)
        yield from (step.argval for step in steps if step.opname == "STORE_ATTR")


def _defined_in(module):
    names = list(getattr(module, "__all__", ()))
    for node in ast.parse(Path(module.__file__).read_text("utf-8")).body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names += [one.id for target in targets for one in ast.walk(target) if isinstance(one, ast.Name)]
    return sorted({name for name in names if not name.startswith("_")})


def _shape(thing):
    return parameters(thing) if inspect.isfunction(thing) or inspect.isclass(thing) else None


def python_names(modules):
    """`module`, `module:name` and `module:Class.member`, each with its parameters if it has any."""
    found = {}
    for module in map(import_module, modules):
        found[module.__name__] = None
        for name in _defined_in(module):
            found[f"{module.__name__}:{name}"] = _shape(thing := getattr(module, name))
            if inspect.isclass(thing) and thing.__module__ == module.__name__:
                for member in members(thing):
                    value = getattr(thing, member, None)
                    is_method = inspect.isfunction(value) or inspect.ismethod(value)
                    found[f"{module.__name__}:{name}.{member}"] = parameters(value) if is_method else None
    return found


def every_module():
    inner = (one.name for top in (bot, cogs) for one in walk_packages(top.__path__, f"{top.__name__}."))
    return ["bot", "cogs", *(name for name in inner if not name.rpartition(".")[2].startswith("_"))]


async def commands():
    """Each option of each slash command: its type, whether it is required, and its choices."""
    return {
        name: {
            one["name"]: [
                one["type"],
                bool(one.get("required")),
                [c["value"] for c in one.get("choices", [])],
            ]
            for one in leaf.get("options", [])
        }
        for name, leaf in leaves(await payload())
    }


def shell_commands():
    groups = {"highball": main, **{f"highball {name}": one for name, one in main.commands.items()}}
    return {name: sorted(flag for one in group.params for flag in one.opts) for name, group in groups.items()}


def stored_names():
    """What the database and old messages hold: order tags, step names and button verbs."""
    orders = [Start, *consent.order_types()]
    return {
        "orders": sorted(order.__struct_config__.tag for order in orders),
        "verbs": sorted(taps.verbs()),
        **{f"steps of {key}": sorted(actions_by_name(system)) for key, system in cogs.SYSTEMS.items()},
    }


def pin(path):
    parts = {
        "python": python_names(every_module()),
        "commands": asyncio.run(commands()),
        "shell": shell_commands(),
        "stored": stored_names(),
    }

    def one_a_line(part):
        return ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in part.items())

    sections = (f'"{name}": {{\n{one_a_line(part)}\n}}' for name, part in parts.items())
    path.write_text("{\n" + ",\n".join(sections) + "\n}\n", "utf-8")


if __name__ == "__main__":
    pin(HERE / f"{sys.argv[1]}.json")
