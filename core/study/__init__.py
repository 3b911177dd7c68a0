"""A whole study of one table: split, tune by nested cross-validation, compare, and test once."""
