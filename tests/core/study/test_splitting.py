import numpy as np
import pytest

from occamlab.core.errors import Refusal
from occamlab.core.study import splitting


@pytest.mark.parametrize("seed", range(20))
def test_every_part_has_its_share_of_every_class(seed):
    rng = np.random.default_rng(seed)
    rows, folds, share = rng.integers(40, 300), rng.integers(3, 11), rng.integers(2, 11) / 20
    classes = rng.choice(3, rows, p=[0.7, 0.2, 0.1])
    parts = splitting.deal(classes, np.arange(rows), test_share=share, folds=folds, rng=rng)
    for label in range(3):
        sealed, *others = np.bincount(parts[classes == label], minlength=folds + 1)
        assert abs(sealed - share * np.sum(classes == label)) <= 1
        assert max(others) - min(others) <= 1


@pytest.mark.parametrize("seed", range(10))
def test_a_group_is_never_parted(seed):
    rng = np.random.default_rng(seed)
    groups, classes = rng.integers(30, size=200), rng.integers(2, size=200)
    parts = splitting.deal(classes, groups, test_share=0.2, folds=5, rng=rng)
    assert len(set(zip(groups, parts, strict=True))) == len(set(groups))
    assert set(parts) == set(range(6))


def test_too_few_groups_are_refused():
    with pytest.raises(Refusal, match="too_few_to_deal"):
        groups = np.arange(40) % 5
        splitting.deal(0 * groups, groups, test_share=0.2, folds=5, rng=np.random.default_rng(0))
