"""The field for the code of a set of paper cards."""

from PySide6.QtCore import QRegularExpression
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QLineEdit


class SetCodeField(QLineEdit):
    def __init__(self, set_code: str) -> None:
        super().__init__(set_code)
        letters = QRegularExpression("[A-Za-z0-9]{0,12}")
        self.setValidator(QRegularExpressionValidator(letters, self))

    @property
    def set_code(self) -> str:
        return self.text().upper()
