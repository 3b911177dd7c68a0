"""Classifiers of two classes in the plane: the regions that they draw, and how often those are wrong."""
