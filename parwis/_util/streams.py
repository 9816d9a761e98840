"""Random streams that depend on nothing but what they are for."""

import hashlib

import numpy as np


def random_stream(*identity: object) -> np.random.Generator:
    digest = hashlib.sha256(repr(identity).encode()).digest()
    return np.random.default_rng(int.from_bytes(digest))
