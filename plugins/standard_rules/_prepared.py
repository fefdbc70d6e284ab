"""What a rule works out once from its keys, to pay faster."""

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Prepared(ABC, Generic[T]):
    """It is kept in a slot, where neither a fingerprint nor a pickle sees it."""

    __slots__ = ("_kept",)
    _kept: T

    @abstractmethod
    def _prepare(self) -> T: ...

    @property
    def _prepared(self) -> T:
        try:
            return self._kept
        except AttributeError:
            object.__setattr__(self, "_kept", self._prepare())
            return self._kept

    def __getstate__(self) -> dict[str, Any]:
        return vars(self)
