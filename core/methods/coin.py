"""A coin's chance of heads θ, by maximum likelihood and by Bayes (Li Hang, exercises 1.1 and 1.2)."""

from dataclasses import dataclass

from ..arrays import Floats
from .losses import negative_log_likelihood


@dataclass(frozen=True, kw_only=True)
class Coin:
    """Some tosses, and a Beta prior that peaks at `belief` and weighs as much as `strength` tosses.

    >>> coin = Coin(heads=3, tosses=3, belief=0.5, strength=2)
    >>> coin.maximum_likelihood, coin.maximum_posterior, round(coin.posterior_mean, 3)
    (1.0, 0.8, 0.714)
    """

    heads: int
    tosses: int
    belief: float = 0.5
    strength: float = 0

    @property
    def prior(self) -> tuple[float, float]:
        """(α, β) of the Beta distribution. A strength of 0 is the flat prior."""
        return 1 + self.strength * self.belief, 1 + self.strength * (1 - self.belief)

    @property
    def maximum_likelihood(self) -> float:
        """k / n, which has the least `empirical_risk`."""
        return self.heads / self.tosses

    @property
    def maximum_posterior(self) -> float:
        """(k + α - 1) / (n + α + β - 2), which has the least `empirical_risk` + `penalty`."""
        return (self.heads + self.strength * self.belief) / (self.tosses + self.strength)

    @property
    def posterior_mean(self) -> float:
        """(k + α) / (n + α + β), the Bayesian estimate under squared loss."""
        alpha, beta = self.prior
        return (self.heads + alpha) / (self.tosses + alpha + beta)

    def empirical_risk(self, theta: Floats) -> Floats:
        """The mean log loss, -ln P(tosses | θ) / n, for θ strictly between 0 and 1."""
        return negative_log_likelihood(theta, self.heads, self.tosses - self.heads) / self.tosses

    def penalty(self, theta: Floats) -> Floats:
        """-ln p(θ) / n, up to a constant: the log loss of the tosses that the prior is worth."""
        alpha, beta = self.prior
        return negative_log_likelihood(theta, alpha - 1, beta - 1) / self.tosses
