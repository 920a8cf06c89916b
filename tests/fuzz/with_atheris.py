"""A coverage-guided run over every parser, in 2 GiB and 5 seconds an input.

    uv run --with atheris python -m tests.fuzz.with_atheris FOLDER SECONDS

Each distinct failure is written to FOLDER, to be kept in `test_findings.py`.
"""

import random
import re
import sys
import tempfile
import traceback
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["nextclip"]):
    import nextclip.operations.exchange.imports  # noqa: F401
    from nextclip.formats.registry import function
    from nextclip.values.formats import FORMATS
    from tests.fuzz.parsers import parsers
    from tests.fuzz.test_parsers import AWKWARD

    for each in FORMATS:
        function(each, "read")


def mutate(data, most, seed):
    """Half of the changes keep the syntax whole, so that they reach beyond the library's parser."""
    rng, parts = random.Random(seed), re.findall(rb"[\w.]+|\W", data[1:])
    if rng.random() < 0.4 or not parts:
        return data[:1] + atheris.Mutate(data[1:], most - 1)
    parts[rng.randrange(len(parts))] = rng.choice(rng.choice([AWKWARD, parts]))
    return (data[:1] + b"".join(parts))[:most]


def main(folder, seconds):
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, parsers(Path(scratch)) as found:
        names = sorted(found)
        for number, name in enumerate(names):
            (folder / "corpus" / name).write_bytes(bytes([number]) + found[name].good)

        def attempt(data):
            name = names[data[0] % len(names)] if data else names[0]
            try:
                found[name].survives(data[1:])
            except Exception as error:
                steps = traceback.extract_tb(error.__traceback__)
                place = ([step for step in steps if "nextclip" in step.filename] or steps)[-1]
                (
                    folder / f"{name} {Path(place.filename).stem}:{place.lineno} {type(error).__name__}"
                ).write_bytes(data[1:])

        limits = ["-rss_limit_mb=2048", "-timeout=5", "-max_len=30000", f"-max_total_time={seconds}"]
        arguments = [sys.argv[0], str(folder / "corpus"), f"-artifact_prefix={folder}/", *limits]
        atheris.Setup(arguments, attempt, custom_mutator=mutate)
        atheris.Fuzz()


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
