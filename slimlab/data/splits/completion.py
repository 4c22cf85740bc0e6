"""Which photos are for training, validation and test, so that no model is scored on what it trained on."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from slimlab.core.errors import InputError
from slimlab.data.dataset import SPLITS, LeftOut, Sample
from slimlab.data.splits.dealing import Deal, Group, draw_lot
from slimlab.data.splits.memory import recognised
from slimlab.data.twins.search import Pair, TwinSearch, components
from slimlab.inference.seen_photos import NONE_SEEN, UNKNOWN, SeenPhotos
from slimlab.inference.split_rule import SplitRule

HELD_OUT_SHARE = 0.1  # of the training photos, for each split that comes from them
MIN_FRAMES_TO_CUT = 10
CUT_SHARES = 0.2, 0.3, 0.4  # of a video's frames, at each end; those next to the cut are then left out


@dataclass(frozen=True)
class Splits:
    samples: dict[str, list[Sample]]
    left_out: list[LeftOut]
    notes: list[str]
    unreadable: list[tuple[Sample, InputError]]


def complete_splits(
    name: str,
    given: Mapping[str | None, list[Sample]],
    rule: SplitRule,
    seen: SeenPhotos = NONE_SEEN,
    to_score: str | None = None,
) -> Splits:
    """All three splits of the set `name`, from those that its files give. Photos in none are under None.

    `seen` is what the models at hand were trained on. `to_score` names the one split that is wanted, if
    nothing is to be trained.
    """
    splitter = _Splitter(given, rule, seen)
    if len(splitter.given) == 1:
        splitter.from_one_split(name, to_score)
    else:
        splitter.from_several_splits(to_score)
    return splitter.result()


class _Splitter:
    """Photos go by their row in `samples`."""

    def __init__(self, given: Mapping[str | None, list[Sample]], rule: SplitRule, seen: SeenPhotos) -> None:
        self.seed = rule.seed
        self.seen = seen
        self.samples = [sample for part in given.values() for sample in part]
        self.given = [split or "train" for split, part in given.items() if part]
        self.search = TwinSearch(self.samples, rule.group)
        self.seen_rows = recognised(seen, self.search.index.sketches, self.search.digests)
        self.rows: dict[str, list[int]] = {split: [] for split in SPLITS}
        self.left_out: list[LeftOut] = []
        self.notes: list[str] = []
        given_splits = [split or "train" for split, part in given.items() for _ in part]
        for row, split in enumerate(given_splits):
            if row not in self.search.index.errors:
                self.rows[split].append(row)

    def from_one_split(self, name: str, to_score: str | None) -> None:
        (split,) = self.given
        if split == "train" and not self.seen.complete and to_score != "train":
            raise InputError(
                f"{name}: gives no val or test split, and the model does not tell which photos it was "
                "trained on. Put photos that it has not seen into a folder called val or test. If it has "
                "seen none of these, split them with `slimlab data convert`"
            )
        rows = self.rows[split]
        if self.seen_rows.issuperset(rows) and rows and to_score != "train":
            raise InputError(
                f"{name}: the model was trained on all {len(rows)} of these photos; "
                "give labelled photos that the model has not seen"
            )
        self.rows[split] = []
        is_its_training_set = split == "train" and 2 * len(self.seen_rows) > len(rows)
        if to_score and not is_its_training_set:
            self.rows[to_score] = rows
        else:
            self.rows["train"] = rows
            self._hold_out("train", ("test", "val"), HELD_OUT_SHARE)
        self._leave_out_trained_on()
        self._leave_out_twins(self.rows["val"], "val", ["test"])

    def from_several_splits(self, to_score: str | None) -> None:
        if "val" not in self.given and self.seen.complete:
            self._hold_out("train", ("val",), HELD_OUT_SHARE)
        self._leave_out_trained_on()
        if "test" not in self.given:
            self._hold_out("val", ("test",), 0.5)
        # A model fresh from another tool has made no choice on any photo here, so all of test can score it.
        can_do_without_val = to_score == "test" and self.seen == UNKNOWN
        if "val" not in self.given and not self.seen.complete and not can_do_without_val:
            self._hold_out("test", ("val",), 0.5)
        self._leave_out_twins(self.rows["val"], "val", ["test"])

    def result(self) -> Splits:
        return Splits(
            {split: [self.samples[row] for row in sorted(rows)] for split, rows in self.rows.items()},
            self.left_out,
            self.notes,
            [(self.samples[row], error) for row, error in sorted(self.search.index.errors.items())],
        )

    def _hold_out(self, home: str, held_out: Sequence[str], share: float) -> None:
        links = self.search.links(self.rows[home])
        members = defaultdict(list)
        group_of = components(len(self.samples), links)
        for row in self.rows[home]:
            members[group_of[row]].append(row)
        groups = [self._group(home, rows) for rows in members.values()]

        sides: dict[int, str] = {}
        if sum(bool(group.classes) for group in groups) <= len(held_out):
            for rows in members.values():
                sides |= self._ends_of(rows, links, held_out, share)
        if not sides:
            for rows, side in zip(members.values(), Deal(groups, held_out, share).sides(), strict=True):
                sides |= dict.fromkeys(rows, side or home)

        rows = self.rows[home]
        for split in (home, *held_out):
            self.rows[split] = [row for row in rows if sides.get(row, home) == split]
        for split in held_out:
            self.notes.append(
                f"no {split} split is given, so {len(self.rows[split])} {home} images are held out for it"
            )

    def _group(self, home: str, rows: list[int]) -> Group:
        digests = sorted({self.search.digests[row] for row in rows})
        names = sorted(filter(None, (self.search.named_groups[row] for row in rows)))
        labelled = (self.samples[row].class_ids[~self.samples[row].ignored] for row in rows)
        return Group(
            lots=tuple(draw_lot(self.seed, home, self.search.digests[row]) for row in rows),
            own_lot=draw_lot(self.seed, home, (names or digests)[0]),
            classes=frozenset(class_id for class_ids in labelled for class_id in class_ids.tolist()),
            is_seen=2 * len(self.seen_rows.intersection(rows)) > len(rows),
        )

    def _ends_of(
        self, rows: list[int], links: list[Pair], held_out: Sequence[str], share: float
    ) -> dict[int, str]:
        """Where a set is one or two videos, their first and last frames are all that can be held out."""
        if len(rows) < MIN_FRAMES_TO_CUT:
            return {}
        frames = self.search.end_to_end(rows, links)
        sides: dict[int, str] = {}
        for cut_share in CUT_SHARES:  # the slower the camera moves, the wider the gap must be
            count = round(max(share, cut_share) * len(frames))
            ends = [frames[:count], frames[-count:]][: len(held_out)]
            sides = {row: split for split, end in zip(held_out, ends, strict=True) for row in end}
            twins = self.search.twins_in([row for row in frames if row not in sides], list(sides))
            fewest_kept = min(sum(row not in twins for row in end) for end in ends)
            if fewest_kept >= share * len(frames) / 2:
                break
        return sides

    def _leave_out_trained_on(self) -> None:
        self._leave_out_twins(self.rows["train"], "train", ["val", "test"])
        seen = []
        for split in ("val", "test"):
            own = [row for row in self.rows[split] if row in self.seen_rows]
            self.rows[split] = [row for row in self.rows[split] if row not in self.seen_rows]
            self.left_out += [LeftOut(split, self.samples[row]) for row in own]
            seen += own
        self._leave_out_twins(seen, "already seen", ["val", "test"])

    def _leave_out_twins(self, references: list[int], their_split: str, splits: list[str]) -> None:
        twins = self.search.twins_in(references, [row for split in splits for row in self.rows[split]])
        for split in splits:
            for row in filter(twins.__contains__, self.rows[split]):
                twin = self.samples[twins[row]].picture
                self.left_out.append(LeftOut(split, self.samples[row], twin, their_split))
            self.rows[split] = [row for row in self.rows[split] if row not in twins]
