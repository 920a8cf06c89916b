"""A video that leaves every kind of trace, and a search for them."""

import contextlib

import nextclip
from nextclip import Action

NAME = "pätient-Q7.mp4"


def own_copy(source, target, padding=0):
    """The same frames as other content: an MP4 may end with a box that holds nothing."""
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(source.read_bytes() + (8 + padding).to_bytes(4) + b"free" + bytes(padding))
    return target


def label_a_secret_video(project, clips, folder):
    """Returns the texts that tell of it, and its name. Its file has changed once."""
    video_ids = []
    (folder / "ward").mkdir()
    (folder / "ward" / NAME).write_bytes(b"not yet copied")
    project.add(folder / "ward")
    for clip in ("clip-04.mp4", "clip-06.mp4"):
        project.add(own_copy(clips[0] / clip, folder / "ward" / NAME).parent)
        video_ids += [video.id for video in project.videos() if video.name == NAME]
        project.annotate_video(NAME, "seizure-Q7", [Action(5, 30)], annotator="nurse-Q7", watched="all")
    project.annotate_video(NAME, "seizure-Q7", [Action(7, 33)], annotator="doctor-Q7", watched="all")
    project.withdraw(project.annotate_video(NAME, "bounce", [Action(1, 9)]).annotations[0])
    track = project.track(NAME, {5: (10, 10, 30, 30)}, label="limb-Q7", frames=(5, 9), annotator="nurse-Q7")
    track.set_box(7, (12, 10, 30, 30))
    (folder / "rows.csv").write_text(f"video,label,start_frame,end_frame\n{NAME},seizure-Q7,60,70\n")
    with contextlib.suppress(nextclip.PoolExhausted):
        for task in [*project.select_similar("bounce", NAME, count=2), *project.select("bounce", 20)]:
            project.release(task)
    project.import_labels(folder / "rows.csv")
    return ["-Q7", *video_ids], NAME


def files_holding(folder, traces):
    """By file, the traces that are in its name or its bytes."""
    found = {}
    for path in folder.rglob("*"):
        with contextlib.suppress(FileNotFoundError):
            content = str(path.relative_to(folder)).encode() + (path.read_bytes() if path.is_file() else b"")
            if held := [trace for trace in traces if trace.encode() in content]:
                found[path] = held
    return found
