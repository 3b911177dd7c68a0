"""The data that the labs make or ship, and what a learner sees of it."""
