"""The mathematics, one topic a module: arrays in, frozen dataclasses out."""
