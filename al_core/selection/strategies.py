"""The table of strategies. They are loaded on use, so that checking a name does not import Numba."""

import pkgutil
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from al_core.selection.round import Strategy

STRATEGIES = {
    "auto": "al_core.selection.auto:auto",
    "find": "al_core.selection.find:find",
    "lookahead": "al_core.selection.lookahead:lookahead",
    "random": "al_core.selection.at_random:at_random",
}
AUDIT = "audit"
"""It draws clips and stores their chances, so it makes no ranking (`al_core.results.audit_plan`)."""
CHOICES = (*STRATEGIES, AUDIT)


def load_strategy(name: str) -> "Strategy":
    return cast("Strategy", pkgutil.resolve_name(STRATEGIES[name]))
