"""Three logistic regressions that turn the passes' scores into chances.

`benchmarks/track_weights.py` fits them on the tuning videos and writes this file.
"""

STAY_ON = [3.68, 1.06, 2.4, -2.5, 0.43, 0.83, -1.2, -0.47, 0.29]
GET_ON = [-4.76, 0.81, -1.45, 1.29, 1.21, 3.12, 2.78, 0.84, -1.58]
WRONG = [-0.48, -2.32, 0.46, 0.66, -0.94, 2.51, -0.14, 3.68, -0.09, 0.61, -2.21, 2.2]
