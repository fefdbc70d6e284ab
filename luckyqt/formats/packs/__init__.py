"""A whole machine as one zip file: its paytable, its tables and its art. It is data only."""

from os import PathLike, fspath

PACK_SUFFIX = ".luckyqt"
MAX_MEGABYTES = 50
MAX_FILES = 1_000


def is_pack(name: str | PathLike[str]) -> bool:
    return fspath(name).lower().endswith(PACK_SUFFIX)


def is_machine_file(name: str | PathLike[str]) -> bool:
    """Whether it is named as a paytable file or a pack is."""
    return fspath(name).lower().endswith((".toml", PACK_SUFFIX))
