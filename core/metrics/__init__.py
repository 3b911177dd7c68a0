"""Performance measures for classifiers (Zhou, section 2.3)."""

from .confusion import Confusion, harmonic_mean, iso_f, ratio
from .ranking import Ranking, auc, rank, rank_loss

__all__ = ["Confusion", "Ranking", "auc", "harmonic_mean", "iso_f", "rank", "rank_loss", "ratio"]
