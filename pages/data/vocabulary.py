"""Which part of the table and of the chart each term names."""

from dataclasses import dataclass
from typing import Literal

FEATURES = ("density", "sugar")
SETS = ("train", "validation", "test")


@dataclass(frozen=True)
class Part:
    rows: tuple[str, ...] = ()
    """Sets of rows, or "chosen" or "unseen"."""
    columns: tuple[str, ...] = (*FEATURES, "label")
    marks: tuple[Literal["rug", "arrow", "space", "features", "truth", "regions", "cloud"], ...] = ()
    rings: bool = True
    """Whether the points of those rows are ringed."""


_ALL = (*SETS, "unseen")

TERMS = {
    "instance": Part(("chosen",), FEATURES),
    "example": Part(("chosen",)),
    "sample": Part(SETS),
    "feature": Part(_ALL, ("sugar",), ("rug",), rings=False),
    "label": Part(SETS, ("label",), rings=False),
    "feature_vector": Part(("chosen",), FEATURES, ("arrow",)),
    "input_space": Part(_ALL, FEATURES, ("space",), rings=False),
    "feature_space": Part(_ALL, FEATURES, ("features",), rings=False),
    "output_space": Part(SETS, ("label", "prediction"), ("regions",), rings=False),
    "training_set": Part(("train",)),
    "validation_set": Part(("validation",)),
    "test_set": Part(("test",)),
    "unseen_instance": Part(("unseen",), FEATURES),
    "distribution": Part(_ALL, FEATURES, ("cloud",), rings=False),
    "true_function": Part(SETS, ("label",), ("truth",), rings=False),
    "ground_truth": Part(SETS, ("label",), ("truth",)),
    "learner": Part(("train",), (*FEATURES, "label", "prediction"), ("regions",)),
    "hypothesis": Part(_ALL, ("prediction",), ("regions",), rings=False),
    "generalisation": Part(("test", "unseen"), ("label", "prediction"), ("regions", "truth")),
}
