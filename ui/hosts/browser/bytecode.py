"""Keeps what Python has compiled from one visit to the next. Compiling is half of a start.

An export cannot do it ahead, since only the runtime's own Python writes its bytecode. The site ships this as
a module of its own, so that it is in place before anything else is imported.
"""

import marshal
import zipimport
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from types import CodeType
from typing import Any

_compiled: dict[str, bytes] = {}
_kept = 0


def _remembered(key: str, compile_it: Callable[[], CodeType]) -> CodeType:
    if key not in _compiled:
        _compiled[key] = marshal.dumps(compile_it())
    code: CodeType = marshal.loads(_compiled[key])
    return code


def restore(saved: Any) -> None:
    """`saved` is a JavaScript buffer of what `unsaved` gave under the same export, or None."""
    global _kept
    _compiled.update(marshal.loads(saved.to_bytes()) if saved else {})
    _kept = len(_compiled)
    loader: Any = SourceFileLoader
    zipped: Any = zipimport
    from_file, from_zip = loader.get_code, zipped._compile_source
    loader.get_code = lambda self, name: _remembered(self.path, lambda: from_file(self, name))
    zipped._compile_source = lambda path, source: _remembered(path, lambda: from_zip(path, source))


def unsaved() -> bytes | None:
    """All that is compiled, if there is more of it than was last saved."""
    global _kept
    grown, _kept = len(_compiled) > _kept, len(_compiled)
    return marshal.dumps(_compiled) if grown else None
