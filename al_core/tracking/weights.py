"""Three logistic regressions that turn the passes' scores into chances.

`benchmarks/track_weights.py` fits them on the tuning videos and writes this file.
"""

STAY_ON = [4.11, 1.26, 1.93, -1.29, 1.13, 2.16, -1.91, -1.06, -1.58, 0.22]
GET_ON = [-3.5, -0.09, -1.29, 0.83, 1.29, 3.12, 2.02, 1.0, -1.22, -1.67]
WRONG = [-0.66, -0.78, 0.63, 0.6, 0.95, 0.18, 1.19, -0.51, 1.05, -2.76, 1.47, 1.95, 2.47]
