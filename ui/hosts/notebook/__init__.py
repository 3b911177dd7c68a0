"""The stage in a Jupyter notebook, with the engine in its kernel."""
