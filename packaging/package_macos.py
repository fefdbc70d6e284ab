"""The disk image, from the .app that PyInstaller makes."""

import subprocess
from pathlib import Path

from audit import audit
from layout import DIST, MAC_APP, WORK, package_stem


def package() -> list[Path]:
    audit(MAC_APP)
    volume = WORK / "volume"
    volume.mkdir()
    # ditto keeps the links and attributes that the signature covers.
    subprocess.run(["ditto", MAC_APP, volume / MAC_APP.name], check=True)
    (volume / "Applications").symlink_to("/Applications")
    image = DIST / f"{package_stem('macos')}.dmg"
    options = ["-volname", "LuckyQt", "-format", "UDZO", "-fs", "HFS+", "-ov"]
    subprocess.run(["hdiutil", "create", *options, "-srcfolder", volume, image], check=True)
    return [image]
