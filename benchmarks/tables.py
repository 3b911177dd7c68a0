"""Visitors' own tables, made up."""

import io

import numpy as np


def noisy_sine(rows: int, other_columns: int = 0) -> bytes:
    """A CSV file whose first column is x and whose last is y, at about ten bytes a cell."""
    random = np.random.default_rng(0)
    x, others = random.uniform(0, 10, rows), random.uniform(0, 10, (other_columns, rows))
    header = ",".join(["x", *(f"z{i}" for i in range(other_columns)), "y"])
    cells = np.column_stack([x, *others, np.sin(x) + random.normal(0, 0.3, rows)])
    np.savetxt(file := io.BytesIO(), cells, "%.7f", ",", header=header, comments="")
    return file.getvalue()
