"""The icon in each system's format, drawn from the one SVG."""

from pathlib import Path

from layout import ICONS, ROOT
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

SVG = ROOT / "resources" / "icon.svg"
THEME = ICONS / "hicolor"
WINDOWS_ICON = ICONS / "luckyqt.ico"
MAC_ICON = ICONS / "luckyqt.icns"


def draw_icons() -> None:
    app = QGuiApplication(["icons", "-platform", "offscreen"])
    for size in (16, 24, 32, 48, 64, 128, 256, 512):
        _draw(size, THEME / f"{size}x{size}" / "apps" / "luckyqt.png")
    scalable = THEME / "scalable" / "apps"
    scalable.mkdir(parents=True)
    (scalable / "luckyqt.svg").write_bytes(SVG.read_bytes())
    _draw(256, WINDOWS_ICON)
    _draw(512, MAC_ICON)
    app.shutdown()


def _draw(size: int, path: Path) -> None:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(SVG)).render(painter)
    path.parent.mkdir(parents=True, exist_ok=True)
    if not image.save(str(path)):
        raise OSError(f"Qt could not write {path}")
