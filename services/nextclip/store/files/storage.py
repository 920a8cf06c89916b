"""A tree of files, on disk or on S3. A file appears whole or not at all."""

import contextlib
import os
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import pyarrow as pa
import pyarrow.fs

from nextclip.values.errors import InvalidArgument, NotReady, Unavailable

# Arrow gives S3's verdict only as text: a name for the errors that it knows, and otherwise the status.
_PERMANENT = re.compile(
    r"ACCESS_DENIED|INVALID_ACCESS_KEY_ID|SIGNATURE_DOES_NOT_MATCH|NO_SUCH_BUCKET|PermanentRedirect"
    r"|AuthorizationHeaderMalformed|HTTP status (301|400|401|403)"
)


class StorageRefused(NotReady):
    """S3 has answered, and will answer the same however long one waits."""


class StoredFile(NamedTuple):
    name: str
    size: int
    modified_ns: int


def sync(path: Path) -> None:
    """Before a file takes its name, or a power cut could leave that name on an empty one."""
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def _s3() -> pyarrow.fs.S3FileSystem:
    """Credentials, region and endpoint come from the usual AWS_* variables."""
    endpoint = os.environ.get("AWS_ENDPOINT_URL")
    if endpoint:  # not AWS, so there is no instance to ask for credentials or a region
        os.environ.setdefault("AWS_EC2_METADATA_DISABLED", "true")
    region = os.environ.get("AWS_REGION", "us-east-1")
    return pyarrow.fs.S3FileSystem(
        region=region,
        endpoint_override=endpoint,
        allow_bucket_creation=True,
        connect_timeout=5,
        request_timeout=60,
    )


class Storage:
    """`location` is a folder or `s3://bucket/prefix`. Only that is pickled: a worker has its own keys."""

    def __init__(self, location: str) -> None:
        self.location = location
        self.is_local = "://" not in location
        if not self.is_local and urlsplit(location).scheme != "s3":
            raise InvalidArgument(f"{location} is neither a folder nor like s3://bucket/prefix.")
        self._files = pyarrow.fs.LocalFileSystem() if self.is_local else _s3()
        self._root = location.removeprefix("s3://").rstrip("/")

    def __reduce__(self) -> tuple[object, ...]:
        return Storage, (self.location,)

    def create(self) -> None:
        """Make the bucket, if it is not there."""
        bucket = self._root.partition("/")[0]
        with self._errors():
            if not self.is_local and self._files.get_file_info(bucket).type == pyarrow.fs.FileType.NotFound:
                self._files.create_dir(bucket)

    @contextlib.contextmanager
    def scratch(self) -> Iterator[Path]:
        """A place to write a file that `put` can then take. It is cleaned up afterwards."""
        with self._errors():
            near = Path(self._root, ".scratch") if self.is_local else None
            if near:
                near.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=near) as folder:
                yield Path(folder, "file")

    def put(self, scratch: Path, name: str) -> None:
        with self._errors():
            if self.is_local:
                Path(self._path(name)).parent.mkdir(parents=True, exist_ok=True)
                sync(scratch)
                scratch.replace(self._path(name))
            else:
                pyarrow.fs.copy_files(str(scratch), self._path(name), destination_filesystem=self._files)

    def fetch(self, name: str, to: Path) -> None:
        with self._errors():
            pyarrow.fs.copy_files(self._path(name), str(to), source_filesystem=self._files)

    @contextlib.contextmanager
    def open(self, name: str) -> Iterator[pa.NativeFile]:
        with self._errors(), self._files.open_input_file(self._path(name)) as file:
            yield file

    def local_path(self, name: str) -> Path | None:
        return Path(self._path(name)) if self.is_local else None

    def details(self, name: str) -> StoredFile | None:
        with self._errors():
            found = self._files.get_file_info(self._path(name))
        return StoredFile(name, found.size, found.mtime_ns) if found.is_file else None

    def files(self, folder: str = "") -> list[StoredFile]:
        """Everything under `folder`, named from the root."""
        everything = pyarrow.fs.FileSelector(self._path(folder), allow_not_found=True, recursive=True)
        with self._errors():
            found = [file for file in self._files.get_file_info(everything) if file.is_file]
        return sorted(StoredFile(f.path[len(self._root) + 1 :], f.size, f.mtime_ns) for f in found)

    def delete(self, name: str) -> None:
        with self._errors(), contextlib.suppress(FileNotFoundError):
            self._files.delete_file(self._path(name))

    def delete_folder(self, folder: str) -> None:
        with self._errors(), contextlib.suppress(FileNotFoundError):
            self._files.delete_dir(self._path(folder))

    def _path(self, name: str) -> str:
        return f"{self._root}/{name}".rstrip("/")

    @contextlib.contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except FileNotFoundError:
            raise  # waiting will not bring it back
        except OSError as error:
            if _PERMANENT.search(str(error)):
                raise StorageRefused(
                    f"{self.location} refuses the request ({error}). Check the address, the keys and "
                    "their rights, and that AWS_REGION is the bucket's."
                ) from error
            raise Unavailable(
                f"{self.location} cannot be used ({error}). It is safe to try again."
            ) from error
