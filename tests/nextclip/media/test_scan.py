from nextclip.media.files import scan


def test_folders_of_pictures_are_videos_and_other_files_are_named(tmp_path):
    pictures = [f"{folder}/{number}.jpg" for folder in ("run", "MOT-02/img1") for number in range(10)]
    for name in [
        *pictures,
        "a.mp4",
        "b.264",
        "about.txt",
        "c.rec",
        "photos/1.jpg",
        "photos/2.jpg",
        ".hidden",
    ]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(b"12")
    files, skipped, (note,) = scan([tmp_path])
    assert {file.name: file.size for file in files} == {"a.mp4": 2, "b.264": 2, "MOT-02": 20, "run": 20}
    assert not skipped and ": c.rec, about.txt, photos/1.jpg, photos/2.jpg." in note
    assert [file.name for file in scan([tmp_path / "photos", tmp_path / "MOT-02"]).files] == [
        "photos",
        "MOT-02",
    ]
