"""What the user asks of a score."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from gedi.errors import GediError
from gedi.model.levels import LEVELS

ALL, OUTER, INNER = "all", "outer", "inner"
LEVEL_TITLES = {
    **{name: f"{name}s" for name in LEVELS},
    OUTER: "outermost zones",
    INNER: "innermost zones",
    ALL: "all zones",
}
ANY_TYPE = "zone"
INK = "a bilevel page's black, or else Otsu's threshold after dividing out the background"


@dataclass(frozen=True)
class Rules:
    threshold: float = 0.8
    area: bool = False
    level: str = ""  # none leaves the choice to `scope.survey`
    types: frozenset[str] = frozenset()  # none means all
    mapping: Mapping[str, str] = field(default_factory=dict)  # from results' types to the truth's
    ignore: frozenset[str] = frozenset()
    untyped: bool = False
    annotators: bool = False
    mask_ap: bool = False
    without: frozenset[str] = frozenset()  # types that are left out

    @property
    def named(self) -> set[str]:
        """The types that the user typed, and may have mistyped."""
        return {*self.types, *self.ignore, *self.without}.difference(self.mapping.values()) | {
            *self.mapping
        }

    @property
    def options(self) -> dict[str, object]:
        """As a report states them."""
        return {
            "types": sorted(self.types),
            "without": sorted(self.without),
            "map": dict(self.mapping),
            "ignore": sorted(self.ignore),
            "untyped": self.untyped,
            "annotators": self.annotators,
        }

    def wants(self, name: str) -> bool:
        return name not in self.without and (name in self.types or not self.types)

    def __post_init__(self) -> None:
        if not 0 < self.threshold <= 1:
            raise GediError("The threshold must be above 0 and at most 1, such as 0.8.")
        if self.level and self.level not in LEVEL_TITLES:
            raise GediError(f"“{self.level}” is no level. There are {', '.join(LEVEL_TITLES)}.")
