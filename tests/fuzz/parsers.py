"""Every parser that the project wrote, as a function of bytes, with a good input for each."""

import contextlib
import io
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

import nextclip
from nextclip.cli import spans, tracks
from nextclip.formats import detector_file, embedding_tables, labelled_sets
from nextclip.formats.label_studio_results import Config
from nextclip.operations.paging import read_token
from nextclip.values.formats import EXPORT_FORMATS, IMPORT_FORMATS
from tests.support.exchange import add_imaginary

_TEXTS = {
    "seconds.csv": "Title\nFile Name;Behavior;Start (s);End (s);track\na.mp4;dunk;0:01,5;2,25;\nb;x;;;\n",
    "joined.csv": 'video,label,Onset (ms),duration,n\na,x,1.000,500,"b\nc"\nlabel,video,to,from\nx,b,1,.5\n',
    "rows.csv": 'video,frame,label,unwatched\na,1,x,\na,2,,"[""y""]"\nb,119,y,\n',
    "simba.csv": ",Nose_x,Low_prob_detections_0.1,Attack,Sniff\n0,1.5,0,1,0\n1,2.5,1,-1,1\n",
    "headless.tsv": "o\t2016\ta.mp4\t8\tm\ts\t\t\tSTATE\t1\t2\t1\t\t\n"
    "o\t2016\tb.mp4\t8\tm\tp\t\t\tPOINT\t5\t5\tNA\t\t\n",
    "titled.csv": "Time offset (s),1\nTime,Media file path,Total length,Subject,Behavior,Status\n"
    "2,a.mp4,8,m,s,START\n6,b.mp4,8,m,s,STOP\n",
    "playlist.boris": """{"behaviors_conf": {"0": {"code": "s", "type": "State event"}},
        "observations": {"o": {"type": "MEDIA", "file": {"1": ["a.mp4", "b.mp4"], "2": ["c.mp4"]},
        "time offset": 1,
        "observation time interval": [1, 8], "events": [[2, "m", "s", "", ""], [6, "m", "s", "", ""]],
        "media_info": {"length": {"a.mp4": 4}, "offset": {"2": 1}}}}}""",
    "ava.csv": "a,0001,0.1,0.2,0.5,0.9,12,1\na,0002,0.1,0.2,0.5,0.9,12,1\nb,0001\n",
}
_CONFIG = b"""<View><Video name="v" value="$video" frameRate="$fps"/><VideoRectangle name="r" toName="v"/>
<TimelineLabels name="t" toName="v"><Label value="dunk" alias="d"/></TimelineLabels></View>"""


class Parser(NamedTuple):
    parse: Callable[[bytes], object]
    good: bytes

    def __repr__(self) -> str:
        return f"a parser of {self.good[:20]!r}"

    def survives(self, content: bytes) -> bool:
        """Whether it read the content. Anything but nextclip's own refusal is raised."""
        with contextlib.suppress(nextclip.NextclipError):
            self.parse(content)
            return True
        return False


@contextlib.contextmanager
def parsers(scratch: Path):
    def from_file(name, read):
        def parse(content):
            (scratch / name).write_bytes(content)
            return read(scratch / name)

        return parse

    def from_text(read):
        return lambda content: read(content.decode(errors="replace"))

    for name in ("empty", "full"):
        add_imaginary(scratch / name, ["a.mp4", "b.mp4"], 120)
    files = {name: text.encode() for name, text in _TEXTS.items()} | _exports(scratch / "full")
    embeddings = io.BytesIO()
    pq.write_table(pa.table({"video": ["a"], "frame": [0], "embedding": [[1.0, 2.0]]}), embeddings)
    with nextclip.open(scratch / "empty") as project:

        def importing(path):
            return project.import_labels(path, dry_run=True, negatives="mentioned", detections=True)

        found = {
            name: Parser(from_file(f"a.{name.split('.')[1]}", importing), good)
            for name, good in files.items()
        }
        yield found | {
            "truth": Parser(
                from_file("truth.csv", lambda _: labelled_sets.read_truth(scratch)), files["csv.csv"]
            ),
            "true tracks": Parser(
                from_file("t.csv", labelled_sets.read_true_tracks),
                b"track,frame,x,y,w,h\n1,0,1,2,3,4\n1,1,,,,\n",
            ),
            "embeddings": Parser(
                from_file("e.parquet", embedding_tables.read_embeddings), embeddings.getvalue()
            ),
            "detector": Parser(
                lambda content: detector_file.read(content, "d.npz"),
                detector_file.write(detector_file.SavedDetectors("none", "steps", {})),
            ),
            "configuration": Parser(from_text(Config.parse), _CONFIG),
            "span": Parser(from_text(lambda text: spans.read_answers([text], "")), b"a=4:8@1,2,3.5,4"),
            "key frame": Parser(
                from_text(lambda text: tracks._read_key_frame(text, project, "a.mp4")), b"4@1,2,3.5,4"
            ),
            "page token": Parser(from_text(lambda text: read_token(text, "", 0)), b"WyJhIiwgMV0="),
        }


def _exports(folder):
    with nextclip.open(folder) as project:
        project.annotate_video(
            "a.mp4", "dunk", [nextclip.Action(30, 75, (1.5, 2, 30, 40)), nextclip.Action(80, 90)]
        )
        project.annotate_video("b.mp4", "dunk", [], watched=(10, 50))
        project.track("a.mp4", {5: (1, 2, 30, 40), 6: None, 7: (3, 2, 30, 40)}, label="ball", frames=(5, 8))
        files = {}
        for format in sorted({*EXPORT_FORMATS} & {*IMPORT_FORMATS}):
            file = project.export(
                format=format, partial=True, video="a.mp4" * (format in ("cvat", "elan", "frame-columns"))
            )
            files[f"{format}.{file.name.rpartition('.')[2]}"] = file.content
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as packed:
        packed.writestr("a/gt/gt.txt", files["mot.txt"])
        packed.writestr("a/gt/labels.txt", "ball\n")
    return files | {"archive.zip": archive.getvalue()}
