"""From the judges' votes to one partition (chapter 28)."""

from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np
from threadpoolctl import threadpool_limits

from clusterbook.core.labels import renumber
from clusterbook.core.types import Floats
from clusterbook.reporting.judging.agreement import (
    agreed_subdivision,
    mean_agreement,
    most_supported,
)
from clusterbook.reporting.judging.candidates import Candidates
from clusterbook.reporting.judging.constants import ALIKE, DEPTH, RERUNS
from clusterbook.reporting.judging.judges import Vote, ask_judges, icl
from clusterbook.reporting.judging.plateaus import merge_plateaus
from clusterbook.reporting.judging.valleys import Valleys, clearest_dip, merge_lucky, merge_shallow
from clusterbook.selection.stability import best_overlaps
from clusterbook.validity.matching import purity


@dataclass(frozen=True, eq=False)
class Search:
    """Every judge votes twice: for its choice, and for that choice with only its gaps left."""

    fits: Candidates

    @cached_property
    def choices(self) -> list[Vote]:
        with threadpool_limits(1):  # on matrices this small, more threads only wait for each other
            return ask_judges(self.fits)

    @cached_property
    def gaps(self) -> list[Valleys]:
        distinct = {vote.labels.tobytes(): vote.labels for vote in self.choices}
        merged = {key: merge_lucky(self.fits.density, each) for key, each in distinct.items()}
        return [merged[vote.labels.tobytes()] for vote in self.choices]

    @cached_property
    def votes(self) -> list[Vote]:
        """A vote for a single cluster names no segments, and is left out."""
        merged = [vote.merged(left.labels) for vote, left in zip(self.choices, self.gaps)]
        return [vote for vote in self.choices + merged if vote.k > 1]

    @cached_property
    def support(self) -> Floats:
        return mean_agreement([vote.labels for vote in self.votes])

    @cached_property
    def favorite(self) -> Vote:
        """The vote that agrees most with all the others."""
        return self.votes[int(self.support.round(9).argmax())]

    @cached_property
    def winner(self) -> Vote:
        """The favorite, unless it hides groups that overlap."""
        rival = self._mixture_that_holds() or self._agreed_subdivision() or self.favorite
        if rival.k <= self.favorite.k:
            return rival
        whole = rival.merged(merge_plateaus(self.fits.density, rival.labels, self.favorite.labels))
        return whole if whole.k > self.favorite.k else self.favorite

    def _mixture_that_holds(self) -> Vote | None:
        """Some groups are visible only to a mixture, which all the others would outvote.

        So the best mixture wins if it is finer than the favorite, or if the favorite only slices
        it. But each component must come back in fits to half of the rows, which tiles laid over
        a curve do not.
        """
        in_line = self.mixture.k > self.favorite.k or self._is_sliced()
        return self.mixture if in_line and self._comes_back(self.mixture) else None

    def _agreed_subdivision(self) -> Vote | None:
        """Merged votes all fall on the broadest gaps, and can outvote what most judges chose."""
        if self.mixture.k <= self.favorite.k:
            return None
        return agreed_subdivision(self.fits.X, self.favorite, self.choices)

    def _is_sliced(self) -> bool:
        """BIC and ICL agree on a mixture with a valley, and the favorite adds only gapless cuts."""
        k, density = self.mixture.k, self.fits.density
        if k == self.favorite.k or any(vote.k != k for vote in self.choices if vote.model):
            return False
        standing = merge_shallow(density, self.favorite.labels).k
        return standing <= k and clearest_dip(density, self.mixture.labels) >= DEPTH

    @property
    def mixture(self) -> Vote:
        """ICL's choice. Categories seldom settle a row's class, so for them it is BIC's."""
        rule = "BIC" if self.fits.points.mostly_categories else "ICL"
        return next(vote for vote in self.choices if vote.judge.endswith(rule))

    def _comes_back(self, mixture: Vote) -> bool:
        assert mixture.model is not None
        points, rng = self.fits.points, np.random.default_rng(0)
        overlaps = np.zeros(mixture.k)
        for done in range(1, RERUNS + 1):
            half = Candidates(points.subset(rng.permutation(len(points))[: len(points) // 2]))
            if half.distinct <= 2 * mixture.model[1]:
                return False
            again = half.mixture(*mixture.model).predict(points.table)
            overlaps += best_overlaps(mixture.labels, again)[1]
            if overlaps.min() + RERUNS - done < ALIKE * RERUNS:
                return False
        return True

    def into(self, k: int) -> Vote:
        """Of the partitions into k that respect the winner's gaps, the one that agrees most."""
        if self.winner.k == k:
            return self.winner
        tried = [vote for vote in self._partitions(k) if vote.k == k]
        pieces = merge_shallow(self.fits.density, self.winner.labels).labels
        kept = [max(purity(pieces, v.labels), purity(v.labels, pieces)) >= ALIKE for v in tried]
        return most_supported(list(compress(tried, kept)) or tried)

    def _partitions(self, k: int) -> list[Vote]:
        """One for each kind of method, since the graphs would otherwise outvote the rest."""
        fits = self.fits
        found = [Vote("k-means", fits.kmeans(k))]
        if k <= fits.most:
            mixture = min((fits.mixture(shape, k) for shape in fits.shapes(k)), key=icl)
            cuts = [
                Vote(f"spectral, {m} neighbors", np.maximum(fits.spectral(m, k).labels, 0))
                for m in fits.neighborhoods()
            ]
            cuts += [vote for vote in self.votes if vote.k == k]
            found += [Vote("a mixture", renumber(mixture.labels)), most_supported(cuts)]
        return found
