"""An import hook that serves the old paths and names in `bot._moved`.

An old path gives a module that forwards to the new one, so both hold the very same classes and functions.
"""

import dis
import inspect
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, wraps
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec
from operator import attrgetter
from types import ModuleType
from typing import Any

from bot._moved import MODULES, NAMES, WORDS

_REWORDED = ("bot.app", "bot.play", "bot.ui")
_OLD_WORDS = {new: old for old, new in WORDS.items()}
_STILL_THERE = {"bot.app", *(path.partition(":")[0] for path in NAMES)}
"""Modules to look at even if their path has not changed, since something in them may have."""
_OVERWRITTEN: defaultdict[tuple[str, str], list[object]] = defaultdict(list)


def install() -> None:
    sys.meta_path.insert(0, _Finder())


def _new_path(old: str) -> str | None:
    package, _, name = old.rpartition(".")
    if old not in MODULES and package in MODULES and find_spec(inside := f"{MODULES[package]}.{name}"):
        return inside
    return MODULES.get(old)


def _locate(module: str, name: str) -> tuple[ModuleType, str]:
    """The module that holds an old name now, and what it is called there."""
    path, _, new_name = NAMES.get(f"{module}:{name}", f"{_new_path(module) or module}:{name}").partition(":")
    return import_module(path), new_name


def _fetch(module: str, name: str) -> Any:
    home, new_name = _locate(module, name)
    thing = getattr(home, new_name)
    return _with_old_words(thing) if inspect.isfunction(thing) and module.startswith(_REWORDED) else thing


class _Finder(MetaPathFinder):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not fullname.startswith(("bot.", "cogs.")):
            return None
        # A folder that an upgrade left with only a cache in it has a spec, but no loader.
        if fullname in _STILL_THERE and (spec := PathFinder.find_spec(fullname, path)) and spec.loader:
            spec.loader = _KeptLoader(spec.loader)
            return spec
        if new := _new_path(fullname):
            return ModuleSpec(fullname, _MovedLoader(), is_package=hasattr(import_module(new), "__path__"))
        return None


class _Moved(ModuleType):
    """Stands at an old path. Setting an attribute, as a test's patch does, sets the real one."""

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return getattr(*_locate(self.__name__, name), [one for one in dir(self) if one[0] != "_"])
        if _is_submodule(self, name):
            return import_module(f"{self.__name__}.{name}")
        return _fetch(self.__name__, name)

    def __setattr__(self, name: str, value: object) -> None:
        if name.startswith("__") or isinstance(value, _Moved):
            super().__setattr__(name, value)
        else:
            home, new_name = _locate(self.__name__, name)
            _OVERWRITTEN[self.__name__, name].append(getattr(home, new_name, None))
            setattr(home, new_name, value)

    def __delattr__(self, name: str) -> None:
        """Patching tools undo a patch by deleting it, since they did not find the name in this module."""
        if not (earlier := _OVERWRITTEN[self.__name__, name]):
            raise AttributeError(name)
        setattr(*_locate(self.__name__, name), earlier.pop())

    def __dir__(self) -> list[str]:
        renamed = (path.partition(":")[2] for path in NAMES if path.startswith(f"{self.__name__}:"))
        return sorted({*dir(_locate(self.__name__, "")[0]), *renamed})


def _is_submodule(package: ModuleType, name: str) -> bool:
    return "__path__" in vars(package) and name[0] != "_" and bool(_new_path(f"{package.__name__}.{name}"))


class _MovedLoader(Loader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Moved(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        # A class may be met through another's methods, so all of a layer is reworded at once.
        for layer in ("bot.play", "bot.ui"):
            if module.__name__.startswith((layer, "bot.ui")):
                _reword_layer(layer)


class _KeptLoader(Loader):
    """Loads a module that is still at its path, and adds the names that have left it."""

    def __init__(self, loader: Loader) -> None:
        self._loader = loader

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: ModuleType) -> None:
        self._loader.exec_module(module)
        path = module.__name__

        def old_name(name: str) -> Any:
            if f"{path}:{name}" not in NAMES:
                raise AttributeError(f"module {path!r} has no attribute {name!r}")
            return _fetch(path, name)

        vars(module)["__getattr__"] = old_name
        if path == "bot.app":
            for cls in module.Highball.__mro__[:2]:
                _reword_class(cls)


@cache
def _reword_layer(layer: str) -> None:
    homes = {*MODULES.values(), *(path.partition(":")[0] for path in NAMES.values())}
    for home in sorted(path for path in homes if path.startswith(layer)):
        for thing in list(vars(import_module(home)).values()):
            if inspect.isclass(thing) and thing.__module__ == home:
                _reword_class(thing)


def _reword_class(cls: type) -> None:
    """Let a class's methods take the old keywords, and its instances answer to the old attributes."""
    attributes = {*vars(cls), *vars(cls).get("__annotations__", ())}
    for name, member in list(vars(cls).items()):
        if name == "__init__" and inspect.isfunction(member):
            attributes |= {one.argval for one in dis.get_instructions(member) if one.opname == "STORE_ATTR"}
        if isinstance(member, classmethod):
            setattr(cls, name, classmethod(_with_old_words(member.__func__)))
        elif inspect.isfunction(member):
            setattr(cls, name, _with_old_words(member))
    for new in attributes & _OLD_WORDS.keys():
        setattr(cls, _OLD_WORDS[new], _alias(new))


def _alias(name: str) -> property:
    return property(attrgetter(name), lambda self, value: setattr(self, name, value))


@cache
def _with_old_words(function: Callable[..., Any]) -> Callable[..., Any]:
    signature = inspect.signature(function)
    if not (renamed := {_OLD_WORDS[new]: new for new in signature.parameters if new in _OLD_WORDS}):
        return function

    def reworded(options: dict[str, Any]) -> dict[str, Any]:
        return {renamed.get(word, word): value for word, value in options.items()}

    def call(*args: Any, **options: Any) -> Any:
        return function(*args, **reworded(options))

    async def call_async(*args: Any, **options: Any) -> Any:
        return await function(*args, **reworded(options))

    wrapper = wraps(function)(call_async if inspect.iscoroutinefunction(function) else call)
    old = [one.replace(name=_OLD_WORDS.get(one.name, one.name)) for one in signature.parameters.values()]
    vars(wrapper)["__signature__"] = signature.replace(parameters=old)
    return wrapper
