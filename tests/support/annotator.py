"""A simulated annotator who knows the truth, and sees only the clip that is handed out."""

import nextclip
from nextclip import Action


def seen_in(task, actions):
    start, end = task.start_frame, task.end_frame
    return [
        Action(max(action.start_frame, start), min(action.end_frame, end), action.box)
        for action in actions
        if action.start_frame < end and start < action.end_frame
    ]


def answer(project, label, truth, count, strategy="auto", **options):
    """Returns the tasks, which are fewer than `count` if the pool ran out. `truth` is by video."""
    done = []
    while len(done) < count:
        try:
            (task,) = project.select(label, strategy=strategy, **options)
        except nextclip.PoolExhausted:
            break
        project.annotate(task, seen_in(task, truth.get(task.video, ())))
        done.append(task)
    return done
