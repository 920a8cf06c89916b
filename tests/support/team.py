"""Simulated annotators who answer, import, withdraw, restore and merge in any order, from stale views.

Every action has a box of its own that touches no other, so each exported frame can be traced to its author.
"""

import itertools
import uuid
from pathlib import Path

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import nextclip
from nextclip import Action
from nextclip.client.local import LocalBackend
from nextclip.store.tables import annotations, clip_lists, sources, tasks
from nextclip.store.tables.rankings import RankedClip

SHORT, LONG = "clip-00.mp4", "long.mp4"
FRAMES = {SHORT: 120, LONG: 400}
_STEPS = 8  # spans end at eighths of a video, so that they often meet and coincide

people = st.sampled_from(["ann", "bob", ""])
windows = st.integers(0, 3)
videos = st.sampled_from([SHORT, LONG, LONG])
which_label = st.sampled_from([0, 0, 1])
spans = st.lists(st.integers(0, _STEPS), min_size=2, max_size=2, unique=True).map(sorted)
some_spans = st.lists(spans, max_size=2)
any_one = st.integers(0, 1000)


def marks(video, label, actions):
    return {(video, label, a.box, frame) for a in actions for frame in range(a.start_frame, a.end_frame, 5)}


def marks_of(answers):
    return {mark for answer in answers for mark in marks(answer.video, answer.label, answer.actions)}


def touching(found, video, label, start, end):
    """The marks of every action that has a frame in the span."""
    boxes = {box for *where, box, frame in found if where == [video, label] and start <= frame < end}
    return {mark for mark in found if mark[:2] == (video, label) and mark[2] in boxes}


class Team(RuleBasedStateMachine):
    def __init__(self, workspace, scratch):
        super().__init__()
        self.database, self.project = workspace.database, nextclip.Project(LocalBackend(workspace))
        self.scratch = Path(scratch)
        self.labels = [self.project.create_label(uuid.uuid4().hex) for _ in range(2)]
        self.boxes = ((10.0 * x, 10.0 * y, 8.0, 8.0) for y, x in itertools.product(range(24), range(32)))
        self.export, self.authors, self.ids = set(), set(), []
        self.views, self.withdrawals = {}, []

    def read_export(self):
        return marks_of(stretch for label in self.labels for stretch in self.project.watched(label))

    def frames(self, video, span):
        return tuple(step * FRAMES[video] // _STEPS for step in span)

    def new_actions(self, video, drawn, watched):
        wanted = [self.frames(video, span) for span in drawn]
        return [
            Action(*span, next(self.boxes))
            for span in wanted
            if span[0] < watched[1] and watched[0] < span[1]
        ]

    def own(self, author):
        return {mark for mark in self.export if (author, mark[2]) in self.authors}

    def changed(self, receipt, may_remove, author=None):
        """The property: only what the step may remove leaves the export, and the receipt names it."""
        before, self.export = self.export, self.read_export()
        lost = before - self.export
        assert lost <= may_remove
        if isinstance(receipt, nextclip.Receipt):
            taken_back = [answer for answer in receipt.annotations if answer.withdrawn]
            assert lost <= marks_of([*receipt.replaced, *taken_back])
            assert self.export - before <= marks_of([*receipt.brought_back, *receipt.annotations])
            assert bool(receipt.summary) >= bool(
                receipt.replaced or receipt.brought_back or receipt.conflicts
            )
            if author is not None:
                assert marks_of(receipt.annotations) <= self.export
                self.authors |= {(author, mark[2]) for mark in marks_of(receipt.annotations)}
                self.ids += [answer.id for answer in receipt.annotations]

    @initialize()
    def everyone_looks(self):
        for window in range(4):
            self.look(window)

    @rule(window=windows)
    def look(self, window):
        self.views[window] = self.project.status().version, self.export

    @rule(window=windows, who=people, video=videos, label=which_label, span=spans, drawn=some_spans)
    def answer_from_a_view(self, window, who, video, label, span, drawn):
        (version, seen), watched, label = self.views[window], self.frames(video, span), self.labels[label]
        actions = self.new_actions(video, drawn, watched)
        receipt = self.project.annotate_video(
            video, label, actions, watched=watched, annotator=who, based_on=version
        )
        self.changed(receipt, seen & touching(self.export, video, label, *watched), who)

    @rule(who=people, video=videos, label=which_label, span=spans, drawn=some_spans)
    def name_the_frames(self, who, video, label, span, drawn):
        watched, label = self.frames(video, span), self.labels[label]
        actions = self.new_actions(video, drawn, watched)
        receipt = self.project.annotate_video(video, label, actions, watched=watched, annotator=who)
        self.changed(receipt, touching(self.export, video, label, *watched), who)

    @rule(who=people, video=videos, label=which_label, drawn=some_spans)
    def answer_with_no_frames(self, who, video, label, drawn):
        actions = self.new_actions(video, drawn, (0, FRAMES[video]))
        try:
            receipt = self.project.annotate_video(video, self.labels[label], actions, annotator=who)
        except nextclip.InvalidArgument:
            assert not actions and touching(self.export, video, self.labels[label], 0, FRAMES[video])
            self.changed(None, set())
        else:
            self.changed(receipt, self.own(who) if actions and video == SHORT else set(), who)

    @rule(who=people, video=videos, label=which_label, step=st.integers(0, _STEPS - 1), drawn=some_spans)
    def answer_a_task(self, who, video, label, step, drawn):
        with self.database.write() as db:
            clip = clip_lists.holding(db, sources.find(db, video).id, *self.frames(video, [step]))
            (task,) = tasks.lease(db, [RankedClip(clip.id, [], "", True)], [self.labels[label]], who, 9, 0, 0)
        actions = self.new_actions(video, drawn, (clip.start_frame, clip.end_frame))
        self.changed(self.project.annotate(task, actions), self.own(who) if who else set(), who)

    @rule(file=st.sampled_from(["a.csv", "b.csv"]), video=videos, label=which_label, drawn=some_spans)
    def import_a_file(self, file, video, label, drawn):
        actions, label = self.new_actions(video, drawn, (0, FRAMES[video])), self.labels[label]
        cells = [(a.start_frame, a.end_frame, *a.box) for a in actions] or [[""] * 6]
        rows = [
            "video,label,start_frame,end_frame,x,y,w,h",
            *(",".join(map(str, [video, label, *row])) for row in cells),
        ]
        (self.scratch / file).write_text("\n".join(rows))
        self.project.import_labels(self.scratch / file, annotator="files")
        self.changed(None, self.own(file))
        assert marks(video, label, actions) <= self.export
        self.authors |= {(file, action.box) for action in actions}

    @precondition(lambda self: self.ids)
    @rule(choice=any_one, at_once=st.booleans())
    def withdraw(self, choice, at_once):
        before = self.export
        self.withdrawn(self.project.withdraw(self.ids[choice % len(self.ids)]))
        if at_once and self.withdrawals[-1][0].count:
            self.restore(-1)
            assert self.export == before

    @rule(video=videos, label=which_label)
    def withdraw_a_videos_answers(self, video, label):
        self.withdrawn(self.project.withdraw_many(video=video, label=self.labels[label]))
        assert not touching(self.export, video, self.labels[label], 0, FRAMES[video])

    @rule(window=windows, video=videos, span=spans, by_restoring=st.booleans())
    def bring_back_behind_someones_back(self, window, video, span, by_restoring):
        """Chance alone seldom makes this order: an action is hidden, looked past, and then returns."""
        self.name_the_frames("ann", video, 0, span, [])
        self.look(window)
        if by_restoring:
            self.name_the_frames("bob", video, 0, span, [])
            self.withdraw(-1, at_once=False)
            self.withdraw(-2, at_once=False)
            self.restore(-2)
        else:
            self.withdraw(-1, at_once=False)
            self.answer_from_a_view(window, "bob", video, 0, span, [])

    def withdrawn(self, receipt):
        self.changed(receipt, marks_of(receipt.annotations))
        self.withdrawals.append((receipt, self.export))

    @precondition(lambda self: self.withdrawals)
    @rule(choice=any_one)
    def restore(self, choice):
        receipt, standing_then = self.withdrawals[choice % len(self.withdrawals)]
        self.changed(self.project.restore(receipt), standing_then)

    @rule(label=which_label, choice=any_one, who=people)
    def settle(self, label, choice, who):
        for conflict in self.project.conflicts(self.labels[label])[:1]:
            side = conflict.sides[choice % len(conflict.sides)]
            self.changed(self.project.settle(conflict, side, annotator=who), marks_of(conflict.sides), who)
            assert marks_of([side]) <= self.export
            assert conflict.id not in [other.id for other in self.project.conflicts(self.labels[label])]

    @precondition(lambda self: len(self.ids) > 2)
    @rule()
    def merge(self):
        kept, gone = self.labels
        assert self.project.rename_label(gone, kept).merged

        def merged(found):
            return {(video, kept if label == gone else label, *rest) for video, label, *rest in found}

        self.labels[1] = self.project.create_label(uuid.uuid4().hex)
        assert self.read_export() == merged(self.export)
        self.export = merged(self.export)
        self.views = {window: (version, merged(seen)) for window, (version, seen) in self.views.items()}
        self.withdrawals = [(receipt, merged(standing)) for receipt, standing in self.withdrawals]

    @invariant()
    def what_is_in_conflict_is_marked_and_does_not_train(self):
        label = self.labels[0]
        disputed = [(c.video, c.start_frame, c.end_frame) for c in self.project.conflicts(label)]

        def in_dispute(video, start, end):
            return any(video == name and start < high and low < end for name, low, high in disputed)

        for stretch in self.project.watched(label):
            for action in stretch.actions:
                assert action.conflict == in_dispute(stretch.video, action.start_frame, action.end_frame)
        with self.database.read() as db:
            for _, video_id, viewing in annotations.settled_stretches(db, label):
                assert not in_dispute(sources.name_of(db, video_id), viewing.start, viewing.end)
