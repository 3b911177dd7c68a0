"""The values of a view's controls."""

from collections.abc import Mapping
from typing import Any


class Settings:
    """Read as attributes: `p.degree`. Besides the controls there are `p.view` and `p.effort`."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        self.__dict__.update(values)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"no control named {name!r} is declared before this point")

    def __repr__(self) -> str:
        return f"Settings({self.__dict__})"

    def but(self, **changes: Any) -> "Settings":
        """A copy with some values replaced, unchecked."""
        return Settings(self.__dict__ | changes)
