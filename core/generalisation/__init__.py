"""How error on new data depends on complexity and on the amount of data."""
