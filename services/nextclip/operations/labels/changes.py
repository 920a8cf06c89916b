"""The one way in which answers are stored, withdrawn and restored, whichever front or file they come from."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from sqlalchemy import Connection

from nextclip.store.tables import annotations, histories, label_names, rankings, versions
from nextclip.store.tables.histories import History, Subject
from nextclip.store.tables.label_names import LabelRow
from nextclip.values.authors import Author
from nextclip.values.history import Given, Recorded, Remains
from nextclip.values.labels import Action
from nextclip.values.outcomes import Outcome
from nextclip.values.spans import overlap, union
from nextclip.values.viewings import Viewing, span_of


class DryRun(Exception):
    """Ends a transaction that has done everything, so as to meet every check, by taking it back."""


class Change:
    """Some answers, withdrawals and restorations in one transaction. They take effect with `finish`."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        self.base = versions.state(db).version
        """The version before the change. An author who is based on it has seen everything."""
        self.version = self.base + 1
        self._histories: dict[Subject, History] = {}
        self._before: dict[Subject, dict[int, Remains]] = {}
        self._labels: dict[tuple[str, int | None], LabelRow] = {}
        self._touched: set[Subject] = set()
        self._ids: list[int] = []

    def load(self, subjects: Iterable[Subject]) -> None:
        """Reads many histories at once, which is quicker than as they are needed."""
        loaded = histories.load(self._db, set(subjects) - self._histories.keys())
        self._histories |= loaded
        self._before |= {subject: history.remains() for subject, history in loaded.items()}

    def actions(self, subject: Subject) -> list[Action]:
        """As they stand."""
        self.load([subject])
        return [
            action for stretch in self._histories[subject].resolve().stretches for action in stretch.actions
        ]

    def answer(self, video_id: str, label: str, viewing: Viewing, author: Author, added: bool = False) -> int:
        """Returns the annotation's id. The label is created if need be."""
        row = self._label(label, author.based_on)
        if author.based_on is not None and not row.merge_version <= author.based_on <= self.base:
            # They were shown only one of two merged labels, or a state from before a back-up was restored.
            author = replace(author, based_on=0)
        subject, given = Subject(video_id, row.name), Given(0, viewing, added)
        self.load([subject])
        standing, history = self._before[subject], self._histories[subject]
        given = replace(given, unseen=author.unseen(given, history.answers, standing))
        new = Recorded(given, author.name, author.session, author.task, author.source, (self.version,))
        history.answers.append(annotations.add(self._db, subject, new))
        self._touched.add(subject)
        self._ids.append(history.answers[-1].given.id)
        return self._ids[-1]

    def add(self, video_id: str, label: str, actions: Sequence[Action], author: Author) -> int:
        """Stores actions as an answer that says nothing of other frames."""
        frames = union(map(span_of, actions))
        return self.answer(
            video_id, label, Viewing(frames[0][0], frames[-1][1], tuple(actions)), author, True
        )

    def withdraw(self, ids: Sequence[int]) -> None:
        self._turn(ids, withdrawn=True)

    def restore(self, ids: Sequence[int]) -> None:
        """Each takes its old place in the history, but replaces nothing that has come to hold meanwhile."""
        for label in {subject.label for subject in self._turn(ids, withdrawn=False)}:
            label_names.make_listed(self._db, label)

    def finish(self, rank: bool = True, also: Collection[str] = ()) -> Outcome:
        """Without `rank`, only rankings in use are renewed. `also` names labels that were stored in bulk."""
        if not self._touched and not also:
            return Outcome(self.base, [])
        after = {subject: self._histories[subject].resolve() for subject in sorted(self._touched)}
        conflicts = histories.publish(self._db, {key: (self._histories[key], after[key]) for key in after})
        labels = {subject.label for subject in after}.union(also)
        versions.labels_changed(self._db, labels)
        rankings.ask_for_stale(self._db, labels if rank else ())
        outcome, own = Outcome(self.version, self._ids, conflicts=conflicts), set(self._ids)
        for subject, resolution in after.items():
            outcome.note(own, self._histories[subject].answers, self._before[subject], resolution)
        return outcome

    def _label(self, name: str, based_on: int | None) -> LabelRow:
        if (name, based_on) not in self._labels:
            today = name if based_on is None else label_names.current(self._db, name, based_on)
            self._labels[name, based_on] = label_names.create(self._db, today)
        return self._labels[name, based_on]

    def _turn(self, ids: Sequence[int], withdrawn: bool) -> set[Subject]:
        """Returns the subjects in which anything changed."""
        subjects, wanted = annotations.subjects_of(self._db, ids), set(ids)
        self.load(subjects)
        turned, changed = {}, set()
        for subject in subjects:
            history = self._histories[subject]
            own = [
                each for each in history.answers if each.given.id in wanted and each.withdrawn != withdrawn
            ]
            for answer in own if withdrawn else _returning(own, history, self._before[subject]):
                turns = (*answer.versions, self.version)
                turned[answer.given.id] = replace(answer, withdrawn=withdrawn, versions=turns)
                changed.add(subject)
            history.answers = [turned.get(each.given.id, each) for each in history.answers]
        annotations.store_turns(self._db, turned.values())
        self._ids += sorted(turned)
        self._touched |= changed
        return changed


def _returning(answers: list[Recorded], history: History, standing: dict[int, Remains]) -> Iterator[Recorded]:
    """Each withdrawn answer, which has not seen the earlier ones that have come to hold since."""
    new_since = {
        version: standing.keys() - Author(based_on=version).shown(history.answers, standing)
        for version in {answer.versions[-1] for answer in answers}
    }
    for answer in answers:
        given = answer.given
        earlier = (standing[other].answer for other in new_since[answer.versions[-1]] if other < given.id)
        unseen = {other.id for other in earlier if overlap(other.reach, given.reach)} - given.beside
        yield replace(answer, given=replace(given, unseen=given.unseen | unseen))
