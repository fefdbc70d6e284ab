"""Dresses Qt's own controls in a `Look`."""

from string import Template

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QWidget

from luckyqt._resources import RESOURCES
from luckyqt.widgets.look import Look
from luckyqt.widgets.painting import darker, lighter, mix

# The keyboard's place is always white, as on a cabinet's buttons.
_SHEET = Template("""
QWidget { color: $text; selection-background-color: $trim; selection-color: $ink }
QDialog { background: $backdrop }
QMessageBox { border: 2px solid $trim;
    messagebox-warning-icon: url("$art/warning.svg");
    messagebox-critical-icon: url("$art/warning.svg");
    messagebox-question-icon: url("$art/question.svg");
    messagebox-information-icon: url("$art/information.svg") }
QMessageBox QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0 }
QMessageBox QLabel { padding: 8px 4px }
QToolTip { background: $text; color: $ink; border: 1px solid $edge; padding: 3px }
QLabel[tone="accent"] { color: $trim }
QLabel[tone="quiet"] { color: $quiet }
QWidget:disabled { color: $disabled }
QFrame[tone="plate"] { background: $well; border: 1px solid $edge; border-radius: 8px }

QPushButton, QToolButton { background: $gloss; color: $text; font-weight: bold; outline: none;
    border: 2px solid $edge; border-radius: 8px; padding: 4px 12px }
QDialogButtonBox QPushButton { min-width: 48px; padding: 5px 12px }
QToolButton { padding: 3px 6px }
QPushButton:hover, QToolButton:hover { background: $lit_gloss; border-color: $trim }
QPushButton:default, QPushButton:checked, QToolButton:checked {
    background: $metal; color: $ink; border-color: $deep_trim }
QPushButton:default:hover { background: $pale_trim }
QPushButton:pressed, QToolButton:pressed { background: $well; color: $text }
QPushButton:default:pressed { background: $deep_trim; color: $ink }
QPushButton:focus, QToolButton:focus { border-color: white }
QPushButton:disabled, QToolButton:disabled {
    background: transparent; color: $disabled; border-color: $faint }
QPushButton::menu-indicator { image: url("$art/down.svg"); width: 9px; height: 9px;
    subcontrol-position: right center; right: 3px }

QLineEdit, QAbstractSpinBox, QComboBox { background: $well; color: $text;
    border: 1px solid $edge; border-radius: 6px; padding: 3px 6px;
    selection-background-color: $trim; selection-color: $ink; placeholder-text-color: $hint }
QComboBox { padding-right: 4px; combobox-popup: 0 }
QLineEdit:hover, QAbstractSpinBox:hover, QComboBox:hover { border-color: $trim }
QLineEdit:focus, QAbstractSpinBox:focus, QComboBox:focus { border-color: white }
QLineEdit:disabled, QAbstractSpinBox:disabled, QComboBox:disabled {
    background: transparent; color: $disabled; border-color: $faint }
QAbstractSpinBox::up-button, QAbstractSpinBox::down-button { subcontrol-origin: padding;
    width: 20px; background: $raised; border: none }
QAbstractSpinBox::up-button { subcontrol-position: top right; border-top-right-radius: 5px }
QAbstractSpinBox::down-button { subcontrol-position: bottom right; border-bottom-right-radius: 5px }
QAbstractSpinBox::up-button:hover, QAbstractSpinBox::down-button:hover { background: $edge }
QAbstractSpinBox::up-button:disabled, QAbstractSpinBox::down-button:disabled { background: none }
QComboBox::drop-down { border: none; width: 22px }
QAbstractSpinBox::up-arrow, QHeaderView::up-arrow {
    image: url("$art/up.svg"); width: 9px; height: 9px }
QAbstractSpinBox::down-arrow, QComboBox::down-arrow, QHeaderView::down-arrow {
    image: url("$art/down.svg"); width: 9px; height: 9px }
QAbstractSpinBox::up-arrow:disabled, QAbstractSpinBox::up-arrow:off {
    image: url("$art/up-off.svg") }
QAbstractSpinBox::down-arrow:disabled, QAbstractSpinBox::down-arrow:off,
QComboBox::down-arrow:disabled { image: url("$art/down-off.svg") }

QCheckBox, QRadioButton { color: $text; spacing: 8px; outline: none; padding: 1px 3px 1px 1px;
    border: 1px solid transparent; border-radius: 6px }
QCheckBox:focus, QRadioButton:focus { border-color: white }
QCheckBox:disabled, QRadioButton:disabled { color: $disabled }
QCheckBox::indicator, QRadioButton::indicator, QAbstractItemView::indicator {
    width: 16px; height: 16px; background: $well; border: 1px solid $trim; border-radius: 4px }
QRadioButton::indicator { border-radius: 9px }
QCheckBox::indicator:hover, QRadioButton::indicator:hover { border-color: white }
QCheckBox::indicator:checked, QAbstractItemView::indicator:checked {
    background: $metal; image: url("$art/tick.svg") }
QRadioButton::indicator:checked { background: qradialgradient(cx:0.5, cy:0.5, fx:0.5, fy:0.5,
    radius:0.5, stop:0.55 $trim, stop:0.68 $well) }
QCheckBox::indicator:disabled, QRadioButton::indicator:disabled { border-color: $faint }
QCheckBox::indicator:checked:disabled, QRadioButton::indicator:checked:disabled {
    background: $disabled }

QSlider:horizontal { min-height: 22px }
QSlider::groove:horizontal { height: 6px; background: $well; border: 1px solid $edge;
    border-radius: 4px }
QSlider::sub-page:horizontal { background: $trim; border: 1px solid $edge; border-radius: 4px }
QSlider::handle:horizontal { width: 16px; margin: -7px -1px; background: $metal;
    border: 2px solid $deep_trim; border-radius: 10px }
QSlider::handle:horizontal:focus { border-color: white }
QSlider::sub-page:horizontal:disabled, QSlider::handle:horizontal:disabled {
    background: $faint; border-color: $faint }
QProgressBar { background: $well; color: $text; border: 1px solid $edge; border-radius: 6px;
    text-align: center }
QProgressBar::chunk { background: $edge; border-radius: 5px }

QGroupBox { border: 1px solid $edge; border-radius: 8px; background: $shade; font-weight: bold;
    margin-top: 1.4em; padding: 2px }
QGroupBox::title { subcontrol-origin: margin; left: 4px; color: $trim }
QGroupBox::title:disabled { color: $disabled }
QTabWidget::pane { border: none; border-top: 2px solid $trim; padding-top: 6px }
QTabWidget::tab-bar { left: 0 }
QTabBar { outline: none; font-weight: bold; qproperty-drawBase: 0 }
QTabBar::tab { background: $well; color: $quiet; padding: 4px 12px; margin-right: 3px;
    border: 2px solid $faint; border-bottom: none;
    border-top-left-radius: 8px; border-top-right-radius: 8px }
QTabBar::tab:hover { color: $text; border-color: $edge }
QTabBar::tab:selected { background: $trim; color: $ink; border-color: $trim }
QTabBar::tab:selected:focus { border-color: white }
QTabBar::tab:disabled { color: $disabled }
QTabBar QToolButton { padding: 0; border-radius: 4px }

QAbstractItemView, QTextEdit, QPlainTextEdit { background: $well; color: $text; outline: none;
    alternate-background-color: $stripe; gridline-color: $faint;
    selection-background-color: $trim; selection-color: $ink;
    border: 1px solid $edge; border-radius: 8px; padding: 3px }
QAbstractItemView:focus, QTextEdit:focus, QPlainTextEdit:focus { border-color: white }
QAbstractItemView:disabled { color: $disabled; border-color: $faint }
QListView::item { padding: 1px 4px; border-radius: 4px }
QAbstractItemView::item:hover { background: $raised }
QAbstractItemView::item:selected { background: $trim; color: $ink }
QComboBox QAbstractItemView { border-radius: 0; border-color: $trim }
QHeaderView { background: $well; border: none; border-radius: 0; padding: 0; font-weight: bold }
QHeaderView::section, QTableCornerButton::section { background: $well; color: $trim;
    border: none; border-bottom: 1px solid $edge; padding: 4px }
QScrollArea { background: transparent; border: none }
QAbstractScrollArea::corner { background: transparent }
QScrollBar { background: transparent; border: none }
QScrollBar:vertical { width: 12px }
QScrollBar:horizontal { height: 12px }
QScrollBar::handle { background: $edge; border-radius: 4px; margin: 2px }
QScrollBar::handle:vertical { min-height: 28px }
QScrollBar::handle:horizontal { min-width: 28px }
QScrollBar::handle:hover, QScrollBar::handle:pressed { background: $trim }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; border: none }
QScrollBar::add-page, QScrollBar::sub-page { background: none }

QMenu { background: $well; color: $text; border: 1px solid $edge; padding: 4px }
QMenu::item { padding: 5px 22px 5px 14px; border-radius: 4px }
QMenu::item:selected { background: $trim; color: $ink }
QMenu::item:disabled { background: none; color: $disabled }
QMenu::separator { height: 1px; background: $faint; margin: 4px 8px }
""")


def dress(widget: QWidget, look: Look | None) -> None:
    """It, and all that it will ever hold. With no look, it stays native.

    Under a style sheet a widget hands neither its font nor its palette down to its children.
    """
    if look is None:
        return
    widget.setPalette(palette_of(look))
    widget.setStyleSheet(_sheet(look))


def palette_of(look: Look) -> QPalette:
    role = QPalette.ColorRole
    words = (role.WindowText, role.Text, role.ButtonText, role.BrightText)
    colours = {
        role.Window: look.body,
        role.Base: look.well,
        role.AlternateBase: look.stripe,
        role.Button: look.raised,
        role.Mid: look.edge,
        role.PlaceholderText: look.quiet,
        role.HighlightedText: look.ink,
        **dict.fromkeys((role.Highlight, role.Accent, role.Link, role.LinkVisited), look.trim),
        **dict.fromkeys(words, look.text),
    }
    palette = QPalette()
    for use, colour in colours.items():
        palette.setColor(use, colour)
    for use in words:
        palette.setColor(QPalette.ColorGroup.Disabled, use, look.disabled)
    return palette


def _sheet(look: Look) -> str:
    body, trim = look.body, look.trim
    return _SHEET.substitute(
        look.names(),
        art=(RESOURCES / "controls").as_posix(),
        faint=mix(body, look.text, 0.16).name(),
        hint=mix(look.well, look.text, 0.6).name(),
        shade=darker(body, 0.45).name(),
        pale_trim=lighter(trim, 0.4).name(),
        deep_trim=darker(trim, 0.25).name(),
        backdrop=_downward(body, darker(body, 0.55)),
        gloss=_downward(lighter(body, 0.16), darker(body, 0.25)),
        lit_gloss=_downward(lighter(body, 0.24), body),
        metal=_downward(lighter(trim, 0.5), darker(trim, 0.12)),
    )


def _downward(top: QColor, bottom: QColor) -> str:
    return f"qlineargradient(x1:0, y1:0, x2:0, y2:1, stop:0 {top.name()}, stop:1 {bottom.name()})"
