"""The small file that gives a pack's version, and says which of its files is the paytable."""

import json

from luckyqt.engine.errors import PaytableError
from luckyqt.engine.limits import is_whole
from luckyqt.formats.packs.names import safe_name
from luckyqt.language import tr

MANIFEST = "luckyqt-pack.json"
_VERSION = 1
_MAX_BYTES = 100_000


def manifest_for(paytable: str) -> bytes:
    return json.dumps({"version": _VERSION, "paytable": paytable}, indent=2).encode() + b"\n"


def paytable_in(manifest: bytes) -> str:
    """The name of the paytable file, which lies beside the manifest."""
    damaged = PaytableError(tr("its {name} is damaged.", name=MANIFEST))
    try:
        keys = json.loads(manifest[:_MAX_BYTES])
        version, name = keys.get("version"), keys.get("paytable")
    except (ValueError, AttributeError, RecursionError) as error:
        raise damaged from error
    if is_whole(version) and version > _VERSION:
        raise PaytableError(tr("it was packed by a newer LuckyQt. Update LuckyQt."))
    if version != _VERSION or not isinstance(name, str) or "/" in safe_name(name):
        raise damaged
    if not name.lower().endswith(".toml"):
        raise PaytableError(tr("it holds no .toml paytable."))
    return safe_name(name)
