"""Whether a difference between learners is more than luck."""

from .ranks import Friedman, friedman, friedman_exact_p, nemenyi_q
from .significance import Result, TResult, binomial, five_by_two, mcnemar, paired_t

__all__ = [
    "Friedman",
    "Result",
    "TResult",
    "binomial",
    "five_by_two",
    "friedman",
    "friedman_exact_p",
    "mcnemar",
    "nemenyi_q",
    "paired_t",
]
