"""Measures Occam Lab beside its peers. `docs/performance.md` gives the method."""
