"""Every name that a release offered still works.

Each `release-*.txt` lists a release's modules and, indented, their names and signatures. A released
file is never edited: if a test here fails, add the name to `bot/compat/old_names.py`.
"""

import ast
import inspect
import re
from importlib import import_module
from operator import attrgetter
from pathlib import Path

import pytest

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


def released():
    modules = {}
    for snapshot in sorted(Path(__file__).parent.glob("release-*.txt")):
        for module, names in re.findall(
            r"^(\S+)\n((?: .*\n)*)", snapshot.read_text(), re.MULTILINE
        ):
            modules.setdefault(module, set()).update(map(str.strip, names.splitlines()))
    return modules


RELEASED = released()


def is_instance_attribute(cls, name):
    ours = [base for base in cls.__mro__ if re.match(r"adapters|bot|storage", base.__module__)]
    return any(name in inspect.get_annotations(base) for base in ours) or any(
        isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and node.attr == name
        for base in ours
        for node in ast.walk(ast.parse(inspect.getsource(base)))
    )


def check_call(function, parameters):
    """Every call that the old signature took must bind, and to the same parameters."""
    old = inspect.signature(eval(f"lambda {parameters}: None")).parameters.values()
    now = inspect.signature(function)
    named = [p for p in old if p.kind not in {p.VAR_POSITIONAL, p.VAR_KEYWORD}]
    positional = [p.name for p in named if p.kind is not p.KEYWORD_ONLY]
    assert list(now.parameters)[: len(positional)] == positional
    for given in (named, [p for p in named if p.default is p.empty]):
        by_position = [p.name for p in given if p.kind is p.POSITIONAL_ONLY]
        now.bind(*by_position, **{p.name: None for p in given if p.name not in by_position})
    now.bind(*positional, **{p.name: None for p in named if p.name not in positional})


def fault_in(module, entry):
    name, parameters, is_async = re.fullmatch(r"([\w.]+)(?:\((.*)\))?( async)?", entry).groups()
    try:
        cls, _, member = name.rpartition(".")
        if cls and parameters is None and is_instance_attribute(getattr(module, cls), member):
            return None
        found = attrgetter(name)(module)
        assert getattr(found, "__name__", "") != f"{module.__name__}.{name}"  # not a submodule
        if parameters is not None:
            check_call(found, parameters)
            assert inspect.iscoroutinefunction(found) == bool(is_async)
    except (AssertionError, AttributeError, TypeError) as error:
        return f"{entry}: {error!r}"
    return None


@pytest.mark.parametrize("package", ["adapters", "bot", "storage"])
def test_every_released_name_is_there_and_takes_its_old_arguments(package):
    modules = [name for name in RELEASED if name.partition(".")[0] == package]
    assert modules
    faults = [
        (name, fault)
        for name in modules
        for entry in sorted(RELEASED[name])
        if (fault := fault_in(import_module(name), entry))
    ]
    assert not faults, "\n".join(map(str, faults))
