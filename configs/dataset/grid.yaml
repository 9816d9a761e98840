label: Generated grids
function: datasets/featured.py:grid
seed: 0
features: [x, y, kind, flag]
