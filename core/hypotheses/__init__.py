"""Hypothesis spaces, version spaces, No Free Lunch and PAC."""

from .conjunctions import Conjunctions, Preference, VersionSpace

__all__ = ["Conjunctions", "Preference", "VersionSpace"]
