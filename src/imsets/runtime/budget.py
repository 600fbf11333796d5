"""The time limit of a search, and its progress."""

import time
from itertools import count

from imsets.runtime.errors import InputError, Undecided
from imsets.runtime.progress import track

DEFAULT_TIME_LIMIT = 60.0


class Budget:
    """Time only ever ends a search. It never steers one, so answers do not depend on the clock."""

    def __init__(self, seconds: float = DEFAULT_TIME_LIMIT) -> None:
        if not seconds > 0:
            raise InputError(f"the time limit must be a positive number of seconds, not {seconds}")
        self.seconds = seconds
        self._end = time.monotonic() + seconds
        self._steps = iter(track(count(), f"searching, for at most {seconds:g} s"))

    def left(self) -> float:
        """The seconds that remain."""
        return max(self._end - time.monotonic(), 0.0)

    def spent(self) -> Undecided:
        """The error for a search that has run out of time."""
        return Undecided(f"no answer in {self.seconds:.4g} s; --time-limit allows more")

    def check(self) -> None:
        """Raise `Undecided` if the time is up."""
        if time.monotonic() > self._end:
            raise self.spent()

    def tick(self) -> None:
        """`check`, and count a step on the bar of a search that has no other."""
        next(self._steps)
        self.check()
