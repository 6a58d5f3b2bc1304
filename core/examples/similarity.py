"""Likeness of meaning, from an encoder's states."""

import numpy as np

from ..models.interface import Encoded, Vector

ENCODERS = {
    "en": "sentence-transformers/all-MiniLM-L6-v2",
    "ja": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
}


def cosine(one: "Vector | None", other: "Vector | None") -> float:
    if one is None or other is None:
        return 0.0
    return float(one @ other / (np.linalg.norm(one) * np.linalg.norm(other)))


def likeness(one: Encoded, other: Encoded) -> float:
    """Of whole texts."""
    return cosine(one.vectors.mean(0), other.vectors.mean(0))


def bert_score(candidate: Encoded, reference: Encoded) -> float:
    """Zhang et al.'s F: each piece is matched with the piece most like it."""
    ours, theirs = (
        e.vectors / np.linalg.norm(e.vectors, axis=1)[:, None] for e in (candidate, reference)
    )
    table = ours @ theirs.T
    precision, recall = table.max(1).mean(), table.max(0).mean()
    return float(2 * precision * recall / (precision + recall))
