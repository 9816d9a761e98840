"""Compare names as people mean them."""

import re
from functools import lru_cache


@lru_cache(maxsize=100_000)
def plain(name: str) -> str:
    """Reduce a column name or a keyword to what matters: `Model A` is `model_a`."""
    return re.sub(r"[\W_]+", "_", name.casefold()).strip("_")


def squeezed(name: str) -> str:
    """Drop the breaks between words too, so that `notChosen` is `Not chosen`."""
    return plain(name).replace("_", "")
