"""Errors about the data folder, each with its cause and its cure."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bridge.store.files import COPIES, copies_in, is_new
from bridge.translate import _


class StorageError(Exception):
    """Trouble with the data. The message gives the DM its cause and its cure."""


class DamageError(StorageError):
    pass


class _WriteError(StorageError):
    pass


def damaged(path: Path) -> DamageError:
    sentence = (
        _(
            "{file} is damaged or is not Grapple Bridge's, and was left as it is. "
            'Run the "restore" command, which puts back the newest copy from {copies}.'
        )
        if copies_in(path.parent)
        else _(
            "{file} is damaged or is not Grapple Bridge's, and was left as it is. "
            'Put back a copy of your own with the "restore" command, '
            "or move the file away to start afresh."
        )
    )
    return DamageError(sentence.format(file=path, copies=path.parent / COPIES))


def require_not_lost(path: Path) -> None:
    if not path.exists() and copies_in(path.parent):
        raise StorageError(
            f"{path} is missing, so the bridge starts afresh. To have your data back, run the "
            f'"restore" command, which puts back the newest copy from {path.parent / COPIES}.'
        )
    if path.exists() and is_new(path):
        raise StorageError(
            f"{path} is empty, so the bridge starts afresh. If you have a copy of your own, "
            'name it to the "restore" command.'
        )


def _locked(path: Path | str) -> StorageError:
    sentence = _(
        "Another program has locked {file}, so nothing was changed. Close that program, "
        "which may be a backup or a database viewer, then try again."
    )
    return StorageError(sentence.format(file=path))


def _gone(path: Path) -> StorageError:
    sentence = _("{file} has gone, or may not be read. Put that right, and start the bridge again.")
    return StorageError(sentence.format(file=path))


def _cause(error: BaseException | None) -> str:
    return str(getattr(error, "strerror", None) or error)


def unwritable(folder: Path, error: Exception) -> StorageError:
    if isinstance(error, FileExistsError | NotADirectoryError):
        sentence = _(
            "A file is in the way of the folder {folder}. Move it, or give another --data-dir."
        )
    elif getattr(error, "errno", None) == errno.ENAMETOOLONG:
        sentence = _("The name {folder} is too long. Give another --data-dir.")
    else:
        sentence = _(
            "The bridge cannot write to {folder} ({cause}), so nothing was changed. "
            "Free some disk space or make the folder writable, then try again."
        )
    return _WriteError(sentence.format(folder=folder, cause=_cause(error)))


def require_writable(*files: Path) -> None:
    """Check files before SQLite opens them, as its journal would get the same permissions."""
    if stuck := [str(file) for file in files if file.exists() and not os.access(file, os.W_OK)]:
        sentence = _(
            "The bridge may not change {files}. Turn off read-only in each file's properties, "
            "then try again."
        )
        raise StorageError(sentence.format(files=", ".join(stuck)))


_WINDOWS_SHARING_VIOLATIONS = (32, 33)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn what SQLite or the system raises about this file into a StorageError."""
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            raise damaged(path) from None
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise _locked(path) from None
        if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_READONLY_DBMOVED:
            raise _gone(path) from None
        raise unwritable(path.parent, error) from None
    except UnicodeDecodeError:  # SQLite's message quotes the damaged bytes.
        raise damaged(path) from None
    except OSError as error:
        if getattr(error, "winerror", None) in _WINDOWS_SHARING_VIOLATIONS:
            raise _locked(path) from None
        raise unwritable(path.parent, error) from None


@contextmanager
def explained_reading(path: Path) -> Iterator[None]:
    """Explain errors in copying this file to a temporary one, blaming that for a failed write."""
    if not os.access(path, os.R_OK):
        raise _gone(path)
    try:
        with explained(path):
            yield
    except _WriteError as error:
        sentence = _(
            "The bridge cannot write a temporary file ({cause}), so nothing was changed. "
            "Free some space on this computer's own disk, then try again."
        )
        raise StorageError(sentence.format(cause=_cause(error.__context__))) from None
