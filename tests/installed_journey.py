"""The main job, the page and the tracker, from an installed nextclip. `.ci/check-install` runs this."""

import json
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import httpx
import numpy as np

import nextclip
from nextclip.media import generated

PROGRAM = Path(sys.executable).with_name("nextclip")


def command(*arguments):
    started = time.monotonic()
    said = subprocess.run([PROGRAM, *arguments, "--json"], stdout=subprocess.PIPE, check=True).stdout
    print(f"nextclip {arguments[0]}: {time.monotonic() - started:.1f} s")
    return json.loads(said)


def check_page(url):
    page = httpx.get(url).raise_for_status().text
    files = re.findall(r'(?:href|src)="([^"]+)"', page)
    assert len(files) == 3 and all(httpx.get(f"{url}/{file}").raise_for_status().content for file in files)
    proxy = httpx.get(f"{url}/api/preview.mp4?video=clip-00.mp4&start=0&end=120", timeout=60)
    assert proxy.raise_for_status().content[4:8] == b"ftyp"


def label_and_track(truth, where):
    (first,) = truth["clip-00.mp4"]
    command("annotate", "clip-00.mp4", f"{first.start_frame}:{first.end_frame}", "--label", "bounce", *where)
    for _ in range(3):
        (task,) = command("select", "bounce", *where)
        spans = [f"{action.start_frame}:{action.end_frame}" for action in truth[task["video"]]]
        command("annotate", task["id"], *(spans or ["none"]), *where)
    best = command("detect", "unseen.mp4", "bounce", "--min-score", "0", *where)[0]
    assert best["start_frame"] < 68 < best["end_frame"], best
    track = command("track", "clip-01.mp4", "0@100,100,60,60", *where)
    assert track["track"] == "track-1" and 0 <= track["wrong_share"] < 1
    subprocess.run([PROGRAM, "report", "--output", "report.html", *where], check=True)
    assert "bounce" in Path("report.html").read_text()


def main():
    assert Path(nextclip.__file__).is_relative_to(sys.prefix)
    truth = dict(generated.write_demo(Path("videos"), 6, np.random.default_rng(0)))
    generated.write_clip(Path("unseen.mp4"), np.random.default_rng(1), [50])
    serve = [PROGRAM, "serve", "videos", "--port", "0", "--http-port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
            where = next(line.split()[-2:] for line in server.stdout if "--server" in line)
            check_page(url)
            label_and_track(truth, where)
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0
    print("The main job, the page and the tracker work.")


if __name__ == "__main__":
    main()
