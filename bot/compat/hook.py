"""The import hook that serves the names in `old_names`, each with a `DeprecationWarning`."""

import inspect
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, update_wrapper
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from inspect import getattr_static
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from bot.compat.old_names import ARGUMENTS, MEMBERS, MODULES, NAMES, STAND_INS
from bot.games.position import Line, Variant

# ruff: noqa: ANN401 - it passes on whatever it is given

_PATCHED = {p.partition(":")[0] for p in (*MODULES, *NAMES, *MEMBERS, *ARGUMENTS, *STAND_INS)}
_PATCHED |= {old.rpartition(".")[0] for old in MODULES}

_replaced: dict[str | None, list[object]] = {}


def _warn(old: str, new: str, stacklevel: int = 3) -> None:
    warnings.warn(f"{old} is deprecated; use {new}", DeprecationWarning, stacklevel)


class _Module(ModuleType):
    """Reading or setting a name that has left the module reaches its new home."""

    def _home_of(self, name: str) -> str | None:
        if name in vars(self) or name.startswith("__"):
            return None
        is_submodule = PathFinder.find_spec(name, vars(self).get("__path__", []))
        moved = None if is_submodule else MODULES.get(self.__name__)
        return NAMES.get(f"{self.__name__}:{name}") or (moved and f"{moved}:{name}")

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return [each for each in dir(self) if not each.startswith("_")]
        if f"{self.__name__}.{name}" in MODULES:
            return import_module(f"{self.__name__}.{name}")
        if not (home := self._home_of(name)):
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        value, old = resolve_name(home), f"{self.__name__}:{name}"
        _warn(old, home)
        return _with_old_arguments(value, old) if old in ARGUMENTS else value

    def __setattr__(self, name: str, value: object) -> None:
        if home := self._home_of(name):
            module, _, new = home.partition(":")
            _replaced.setdefault(home, []).append(getattr(import_module(module), new, value))
            setattr(import_module(module), new, value)
        else:
            super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        """Test tools undo a patch this way when the name wasn't the module's own."""
        if earlier := _replaced.get(self._home_of(name)):
            setattr(self, name, earlier.pop())
            earlier.pop()
        else:
            super().__delattr__(name)

    def __dir__(self) -> list[str]:
        moved = MODULES.get(self.__name__)
        renamed = (old.partition(":")[2] for old in NAMES if old.startswith(f"{self.__name__}:"))
        return [*{*vars(self), *renamed, *(vars(import_module(moved)) if moved else ())}]


@dataclass
class _Member:
    """Stands for another attribute, or for a function that takes the instance first."""

    old: str
    new: str
    cls: type

    def __get__(self, instance: object, owner: type) -> Any:
        _warn(self.old, self.new)
        if ":" in self.new:
            found = getattr(instance, "__dict__", {}).get(self.new)
            return found or resolve_name(self.new).__get__(instance, owner)
        if getattr_static(owner, self.old.rpartition(".")[2]) is not self:  # reached by super()
            return getattr_static(self.cls, self.new).__get__(instance, owner)
        return getattr(owner, self.new, self) if instance is None else getattr(instance, self.new)

    def __set__(self, instance: object, value: object) -> None:
        setattr(instance, self.new, value)

    def __delete__(self, instance: object) -> None:
        delattr(instance, self.new)


def _adopt_overrides(subclass: type) -> None:
    """A method that is overridden by its old name is overridden by its new one too."""
    for name, override in list(vars(subclass).items()):
        if isinstance(member := getattr_static(subclass.__mro__[1], name, None), _Member):
            setattr(subclass, member.new, override)


@cache
def _with_old_arguments(function: Callable[..., Any], path: str) -> Any:
    """The function, taking its released arguments as well as its current ones."""
    renames, current = ARGUMENTS[path], inspect.signature(function)
    olds = {new: old.split(", ") for old, new in renames.items()}
    pairs = current.parameters.items()
    released = current.replace(
        parameters=[p.replace(name=old) for new, p in pairs for old in olds.get(new, [new])]
    )

    def convert(args: tuple[Any, ...], named: dict[str, Any]) -> Any:
        if "line" in olds and any(isinstance(a, Variant) for a in (*args, *named.values())):
            args, named = (), released.bind(*args, **named).arguments
            named["variant, moves"] = Line.of(named.pop("variant"), named.pop("moves"))
        for old in renames.keys() & named.keys():
            _warn(f"Passing {old} to {path}", renames[old], stacklevel=4)
            named[renames[old]] = named.pop(old)
        return function(*args, **named)

    def call(*args: Any, **named: Any) -> Any:
        return convert(args, named)

    async def call_async(*args: Any, **named: Any) -> Any:
        return await convert(args, named)

    wrapper: Any = call_async if inspect.iscoroutinefunction(function) else call
    update_wrapper(wrapper, function, updated=())
    # Pickle looks a function up by these names.
    wrapper.__module__, wrapper.__qualname__ = path.split(":")
    wrapper.__signature__ = released
    return wrapper


def _accept_stand_ins(cls: Any, renames: dict[str, str]) -> None:
    init = cls.__init__

    def with_new_names(self: object, chat: Any, *args: Any, **named: Any) -> None:
        for old, new in renames.items():
            if not hasattr(chat, new) and hasattr(chat, old):
                setattr(chat, new, getattr(chat, old))
        if chat is not None and not hasattr(chat, "is_repeat"):
            chat.is_repeat = lambda *_press: False
        init(self, chat, *args, **named)

    cls.__init__ = update_wrapper(with_new_names, init)


class _Loader(SourceFileLoader):
    """With no path, it makes an empty module to stand for one that has moved."""

    def exec_module(self, module: ModuleType) -> None:
        if self.path:
            super().exec_module(module)
        else:
            _warn(self.name, import_module(MODULES[self.name]).__name__)
        _patch(module)


def _patch(module: ModuleType) -> None:
    for path in (*MEMBERS, *ARGUMENTS):
        home, _, dotted = path.partition(":")
        if home == module.__name__ and dotted.partition(".")[0] in vars(module):
            cls, _, name = dotted.rpartition(".")
            owner: Any = getattr(module, cls) if cls else module
            if path in MEMBERS:
                setattr(owner, name, _Member(path, MEMBERS[path], owner))
                owner.__init_subclass__ = classmethod(_adopt_overrides)
            else:
                setattr(owner, name, _with_old_arguments(getattr(owner, name), path))
    if module.__name__ in STAND_INS:
        name, renames = STAND_INS[module.__name__]
        _accept_stand_ins(getattr(module, name), renames)
    module.__class__ = _Module


class Finder:
    """Goes first in `sys.meta_path`, and leaves every module that isn't in the table alone."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in _PATCHED else None
        if spec and spec.origin:
            spec.loader = _Loader(name, spec.origin)
            return spec
        return ModuleSpec(name, _Loader(name, "")) if name in MODULES else None
