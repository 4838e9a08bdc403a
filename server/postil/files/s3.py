"""Keeps the bytes of files in an S3 bucket, under the same names as in a folder."""

import io
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import IO, Any

import obstore
from obstore.exceptions import BaseError, PermissionDeniedError, UnauthenticatedError
from obstore.store import S3Store

from postil.core.errors import UnavailableError
from postil.core.settings import Bucket
from postil.files.store import CHUNK_BYTES, MissingContentError, hash_in, name_of

log = logging.getLogger(__name__)


class BucketStore:
    def __init__(self, bucket: Bucket) -> None:
        self._url = bucket.url
        optional = {"endpoint": bucket.endpoint, "region": bucket.region}
        config: Any = {name: value for name, value in optional.items() if value}
        self._store = S3Store.from_url(
            bucket.url,
            config=config | {"access_key_id": bucket.key, "secret_access_key": bucket.secret},
            client_options={"allow_http": True},
            retry_config={"max_retries": 3, "retry_timeout": timedelta(seconds=20)},
        )

    def __str__(self) -> str:
        return self._url

    def put(self, sha256: str, source: IO[bytes]) -> None:
        with _explained():
            obstore.put(self._store, name_of(sha256), source, max_concurrency=2)

    def open(self, sha256: str) -> io.BufferedReader:
        try:
            with _explained():
                size = obstore.head(self._store, name_of(sha256))["size"]
        except FileNotFoundError:
            raise MissingContentError from None
        return io.BufferedReader(_Object(self._store, name_of(sha256), size), CHUNK_BYTES)

    def delete(self, sha256: str) -> None:
        with suppress(FileNotFoundError), _explained():
            obstore.delete(self._store, name_of(sha256))

    def sizes(self) -> dict[str, int]:
        with _explained():
            listed = obstore.list(self._store).collect()
        return {sha256: one["size"] for one in listed if (sha256 := hash_in(one["path"]))}


class _Object(io.RawIOBase):
    """Asks the bucket only for the parts that are read."""

    def __init__(self, store: S3Store, name: str, size: int) -> None:
        self._store, self._name, self._size, self._position = store, name, size, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = offset + (0, self._position, self._size)[whence]
        return self._position

    def readinto(self, buffer: Any) -> int:
        length = min(len(buffer), self._size - self._position)
        if length <= 0:
            return 0
        with _explained():
            part = obstore.get_range(self._store, self._name, start=self._position, length=length)
        buffer[:length] = part
        self._position += length
        return length


@contextmanager
def _explained() -> Iterator[None]:
    """The library's own message has the bucket's address, which is for the admin's log alone."""
    try:
        yield
    except (PermissionDeniedError, UnauthenticatedError) as error:
        raise UnavailableError("The storage for PDFs refuses the server's keys.") from error
    except BaseError as error:
        log.warning("S3 failed: %s", str(error).partition("\n")[0])
        raise UnavailableError("The storage for PDFs cannot be reached.") from error
