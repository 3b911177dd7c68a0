"""How large a table may be. Each limit is checked before the work that it bounds."""

from occamlab.core.errors import Refusal

MEGABYTE = 2**20
LIMITS = {
    "megabytes": 25,
    "unpacked": 100,  # megabytes of a workbook once unzipped
    "rows": 500_000,
    "columns": 1_000,
    "cells": 3_000_000,
}


def check(**sizes: float) -> None:
    for name, size in sizes.items():
        if size > LIMITS[name]:
            raise Refusal(f"file_limit_{name}", limit=f"{LIMITS[name]:,}")
