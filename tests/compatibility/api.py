"""Lists the public API, one promise a line. Run it to see the lines to add to `api.txt`."""

import dataclasses
import inspect
import sys
from importlib import import_module

from typer.main import get_command

import luckyqt
from luckyqt.cli.commands import app
from luckyqt.registry import hooks
from luckyqt.registry.offers import HOOK_NAMES
from luckyqt.ui.kit.player import Player

MODULES = ["luckyqt", "luckyqt.cabinet", "luckyqt.testing"]
"""`luckyqt.fastforms` is provisional, and so not pinned."""
MADE_BY_US = [luckyqt.Play, Player]
"""A plugin is given these, and never makes one."""


def public_names():
    modules = map(import_module, MODULES)
    return {f"{m.__name__}.{key}": getattr(m, key) for m in modules for key in m.__all__}


def default_of(parameter):
    if parameter.default is parameter.empty:
        return ""
    return " = <function>" if inspect.isfunction(parameter.default) else f" = {parameter.default!r}"


def call_lines(name, function):
    yield f"{name}()"
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        if not parameter.name.startswith("_") and parameter.name != "self":
            position = "keyword" if parameter.kind > parameter.POSITIONAL_OR_KEYWORD else place
            yield f"{name}({position}: {parameter.name}{default_of(parameter)})"


def class_lines(name, cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("luckyqt")]
    yield from (f"{name} is a {base.__name__}" for base in ours if base in public_names().values())
    members = {key: value for base in reversed(ours) for key, value in vars(base).items()}
    if dataclasses.is_dataclass(cls):
        members |= {field.name: None for field in dataclasses.fields(cls)}
    for key, member in members.items():
        member = member.__func__ if isinstance(member, classmethod) else member
        is_promised = not key.startswith("_") or (key == "__init__" and cls not in MADE_BY_US)
        if inspect.isfunction(member) and is_promised:
            if member.__module__ != "typing":
                yield from call_lines(f"{name}.{key}", member)
        elif not key.startswith("_") and key != "staticMetaObject":
            yield f"{name}.{key}"


def command_lines(name, command):
    yield name
    yield from (f"{name} {flag}" for p in command.params for flag in p.opts if flag[0] == "-")
    for subname, subcommand in getattr(command, "commands", {}).items():
        yield from command_lines(f"{name} {subname}", subcommand)


def public_api():
    lines = set(command_lines("$ luckyqt", get_command(app)))
    for name, value in public_names().items():
        if inspect.isclass(value):
            lines.update(class_lines(name, value))
        else:
            lines.update(call_lines(name, value) if inspect.isfunction(value) else [name])
    lines.update(class_lines("luckyqt.testing.open_window().Player", Player))
    paytable = luckyqt.load_paytable()
    for item in (paytable, paytable.reels[0]):
        lines.update(f"luckyqt.{type(item).__name__}.{key}" for key in vars(item) if key[0] != "_")
    for hook in HOOK_NAMES:
        lines.update(call_lines(f"hook {hook}", getattr(hooks, hook)))
    return sorted(lines)


if __name__ == "__main__":
    sys.stdout.writelines(f"{line}\n" for line in public_api())
