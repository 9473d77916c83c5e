"""What a benchmark reports, and the small sums that they share."""

from dataclasses import dataclass
from math import ceil
from time import process_time


@dataclass(frozen=True)
class Finding:
    work: str
    figure: str
    baseline: str = ""
    goal: str = ""
    holds: bool = True
    """A finding with no goal is there for context, and cannot miss."""

    def __str__(self):
        verdict = "" if not self.goal else "holds" if self.holds else "MISSED"
        rest = [
            f"{name}: {text}" for name, text in (("baseline", self.baseline), ("goal", self.goal)) if text
        ]
        return "\n".join([f"{verdict:>8}  {self.work}: {self.figure}", *(f"{'':12}{line}" for line in rest)])


def cpu_seconds(work, *args):
    start = process_time()
    work(*args)
    return process_time() - start


def percentile(values, share):
    return sorted(values)[ceil(len(values) * share) - 1]


def ms(seconds):
    return f"{seconds * 1e3:.{2 if seconds < 0.01 else 1}f} ms"
