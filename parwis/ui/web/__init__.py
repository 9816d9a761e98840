"""The server, and the pages that it shows. Pages are made here, and a small script swaps them."""
