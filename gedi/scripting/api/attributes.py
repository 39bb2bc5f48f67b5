"""The attributes of a zone or a page, by subscript."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TypeVar, overload

Default = TypeVar("Default")


class Attributed(ABC):
    """Values are stored as text. None removes one."""

    __slots__ = ()
    __iter__ = None  # or Python would count up through __getitem__

    @property
    @abstractmethod
    def attributes(self) -> Mapping[str, str]: ...

    @abstractmethod
    def _set(self, name: str, value: str | None) -> None: ...

    @overload
    def get(self, name: str) -> str | None: ...
    @overload
    def get(self, name: str, default: Default) -> str | Default: ...
    def get(self, name: str, default: object = None) -> object:
        return self.attributes.get(name, default)

    def __contains__(self, name: str) -> bool:
        return name in self.attributes

    def __getitem__(self, name: str) -> str:
        return self.attributes[name]

    def __setitem__(self, name: str, value: object) -> None:
        self._set(name, _as_text(value))

    def __delitem__(self, name: str) -> None:
        self._set(name, None)


def as_texts(values: Mapping[str, object]) -> dict[str, str | None]:
    return {name: _as_text(value) for name, value in values.items()}


def _as_text(value: object) -> str | None:
    return None if value is None else str(value)
