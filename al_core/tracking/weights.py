"""Three logistic regressions that turn the passes' scores into chances.

`benchmarks/track_weights.py` fits them on the tuning videos and writes this file.
"""

STAY_ON = [5.41, 0.14, 1.65, -2.06, 0.75, 2.98, -2.0, -0.92, -1.89, 0.03]
GET_ON = [-3.58, 0.21, -1.4, 0.54, 1.09, 2.7, 2.24, 0.67, -1.51, -1.45]
WRONG = [1.42, 0.33, 0.93, -0.35, 0.96, 0.07, 1.61, -1.23, 1.02, -2.88, 1.51]
