"""The plan cache: `.sayso/plans`, readable JSON that a team can commit."""

from sayso.compiler.cache.store import Caches, PlanCache

__all__ = ["Caches", "PlanCache"]
