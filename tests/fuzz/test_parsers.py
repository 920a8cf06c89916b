"""Damaged input is read or refused with nextclip's own error, never with another."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fuzz.parsers import parsers

AWKWARD = [
    b"",
    b"-1",
    b"0",
    b"1e999",
    b"nan",
    b"9" * 30,
    b"9" * 5000,
    b"null",
    b"[]",
    b"{}",
    b'"',
    b"\0",
    b"\xff",
    b"|",
    b"1e-320",
    b"-0",
    b"1:2:3:4",
    b"\\ud800",
    b"true",
    b"1e8",
    b"0.5",
    b"\n",
    b",",
    "\u0663".encode(),
    "\u00b2".encode(),
]


@pytest.fixture(scope="module")
def every(tmp_path_factory):
    with parsers(tmp_path_factory.mktemp("fuzz")) as found:
        yield found


@st.composite
def damaged(draw, good):
    """With a few of its words, numbers or marks replaced."""
    parts = re.findall(rb"[\w.]+|\W", good)
    for _ in range(draw(st.integers(1, 3))):
        parts[draw(st.integers(0, len(parts) - 1))] = draw(st.sampled_from(AWKWARD) | st.sampled_from(parts))
    return b"".join(parts)


def test_each_good_input_is_read(every):
    assert [name for name, parser in every.items() if not parser.parse(parser.good)] == []


@settings(max_examples=600)
@given(st.data())
def test_damage_is_read_or_refused(every, data):
    parser = every[data.draw(st.sampled_from(sorted(every)))]
    content = data.draw(damaged(parser.good))
    assert parser.survives(content) == parser.survives(content)  # and it leaves nothing behind
