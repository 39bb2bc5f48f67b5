"""What a detector found, held against the page: which proposals are still open."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from gedi.assist import likeness
from gedi.assist.boxes import edges_of
from gedi.assist.found import READING, Found
from gedi.assist.likeness import SAME, Meeting, layer_of
from gedi.assist.proposals import BY_HAND, DETECTOR, LIKELY, PAGE, RETYPES, USUAL_TYPES, Proposal
from gedi.assist.table import USUAL
from gedi.assist.type_mapping import OMITTED, by_hand, guessed_types, is_kind_of
from gedi.model.change import Change
from gedi.model.levels import GLYPH, level_in, level_of, level_of_type
from gedi.model.page import Keys, Page
from gedi.model.runs import Mask
from gedi.model.shapes import Pixels
from gedi.model.types import TypeSet
from gedi.model.zone import LEVEL, Key, Zone

NONE = -1  # in place of a key or a number
_SNUG = 0.6  # of a zone's box. A proposal that fills more is that zone, and not a part of it.
_UNMOVED = 0.95  # the intersection of two boxes over their union


class Offer:
    """Proposals go by their numbers. Each is followed by its parts, so that is reading order."""

    def __init__(
        self,
        found: Found,
        page: Page,
        types: TypeSet,
        chosen: Mapping[str, str] = {},
        rejections: Sequence[Proposal] = (),
        least: float = LIKELY,
    ) -> None:
        """`chosen` overrules the guesses at the user's types."""
        self.found, self.page, self.least = found, page, least
        self._chosen = set(chosen)
        self.proposals = [member for outer in found.proposals for member in outer.family()]
        proposed = dict.fromkeys(p.type for p in self.proposals if p.type not in (PAGE, READING))
        # A config of signatures leaves out the text, also on a page that has no signature.
        others = USUAL_TYPES if found.detector == USUAL else ()
        guesses = guessed_types([*proposed, *others], types, page)
        self.types = {name: chosen.get(name, guesses[name]) for name in proposed}
        self._by_hand = by_hand({n: g for n, g in guesses.items() if n not in chosen}, types)
        self.levels: list[int] = []
        self.parents = np.full(len(self), NONE)
        self._number(found.proposals, NONE)
        self.edges = edges_of(p.shape for p in self.proposals)
        self.confidences = np.array([p.confidence for p in self.proposals])
        self.twins = np.full(len(self), NONE)  # the zone that each one duplicates, reads or retypes
        self.taken = np.zeros(len(self), bool)  # the page has it already
        self.omitted = np.array([self.type_of(n) == OMITTED for n in range(len(self))], bool)
        self.rejected = np.zeros(len(self), bool)
        self._holders = _with_ancestors(page, found.within)
        self._judge(np.arange(len(self)))
        self.use_rejections(rejections)

    def __len__(self) -> int:
        return len(self.proposals)

    def type_of(self, number: int) -> str:
        name, _, _, attributes, _ = self.proposals[number]
        if name in self._by_hand and attributes.items() >= BY_HAND.items():
            return self._by_hand[name]
        return self.types.get(name, name)

    @property
    def pending(self) -> Mask:
        """Those that nobody has decided on, however doubtful."""
        return np.asarray(~(self.taken | self.rejected | self.omitted))

    @property
    def open(self) -> Mask:
        """Those of them that are likely enough. A doubtful one takes its parts with it."""
        pending = self.pending
        doubtful = pending & ~(self.confidences >= self.least)
        return np.asarray(pending & ~doubtful & ~self._inside(doubtful))

    def outermost(self, doubtful_first: bool = False) -> list[int]:
        """The open proposals that are no part of another open one."""
        offered = self.open
        numbers = np.flatnonzero(offered & ~self._inside(offered))
        if doubtful_first:
            numbers = numbers[self.confidences[numbers].argsort(kind="stable")]
        return list(numbers.tolist())

    def family(self, number: int, among: Mask) -> list[int]:
        """A proposal and all that nests in it."""
        size = sum(1 for _ in self.proposals[number].family())
        return [n for n in range(number, number + size) if among[n]]

    def ancestors(self, number: int) -> list[int]:
        """The nearest first."""
        parent = int(self.parents[number])
        return [] if parent == NONE else [parent, *self.ancestors(parent)]

    def use_rejections(self, rejections: Sequence[Proposal]) -> None:
        self.rejected[:] = False
        repeats = likeness.repeats(self.proposals, self.edges, rejections)
        self.rejected[[meeting.ours for meeting in repeats]] = True

    def duplicating(self, zones: Sequence[Zone]) -> Mask:
        """The proposals that these zones stand for, though the page may have them no more."""
        rivals, found = defaultdict(list), np.zeros(len(self), bool)
        for m in likeness.meetings(self.edges, edges_of(zone.shape for zone in zones)):
            zone = zones[m.theirs]
            alike = layer_of(zone.type) == layer_of(self.proposals[m.ours].type)
            same_level = level_of(zone, {}, 0) == self.levels[m.ours]
            if same_level and (alike or self._is_retyped(m.ours, zone, m)):
                rivals[m.ours].append((m, zone.shape))
        for number, some in rivals.items():
            found[number] = likeness.duplicated(self.proposals[number].shape, some) is not None
        return found

    def follow(self, change: Change) -> None:
        """The document has been edited."""
        entries = [entry for entry in change.zones if entry.page == self.page.index]
        shapes = (zone.shape for entry in entries for zone in entry[2:] if zone)
        near, _ = likeness.touching_pairs(self.edges, edges_of(shapes))
        of_page = (
            [n for n, p in enumerate(self.proposals) if p.type == PAGE] if change.pages else []
        )
        self._judge(np.union1d(near, of_page).astype(np.intp))

    def page_values(self, number: int) -> dict[str, str]:
        return self.lacking(number, self.page.attributes)

    def lacking(self, number: int, stated: Mapping[str, str]) -> dict[str, str]:
        """The proposed attributes that are not among these."""
        values = self.proposals[number].attributes
        return {name: v for name, v in values.items() if name != LEVEL and not stated.get(name)}

    def _number(self, proposals: Iterable[Proposal], parent: int) -> None:
        for name, shape, _, attributes, parts in proposals:
            level = level_of(Zone(name, shape, attributes), {}, 0)
            if LEVEL not in attributes:  # as with a plug-in's
                below = 0 if parent == NONE else min(self.levels[parent] + 1, GLYPH)
                level = max(level or level_of_type(self.types.get(name, name)), below)
            self.parents[number := len(self.levels)] = parent
            self.levels.append(level)
            self._number(parts, number)

    def _inside(self, marked: Mask) -> Mask:
        """The parts of these, at any depth."""
        inside, above = np.zeros(len(self), bool), self.parents
        while (nested := above != NONE).any():
            inside |= nested & marked[above]
            above = np.where(nested, self.parents[above], NONE)
        return inside

    def _judge(self, numbers: Keys) -> None:
        page, near = self.page, defaultdict(list)
        for meeting in likeness.meetings(self.edges[numbers], page.rows["edges"]):
            near[meeting.ours].append(meeting)
        for at, number in enumerate(numbers.tolist()):
            proposal, twin = self.proposals[number], None
            if proposal.type == PAGE:
                taken = not self.page_values(number)
            elif proposal.type == READING:
                same = (m for m in near[at] if m.of_both >= SAME)
                twin = next((m for m in same if self._is_level(number, m.theirs)), None)
                taken = not twin or not self.lacking(number, page[twin.theirs].attributes)
            elif RETYPES in proposal.attributes:
                twin = next((m for m in near[at] if self._awaits_type(number, m)), None)
                taken = not twin
            else:
                rivals = ((m, page[m.theirs].shape) for m in near[at] if self._is_rival(number, m))
                twin = likeness.duplicated(proposal.shape, rivals)
                taken = twin is not None
            self.twins[number], self.taken[number] = twin.theirs if twin else NONE, taken

    def _is_level(self, number: int, key: Key) -> bool:
        return level_in(self.page, key) == self.levels[number]

    def _awaits_type(self, number: int, meeting: Meeting) -> bool:
        """Whether a zone is the one that a type is for, and has neither that type nor, as a
        footnote has, one that says more."""
        proposal, key = self.proposals[number], meeting.theirs
        old = proposal.attributes[RETYPES]
        will_do = proposal.type not in self._chosen and is_kind_of(old, proposal.type)
        same = meeting.of_both >= _UNMOVED and self.page[key].type == old
        return same and self._is_level(number, key) and not will_do and old != self.type_of(number)

    def _is_retyped(self, number: int, zone: Zone, meeting: Meeting) -> bool:
        """Whether a zone is the proposal under another type. The box of loose ink says little."""
        boxed = Pixels not in (type(zone.shape), type(self.proposals[number].shape))
        ours = zone.attributes.get(DETECTOR) == self.found.detector
        return meeting.of_both >= SAME and (boxed or ours)

    def _is_rival(self, number: int, meeting: Meeting) -> bool:
        """Whether a zone is the same kind of thing as a proposal, and not what holds it."""
        key, level = meeting.theirs, self.levels[number]
        zone, theirs = self.page[key], level_in(self.page, key)
        same_type, same_place = zone.type == self.type_of(number), meeting.of_both >= SAME
        if key in self.page.ties.groups:
            return False
        if key in self._holders and not theirs:
            return same_place and not level
        if theirs == level:
            layers = layer_of(zone.type), layer_of(self.proposals[number].type)
            return same_type or layers[0] == layers[1] or self._is_retyped(number, zone, meeting)
        if LEVEL in zone.attributes:
            return False
        # A type such as MACHINEPRINT names no level, so it may have been drawn round a line.
        if same_type and not theirs:
            holds_others = self.page.children(key) or DETECTOR in zone.attributes
            return meeting.of_theirs >= _SNUG and not holds_others
        return same_place and not level and zone.attributes.get(DETECTOR) == self.found.detector


def _with_ancestors(page: Page, keys: Iterable[Key]) -> set[Key]:
    present = {key for key in keys if key in page}
    parents = {parent for key in present if (parent := page[key].parent) is not None}
    return present | (_with_ancestors(page, parents) if parents else set())
