"""Deletes what the index no longer needs, or must no longer hold."""

import shutil
from collections.abc import Collection

from nextclip.indexing.host import Host
from nextclip.store.files.streams import VOCABULARY
from nextclip.store.tables import parts, stream_records, versions
from nextclip.values.streams import PCA_FOLDER, SHARD_FOLDER, words_stream

_REPLACEABLE = ("steps-", "rough-", "full-", "words-")


def forget_videos(host: Host, video_ids: Collection[str]) -> None:
    """Take videos out of the manifest, and out of the files that mix them with others.

    A job that is under way finds its part gone, and deletes what it wrote.
    """
    with host.database.write() as db:
        for video_id in video_ids:
            parts.delete_of(db, video_id)
        parts.forget_words(db)
        vocabulary = versions.state(db).vocabulary
        versions.set_vocabulary(db, vocabulary, 0)
        stream_records.forget_what_was_fitted(db)
        versions.pool_changed(db)
    host.folder.streams.files.delete_stream(words_stream(vocabulary))
    host.folder.storage.delete_folder(PCA_FOLDER)
    shutil.rmtree(host.folder.cache / SHARD_FOLDER, ignore_errors=True)


def delete_replaced_files(host: Host) -> None:
    """Rough steps that were refined, other models' steps, and old words. Only the indexer may call this."""
    lock = host.database.lock("words")
    if not lock.try_acquire():
        return  # a back-up is copying them
    try:
        files = host.folder.streams.files
        with host.database.read() as db:
            kept = {(stream, part.file) for part in parts.every(db) for stream in (part.steps, part.words)}
            kept.add((words_stream(versions.state(db).vocabulary), VOCABULARY))
        unused = {file for file in files.listed() - kept if file[0].startswith(_REPLACEABLE)}
        unused_streams = {stream for stream, _ in unused} - {stream for stream, _ in kept}
        for stream in unused_streams:
            files.delete_stream(stream)
        for stream, name in unused:
            if stream not in unused_streams:
                files.delete(stream, name)
    finally:
        lock.release()
