"""A paragraph that says how a report's figures were made."""

from importlib.metadata import version

from al_core.results.trials import SAME_EVENT
from nextclip.operations.results.events import Listing
from nextclip.values.reports import Row
from nextclip.values.status import Interval
from nextclip.values.text import counted


def method(listing: Listing, total: Row, count: Interval) -> str:
    tally, clips = listing.tally, listing.audit.clips
    sentences = [
        f"Events of {tally.label!r} were scored with nextclip {version('nextclip')} in "
        f"{counted(len(tally.layout.videos), 'recording')} ({total.seconds / 60:,.1f} minutes), cut into "
        f"{counted(len(clips.keys), 'clip')}.",
        f"People watched {total.seconds_watched / 60:,.1f} minutes and marked "
        f"{counted(total.by_people, 'event')}.",
    ]
    if clips.watched.all():
        return " ".join([*sentences, "That is all of the footage, so no figure rests on a detector."])
    if tally.scan:
        sentences.append(
            f"A detector trained on their answers{_held_out(len(tally.held_out))} scored the rest. Its finds "
            f"with a score of {listing.threshold:.2f} or more, {_aim(listing)}, add "
            f"{counted(total.events - total.by_people, 'event')}."
        )
    if not len(listing.audit.drawn):
        sentences.append(
            "No audit has been made, so the estimates are the detector's own, and the intervals say "
            "only what is possible."
        )
        return " ".join(sentences)
    sentences += [
        f"For an audit, {counted(len(listing.audit.drawn), 'clip')} were drawn at random, without "
        "replacement and with known chances that rose with the detector's score, and shown without its "
        "suggestions.",
        f"The total is estimated at {count.value:,.0f} (95% interval {count.low:,.0f} to {count.high:,.0f}).",
        "The intervals for the count and the time are betting confidence sequences, which hold whatever the "
        "detector's quality and whenever the audit is stopped. They take people's answers as right, and no "
        "unwatched clip as fuller than the fullest that was watched.",
        f"A find counts as right if it overlaps an action by {SAME_EVENT:g} (intersection over union); "
        "precision is carried over from the audited finds by a beta-binomial interval, and recall follows "
        "from it and from the count.",
    ]
    if skipped := int(clips.skipped.sum()):
        sentences.append(
            f"Each end takes the worst case for {counted(skipped, 'clip')} without a usable answer."
        )
    return " ".join(sentences)


def _held_out(count: int) -> str:
    return f", less those for {counted(count, 'held-out recording')}," if count else ""


def _aim(listing: Listing) -> str:
    aim = listing.aim
    if aim.threshold is not None:
        return "a threshold that was set by hand"
    if aim.recall is not None:
        return f"the threshold for an expected recall of {aim.recall:g}"
    if aim.precision is not None:
        return f"the threshold for an expected precision of {aim.precision:g}"
    return "the threshold with the best expected F1"
