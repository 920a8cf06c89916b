"""Three logistic regressions that turn the passes' scores into chances.

`benchmarks/track_weights.py` fits them on the tuning videos and writes this file.
"""

STAY_ON = [4.37, 1.04, 1.99, -1.41, 0.66, 2.12, -1.89, -0.98, -1.65, 0.16]
GET_ON = [-3.96, 0.07, -1.18, 0.85, 1.48, 2.8, 2.07, 1.07, -1.13, -1.53]
WRONG = [-0.26, -0.76, 0.73, 0.51, 1.08, 0.1, 1.24, -0.74, 1.19, -2.6, 1.52, 1.63, 2.82]
