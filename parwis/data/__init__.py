"""From users' files and the paper's sources to pairwise evidence, and on to BTL scores."""
