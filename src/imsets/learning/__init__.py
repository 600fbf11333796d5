"""Exact structure learning, with or without a node order: scores, optimum and greedy searches.

`learn` puts these together for a file or a DataFrame. Scores from data need NumPy, and are
in `data_scores` and `gaussian`.
"""

from imsets.learning.exact import Exact as Exact
from imsets.learning.front import OutOfTime as OutOfTime
from imsets.learning.k2 import greedy as greedy
from imsets.learning.problem import Learned as Learned
from imsets.learning.scores import CostScore as CostScore
from imsets.learning.scores import FunctionScore as FunctionScore
from imsets.learning.scores import LocalScore as LocalScore
from imsets.learning.scores import TableScore as TableScore
from imsets.learning.search import optimum as optimum
from imsets.learning.sources import learn as learn
from imsets.learning.sources import local_score as local_score
from imsets.learning.tiers import TieredFamily as TieredFamily
from imsets.learning.tiers import UnorderedFamily as UnorderedFamily
from imsets.learning.vector import DataVector as DataVector
from imsets.learning.vector import data_vector as data_vector
