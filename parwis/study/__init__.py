"""A live study: `Study`, `find_winner`, the result and its report."""
