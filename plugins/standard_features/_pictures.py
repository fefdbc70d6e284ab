"""Pictures for the features that no symbol stands for."""

from pathlib import Path


def picture(name: str) -> Path:
    return Path(__file__).with_name("art") / f"{name}.svg"
