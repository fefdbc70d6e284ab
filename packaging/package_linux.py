"""The .deb and the tarball."""

import datetime
import email.utils
import platform
import shutil
import subprocess
import tarfile
from pathlib import Path
from string import Template

from debian_packages import architecture, needed_by
from icons import THEME
from layout import (
    APP,
    APP_ID,
    DIST,
    NOTICES,
    PACKAGING,
    WORK,
    files_in,
    package_stem,
    project,
    size_of,
)

_TEMPLATES = PACKAGING / "linux"
_MAINTAINER = "The LuckyQt contributors <contributors@luckyqt.invalid>"


def package() -> list[Path]:
    share = _desktop_files()
    return [_deb(share), _tarball(share)]


def _desktop_files() -> Path:
    share = WORK / "share"
    shutil.copytree(THEME, share / "icons" / "hicolor")
    entry = share / "applications" / "luckyqt.desktop"
    metadata = share / "metainfo" / f"{APP_ID}.metainfo.xml"
    _fill("luckyqt.desktop", entry)
    _fill("mime.xml", share / "mime" / "packages" / "luckyqt.xml")
    _fill("metainfo.xml", metadata, id=APP_ID, date=datetime.date.today())
    subprocess.run(["desktop-file-validate", entry], check=True)
    subprocess.run(["appstreamcli", "validate", "--no-net", metadata], check=True)
    return share


def _deb(share: Path) -> Path:
    tree = WORK / "deb"
    usr = tree / "usr"
    shutil.copytree(APP, usr / "lib" / "luckyqt", symlinks=True)
    for library in filter(lambda path: ".so" in path.suffixes, files_in(usr)):
        library.chmod(0o644)  # Debian's policy, where PyInstaller makes them executable.
    shutil.copytree(share, usr / "share")
    (usr / "bin").mkdir()
    for name in ("luckyqt", "luckyqt-gui"):
        (usr / "bin" / name).symlink_to(f"../lib/luckyqt/{name}")
    licence = (NOTICES / "LuckyQt.txt").read_text(encoding="utf-8")
    documents = usr / "share" / "doc" / "luckyqt"
    _fill("copyright", documents / "copyright", licence=licence)
    now = email.utils.format_datetime(datetime.datetime.now(datetime.UTC))
    _fill("changelog", documents / "changelog", maintainer=_MAINTAINER, date=now)
    subprocess.run(["gzip", "--best", "--no-name", documents / "changelog"], check=True)
    # What is taken from this system may need a C library as new as this system's.
    libc = f"libc6 (>= {platform.libc_ver()[1]})"
    _fill(
        "control",
        tree / "DEBIAN" / "control",
        architecture=architecture(),
        maintainer=_MAINTAINER,
        kilobytes=size_of(usr) // 1024,
        depends=", ".join(libc if name == "libc6" else name for name in needed_by(APP)),
    )
    deb = DIST / f"luckyqt_{project().version}_{architecture()}.deb"
    subprocess.run(["dpkg-deb", "--root-owner-group", "-Zxz", "-z2", "-b", tree, deb], check=True)
    return deb


def _tarball(share: Path) -> Path:
    path = DIST / f"{package_stem('linux')}.tar.gz"
    with tarfile.open(path, "w:gz", compresslevel=6) as archive:
        archive.add(APP, "luckyqt", filter=_without_owner)
        archive.add(share, "luckyqt/share", filter=_without_owner)
    return path


def _without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def _fill(template: str, path: Path, **values: object) -> None:
    text = Template((_TEMPLATES / template).read_text(encoding="utf-8"))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text.substitute(values, version=project().version), encoding="utf-8")
