"""Events, audits, `find` and the advice to stop, with a simulated annotator on labelled sets.

    python -m benchmarks.results ../shared/data/actions/{jhmdb,biisc,ucsd_ped1,jhmdb_wall,ur_fall} --work DIR

Each label gets one example, and then 30 clips from `auto`, or a third of a small set. The many audits run on
that detector's stored output. `--live` also runs one for each label in the project, where it learns on.
"""

import argparse
import pickle
from dataclasses import replace
from pathlib import Path

import numpy as np

from al_core.evaluation.audits import SimulatedAudit
from al_core.results.audit_plan import MARGIN
from al_core.results.stopping import GOOD, LIKELY, audit_suffices, held_out_suffices
from al_core.results.thresholds import accuracy
from benchmarks.results_sets import Study, judged
from benchmarks.timing import table
from tests.support.annotator import seen_in

LABELS = 30
BATCH = 3


def holds(bounds, true):
    return bounds.low - 1e-3 <= true <= bounds.high + 1e-3


def teach(study, label, rng):
    """The detector's true AP in the other clips, the list's error and repeats, and snapshots."""
    truth, count = study.truth[label], min(LABELS, len(study.clips) // 3)
    study.first_example(label, truth, rng)
    for _ in range(count // BATCH):
        study.answer(label, truth, BATCH, "auto")
    events, snapshot = study.project.events(label), study.snapshot(label, truth)
    study.teach_shuffled(f"shuffled {label}", truth, count, rng)
    return {
        "ap": snapshot.trial_of(1.0 * ~snapshot.watched).average_precision().value,
        "error": len(events) / sum(map(len, truth.values())) - 1,
        "repeats": judged(events, truth)[1],
        "taught": snapshot,
        "shuffled": study.snapshot(f"shuffled {label}", truth, shuffled=True),
    }


def stored_audit(snapshot, rng, uniform=False):
    """Looks after each round, until the count is within the margin."""
    footage, unseen = snapshot.footage, 1.0 * ~snapshot.watched
    if uniform:
        footage = replace(
            footage, expected=footage.expected.mean(axis=1, keepdims=True) + 0 * footage.expected
        )
    run = SimulatedAudit(footage, rng)
    run.watch(np.flatnonzero(snapshot.watched))
    (count, seconds), held, rates_held, advice = run.truth(), True, [], None
    margins, watched = [np.inf], [0.0]
    while margins[-1] > MARGIN and run.play_round():
        totals = run.totals()
        held &= holds(totals[0], count) and holds(totals[1], seconds)
        margins.append((totals[0].high - totals[0].low) / 2 / count)
        watched.append(footage.seconds @ (run.watched * unseen) / (footage.seconds @ unseen))
        if uniform:
            continue
        inclusion = np.zeros(len(unseen))
        inclusion[run.audit.drawn] = run.audit.inclusion()
        audited, rest = snapshot.trial_of(inclusion), snapshot.trial_of(1.0 * ~run.watched)
        known, listed = int(footage.truth[0] @ run.watched), rest.chances >= LIKELY
        rates = accuracy(known, rest.chances[listed], LIKELY, totals[0], audited)
        right = min(known + rest.right[listed].sum(), count)
        recall, precision = (
            right / count,
            right / max(known + listed.sum(), 1) if known or listed.any() else 1,
        )
        rates_held.append(holds(rates.recall, recall) and holds(rates.precision, precision))
        if advice is None and audit_suffices(totals[0], rates, audited):
            advice = min(recall, precision, snapshot.trial_of(unseen).average_precision().value) >= GOOD
    needed = np.interp(-MARGIN, -np.minimum(margins, 10), watched)
    return {"held": held, "rates held": all(rates_held), "needed": needed, "advice": advice}


def held_out_advice(snapshot, rng):
    """Half of the unlabelled clips are held out. The advice is judged on all of them."""
    unseen = 1.0 * ~snapshot.watched
    if not held_out_suffices(snapshot.trial_of(unseen * (rng.random(len(unseen)) < 0.5))):
        return None
    whole = snapshot.trial_of(unseen)
    return min(whole.recall(LIKELY).value, whole.precision(LIKELY).value) >= GOOD


def live_audit(study, label):
    truth, project = study.truth[label], study.project
    count, held, watched, advice = sum(map(len, truth.values())), [], 0, None
    while tasks := study.answer(label, truth, max(len(study.clips) // 25, 2), "audit"):
        report, events = project.report(label), project.events(label)
        right, watched = min(judged(events, truth)[0], count), watched + len(tasks)
        held.append(
            [
                holds(report.count, count),
                holds(report.recall, right / count),
                holds(report.precision, right / len(events)),
            ]
        )
        if advice is None and report.advice.startswith("You can stop"):
            advice = min(right / count, right / len(events)) >= GOOD
        if report.count.high - report.count.low <= 2 * MARGIN * count:
            break
    return {"held": np.array(held), "needed": watched / len(study.clips), "advice": advice}


def find(study, label, rng):
    """The shares of the footage at which 95% are found and at which that is claimed, and if it is true."""
    truth, name = study.truth[label], f"find {label}"
    count, seconds = sum(map(len, truth.values())), {(c.name, c.start_frame): c.seconds for c in study.clips}
    first = study.first_example(name, truth, rng)
    found, watched, reached, whole = (
        len(seen_in(first, truth[first.name])),
        first.seconds,
        None,
        sum(seconds.values()),
    )
    while tasks := study.answer(
        name, truth, BATCH if watched < whole / 6 and not reached else 8 * BATCH, "find"
    ):
        for task in tasks:
            found += sum(task.start_frame <= a.start_frame < task.end_frame for a in truth[task.video])
            watched += seconds[task.video, task.start_frame]
            reached = reached or (watched / whole if found >= 0.95 * count else None)
        if watched > whole / 4:
            (status,) = (each for each in study.project.status(refresh=True).labels if each.label == name)
            if found >= 0.95 * (found + status.estimate.left.high):
                break
    return reached or 1.0, watched / whole, found >= 0.95 * count


def measured(folder, options):
    """What needs the project. It is kept, so that the stored audits can be run again at once."""
    kept = options.work / f"{folder.name}.pickle"
    if not kept.exists():
        study, rng = Study(folder, options.work), np.random.default_rng(0)
        with study.project:
            labels = [teach(study, label, rng) | {"label": label} for label in sorted(study.truth)]
            for each in labels if options.live else ():
                each["live"] = live_audit(study, each["label"])
            for each in labels if folder.name in options.find else ():
                each["find"] = find(study, each["label"], rng)
        kept.write_bytes(pickle.dumps(labels))
    return pickle.loads(kept.read_bytes())


def wrong(advice):
    given = [each for each in advice if each is not None]
    return f"{len(given) - sum(given)} of {len(given)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument(
        "--work", type=Path, required=True, help="Keeps the projects and the detectors' output."
    )
    parser.add_argument("--audits", type=int, default=1000)
    parser.add_argument("--live", action="store_true")
    parser.add_argument("--find", nargs="*", default=["jhmdb"], help="The sets on which to run `find`.")
    options = parser.parse_args()
    events, audits, lives, finds = [], [], [], []
    for folder in options.sets:
        labels, rng = measured(folder, options), np.random.default_rng(1)
        good = [each for each in labels if each["ap"] > 0.8]
        errors = [np.median([abs(each["error"]) for each in some]) if some else "" for some in (good, labels)]
        events.append(
            [folder.name, f"{len(good)} of {len(labels)}", *errors, sum(each["repeats"] for each in labels)]
        )
        turns = [labels[turn % len(labels)] for turn in range(options.audits)]
        taught, shuffled = (
            [stored_audit(each[kind], rng) for each in turns] for kind in ("taught", "shuffled")
        )
        uniform = [
            stored_audit(each["taught"], rng, uniform=True)
            for each in turns[: max(len(turns) // 5, len(labels))]
        ]
        coverage = [
            np.mean([run[what] for run in runs])
            for what in ("held", "rates held")
            for runs in (taught, shuffled)
        ]
        needed, baseline = (np.median([run["needed"] for run in runs]) for runs in (taught, uniform))
        by_audit, by_held_out = (
            (run["advice"] for run in taught + shuffled),
            (held_out_advice(e["taught"], rng) for e in turns),
        )
        audits.append(
            [folder.name, *coverage, needed, baseline, needed / baseline, wrong(by_audit), wrong(by_held_out)]
        )
        if live := [each["live"] for each in labels if "live" in each]:
            looks = np.concatenate([run["held"] for run in live])
            lives.append(
                [
                    folder.name,
                    len(looks),
                    *looks.mean(axis=0),
                    np.median([run["needed"] for run in live]),
                    wrong(run["advice"] for run in live),
                ]
            )
        if runs := [each["find"] for each in labels if "find" in each]:
            finds.append(
                [folder.name, *np.median(runs, axis=0)[:2], f"{sum(run[2] for run in runs)} of {len(runs)}"]
            )
    table(
        "Events (target: error 0.1, no repeats)",
        ["set", "labels with AP over 0.8", "their median error", "all labels'", "repeats"],
        events,
    )
    coverage = ["totals hold", "shuffled", "rates hold", "shuffled"]
    cost = ["watched for 20%", "uniform", "ratio", "wrong advice: audit", "held out"]
    table(
        "Audits, at every look (targets: 0.93; ratio 0.25 on jhmdb, 1.2 anywhere)",
        ["set", *coverage, *cost],
        audits,
    )
    table(
        "Live audits",
        ["set", "looks", "count holds", "recall", "precision", "watched", "wrong advice"],
        lives,
    )
    table(
        "find (targets: 0.1; 19 of 20)",
        ["set", "watched for 95%", "until it is claimed", "claim true"],
        finds,
    )


if __name__ == "__main__":
    main()
