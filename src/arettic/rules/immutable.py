"""A frozen dataclass for the values that every purchase makes."""

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def immutable(cls: type[T]) -> type[T]:
    """mypy refuses an assignment to a field. `frozen=True` would make each instance far dearer."""
    return dataclass(slots=True, unsafe_hash=True)(cls)
