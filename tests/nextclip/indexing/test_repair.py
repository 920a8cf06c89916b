"""The index mends itself, builds words only on demand, and keeps nothing that it has replaced."""

import shutil

import pytest

import nextclip


@pytest.fixture
def taught(folder, clips):
    with nextclip.open(folder) as project:
        for name in list(clips[1])[:4]:
            project.annotate_video(name, "bounce", clips[1][name])
    return folder


def empty(path):
    path.write_bytes(b"")


def scramble(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 3 : len(content) // 3 + 40] = bytes(range(40))
    path.write_bytes(content)


def streams(folder):
    return {path.name.partition("-")[0] for path in (folder / "features").iterdir()} - {"pca"}


@pytest.mark.parametrize(
    ("stream", "harm"),
    [("full", empty), ("full", scramble), ("timeline", lambda path: path.unlink())],
)
def test_a_damaged_file_is_made_again_and_changes_no_result(taught, stream, harm):
    with nextclip.open(taught) as project:
        before, video = project.detect("clip-03.mp4", "bounce"), project.videos()[3]
    (path,) = taught.glob(f"features/{stream}-*/{video.id}.parquet")
    harm(path)

    with nextclip.open(taught) as project:
        assert project.detect("clip-03.mp4", "bounce") == before


def test_a_ranking_mends_an_index_that_is_gone(taught):
    shutil.rmtree(taught / "features")

    with nextclip.open(taught) as project:
        assert project.select("bounce")[0].suggestions
        assert project.status().videos_without_streams == 0 and project.dead_jobs() == []


def test_words_are_made_only_for_the_strategy_that_reads_them_and_are_mended_too(taught):
    with nextclip.open(taught) as project:
        project.release(project.select("bounce")[0])
        assert streams(taught) == {"timeline", "full"}
        (first,) = project.select("bounce", strategy="lookahead")
        project.release(first)
        project.annotate_video("clip-01.mp4", "bounce", [])
    assert streams(taught) == {"timeline", "full", "points", "words"}
    for path in taught.glob("features/words-*/*"):
        empty(path)

    with nextclip.open(taught) as project:
        project.annotate_video("clip-02.mp4", "bounce", [])
        assert project.select("bounce", strategy="lookahead")[0].video == first.video
