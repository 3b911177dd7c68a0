"""Learning with fewer answers: clusters, projections, a few labels, rewards."""
