"""Exact structure learning for a node order: scores, the optimum, and greedy searches.

`imsets.learn` puts these together for a file or a DataFrame. Scores from data need NumPy, and are
in `data_scores`.
"""

from imsets.learning.exact import Exact
from imsets.learning.k2 import greedy
from imsets.learning.problem import Learned, OutOfTime
from imsets.learning.scores import CostScore, FunctionScore, LocalScore, TableScore
from imsets.learning.search import optimum
from imsets.learning.tiers import TieredFamily
from imsets.learning.vector import DataVector, data_vector

__all__ = [
    "CostScore",
    "DataVector",
    "Exact",
    "FunctionScore",
    "Learned",
    "LocalScore",
    "OutOfTime",
    "TableScore",
    "TieredFamily",
    "data_vector",
    "greedy",
    "optimum",
]
