"""The list of plugins."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from luckyqt.engine.errors import LuckyQtError
from luckyqt.language import tr
from luckyqt.registry.drop_in_imports import drop_in_folder
from luckyqt.storage.files import cannot_write
from luckyqt.ui.session import Session
from luckyqt.widgets.dialogs import Dialog, plain_label, warn

_MACHINES_COLUMN, _STATE_COLUMN = 3, 4
_GAP = 20


class PluginsDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(tr("Plugins"), parent)
        self._session = session
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setStyleSheet("QTreeView::item { padding: 4px 0 }")
        self.table.setAccessibleName(tr("Plugins"))
        self.table.setHeaderLabels(
            [tr("Enabled plugin"), tr("Version"), tr("Origin"), tr("Machines"), tr("State")]
        )
        header = self.table.header()
        for column in (_MACHINES_COLUMN, _STATE_COLUMN):
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        self._detail = plain_label()
        self._detail.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        caution = tr(
            "A Python plugin is a program, and can do anything that you can on this computer. "
            "Add one only if you trust its author. A .toml machine is just data."
        )
        for widget in (plain_label(caution), self.table, self._detail):
            self.body.addWidget(widget)
        self.add_button(tr("Open Drop-in &Folder"), self._open_folder)
        self.add_button(tr("&Look Again"), self._look_again)
        # Queued, because the answer to a tick deletes the item that is being ticked.
        self.table.itemChanged.connect(self._switch, Qt.ConnectionType.QueuedConnection)
        self.table.currentItemChanged.connect(self._show_detail)
        self._fill()
        self.resize_within_screen(780, 380)

    def _fill(self) -> None:
        row = max(0, self.table.currentIndex().row())
        self.table.clear()
        for plugin in self._session.registry.plugins:
            paytables = ", ".join(plugin.paytables)
            item = QTreeWidgetItem(
                [plugin.name, plugin.version, plugin.origin_in_words, paytables, plugin.state]
            )
            item.setCheckState(
                0, Qt.CheckState.Checked if plugin.enabled else Qt.CheckState.Unchecked
            )
            self.table.addTopLevelItem(item)
        self.table.ensurePolished()
        for column in range(_MACHINES_COLUMN):
            self.table.resizeColumnToContents(column)
            self.table.setColumnWidth(column, self.table.columnWidth(column) + _GAP)
        self.table.setCurrentIndex(self.table.model().index(row, 0))

    def _show_detail(self, item: QTreeWidgetItem | None) -> None:
        """In full, as the table may have had to shorten it."""
        lines = [f"{item.text(0)}: {item.text(_STATE_COLUMN)}"] if item else []
        if item and (machines := item.text(_MACHINES_COLUMN)):
            lines.append(tr("Machines: {names}", names=machines))
        self._detail.setText("\n".join(lines))

    def _switch(self, item: QTreeWidgetItem) -> None:
        try:
            self._session.switch_plugin(item.text(0), item.checkState(0) == Qt.CheckState.Checked)
        except LuckyQtError as error:
            warn(self, str(error))
        self._fill()

    def _look_again(self) -> None:
        self._session.find_plugins_again()
        self._fill()

    def _open_folder(self) -> None:
        folder = drop_in_folder()
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            warn(self, str(cannot_write(folder, error)))
            return
        self._detail.setText(tr("Drop-in folder: {folder}", folder=folder))
        QDesktopServices.openUrl(QUrl.fromLocalFile(folder))
