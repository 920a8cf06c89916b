from hypothesis import given
from hypothesis import strategies as st

from nextclip import Action
from nextclip.values import resolution
from nextclip.values.history import Given
from nextclip.values.viewings import Viewing


def resolve(history):
    return resolution.resolve([Given(number, one) for number, one in enumerate(history)]).stretches


def viewing(start, end, *spans):
    return Viewing(start, end, tuple(Action(*span) for span in spans))


def test_parts_that_meet_at_a_boundary_are_one_action_with_a_box_around_both():
    history = [viewing(0, 300, (280, 300, (10, 10, 20, 20))), viewing(300, 600, (300, 330, (20, 10, 20, 30)))]
    assert resolve(history) == [viewing(0, 600, (280, 330, (10, 10, 30, 30)))]


def test_parts_in_different_places_stay_two_actions():
    left, right = (280, 300, (0, 0, 20, 20)), (300, 330, (100, 0, 20, 20))
    assert resolve([viewing(0, 300, left), viewing(300, 600, right)]) == [viewing(0, 600, left, right)]


def test_actions_that_one_annotator_kept_apart_stay_apart():
    one = viewing(0, 300, (10, 20), (20, 30), (25, 40))
    assert resolve([one]) == [one]


def test_an_action_marked_whole_from_both_clips_counts_once():
    assert resolve([viewing(0, 300, (280, 320)), viewing(300, 600, (282, 322))]) == [
        viewing(0, 600, (280, 322))
    ]


def test_an_action_that_reaches_beyond_its_task_makes_those_frames_watched():
    assert resolve([viewing(0, 300, (280, 320))]) == [viewing(0, 320, (280, 320))]


def test_correcting_a_task_also_removes_what_it_had_claimed_beyond_its_clip():
    assert resolve([viewing(0, 300, (280, 320)), viewing(0, 300)]) == [viewing(0, 300)]


def test_unwatched_frames_between_two_viewings_stay_unknown():
    assert resolve([viewing(0, 10), viewing(20, 30, (22, 25))]) == [viewing(0, 10), viewing(20, 30, (22, 25))]


def spans_within(start, end):
    return st.lists(st.integers(start, end), min_size=2, max_size=2, unique=True).map(sorted)


@st.composite
def viewings(draw):
    start, end = draw(spans_within(0, 40))
    return viewing(start, end, *draw(st.lists(spans_within(start, end), max_size=3)))


def frame_by_frame(history):
    return {
        frame: any(action.start_frame <= frame < action.end_frame for action in one.actions)
        for one in history
        for frame in range(one.start, one.end)
    }


@given(st.lists(viewings(), max_size=6))
def test_each_frame_is_as_the_last_viewing_of_it_says(history):
    assert frame_by_frame(resolve(history)) == frame_by_frame(history)


@st.composite
def histories(draw):
    """Answers that have each seen only some of those before them."""
    return [
        Given(number, one, unseen=draw(st.frozensets(st.integers(-1, number - 1))))
        for number, one in enumerate(draw(st.lists(viewings(), max_size=6)))
    ]


@given(histories())
def test_a_frame_has_an_action_if_any_answer_that_nobody_replaced_says_so(history):
    resolved = resolution.resolve(history)
    disputed = {frame for start, end, _ in resolved.disputes for frame in range(start, end)}
    for frame, marked in frame_by_frame(resolved.stretches).items():
        about = [one for one in history if one.viewing.start <= frame < one.viewing.end]
        opinions = {
            frame_by_frame([one.viewing])[frame]
            for one in about
            if all(one.id in later.unseen for later in about if later.id > one.id)
        }
        assert marked == any(opinions)
        assert frame in disputed or len(opinions) == 1
