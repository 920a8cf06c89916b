"""Text that cannot be stored is refused by every call, and no control character is passed on raw."""

import inspect
import re

import pytest
from defusedxml import ElementTree

import nextclip
from nextclip import Action
from nextclip.values.text import printable
from tests.support.erasure import own_copy

BAD = {"surrogate": "a\ud800b", "huge": "x" * 100_000, "nul": "a\0b"}
GOOD = {
    "video": "clip-00.mp4",
    "videos": ["clip-00.mp4"],
    "label": "bounce",
    "labels": "bounce",
    "name": "new",
    "new_name": "new",
    "actions": [],
    "key_frames": {0: (1, 1, 20, 20)},
    "role": "admin",
    "task": "task-0",
    "token_id": "0",
    "text": "a ball",
}
TEXTS = {*GOOD, "annotator", "request_id", "strategy"} - {"actions", "key_frames"}


def calls_with_text():
    """Each text parameter of each method whose other arguments are known here."""
    for name, method in inspect.getmembers(nextclip.Project, inspect.isfunction):
        parameters = list(inspect.signature(method).parameters.values())[1:]
        needed = {parameter.name for parameter in parameters if parameter.default is parameter.empty}
        if not name.startswith("_") and needed <= GOOD.keys():
            for parameter in (parameter.name for parameter in parameters if parameter.name in TEXTS):
                yield name, {key: GOOD[key] for key in needed}, parameter


def outcome(project, name, arguments):
    try:
        getattr(project, name)(**arguments)
    except nextclip.InvalidArgument as error:
        return "refused" if len(str(error).encode()) < 500 else "refused at great length"
    except Exception as error:
        return type(error).__name__
    return "accepted"


@pytest.mark.parametrize("kind", BAD)
def test_every_call_refuses_it_as_an_invalid_argument(project, kind):
    outcomes = {
        (name, parameter): outcome(project, name, arguments | {parameter: BAD[kind]})
        for name, arguments, parameter in calls_with_text()
    }
    assert len(outcomes) > 30
    assert {call: said for call, said in outcomes.items() if said != "refused"} == {}


@pytest.mark.parametrize("kind", BAD)
def test_so_do_the_calls_that_take_a_path(project, kind):
    for call in (project.add, project.export, project.import_labels):
        with pytest.raises(nextclip.InvalidArgument):
            call(f"{BAD[kind]}.csv")


def test_only_what_would_do_harm_is_escaped():
    assert printable("a\x1b[2J\x9b\n\u202e\uffff") == r"a\x1b[2J\x9b\n\u202e\uffff"
    assert printable("café\xa0猫 👩‍🔬 <a\\b>") == "café\xa0猫 👩‍🔬 <a\\b>"


@pytest.mark.parametrize("format", ["cvat", "elan"])
def test_xml_with_such_a_name_is_well_formed_and_reads_back(folder, clips, tmp_path, format):
    name = "odd\x01\x1b\uffff.mp4"
    with nextclip.open(folder) as project:
        project.add(own_copy(clips[0] / "clip-00.mp4", tmp_path / name))
        receipt = project.annotate_video(name, "bounce", [Action(5, 30)])
        project.export(file := tmp_path / ("labels.xml" if format == "cvat" else "labels.eaf"), format)
        ElementTree.parse(file)
        assert not re.search("[\x01\x1b]", file.read_text())
        project.withdraw(receipt.annotations[0])
        project.import_labels(file)
        assert [stretch.video for stretch in project.watched()] == [name]
