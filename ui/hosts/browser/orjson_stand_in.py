"""The part of orjson that the engine uses, on the standard library. The site ships it as `orjson`."""

import json
import math
from json import loads
from typing import Any

import numpy as np

__all__ = ["OPT_SERIALIZE_NUMPY", "dumps", "loads"]

OPT_SERIALIZE_NUMPY = 0


def _plain(value: Any) -> Any:
    """orjson writes null for what is not finite."""
    if isinstance(value, np.ndarray):
        finite = value.dtype.kind != "f" or np.isfinite(value).all()
        return (value if finite else np.where(np.isfinite(value), value.astype(object), None)).tolist()  # type: ignore[call-overload]
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    value = value.item() if isinstance(value, np.generic) else value
    return None if isinstance(value, float) and not math.isfinite(value) else value


def dumps(value: Any, option: int = 0) -> bytes:
    """
    >>> dumps({"x": np.array([1.5, np.nan]), "n": np.int64(2)})
    b'{"x":[1.5,null],"n":2}'
    """
    return json.dumps(_plain(value), ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
