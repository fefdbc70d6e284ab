"""`luckyqt new`."""

import re
from pathlib import Path
from string import Template
from typing import Annotated

import typer

from luckyqt._resources import RESOURCES
from luckyqt.cli.options import say
from luckyqt.engine.errors import LuckyQtError
from luckyqt.language import tr
from luckyqt.storage.files import cannot_write


def new(
    name: Annotated[str, typer.Argument(help=tr("The new paytable's id."))],
    package: Annotated[
        bool, typer.Option("--package", help=tr("Write an installable plugin."))
    ] = False,
) -> None:
    name = name.removesuffix(".toml")
    if not re.fullmatch(r"\w([\w-]*[^\W_])?", name, re.ASCII if package else 0):
        raise LuckyQtError(
            tr("“{name}” cannot be an id. Use letters, digits and hyphens.", name=name)
        )
    module = f"luckyqt_{name.lower().replace('-', '_')}"
    target = Path(name if package else f"{name}.toml")
    files = {target: "paytable.toml"}
    if package:
        files = {
            target / "pyproject.toml": "pyproject.toml.txt",
            target / module / "__init__.py": "plugin.py.txt",
            target / module / f"{name}.toml": "paytable.toml",
            target / "tests" / "test_paytable.py": "test.py.txt",
        }
    title = re.sub(r"[-_]+", " ", name).title()
    try:
        if target.exists():
            raise LuckyQtError(tr("{path} already exists, and is left as it is.", path=target))
        for path, template in files.items():
            text = Template((RESOURCES / "templates" / template).read_text(encoding="utf-8"))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text.substitute(id=name, title=title, module=module), encoding="utf-8")
    except OSError as error:
        raise cannot_write(target, error) from error
    step = f"pip install ./{name} && luckyqt play {name}" if package else f"luckyqt play {target}"
    say(tr("Wrote {path}. Next: {command}", path=target, command=step))
