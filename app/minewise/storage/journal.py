"""Choosing SQLite's journal to suit the file system."""

from __future__ import annotations

import re
import sqlite3
import time
from contextlib import suppress
from pathlib import Path

MOUNT_TABLE = Path("/proc/self/mounts")
_NETWORK_TYPES = re.compile(
    r"nfs4?|cifs|smb\w*|9p|afs|ceph|lustre|gpfs|beegfs|vboxsf|fuse\.(sshfs|glusterfs|ceph-fuse|rclone|vmhgfs-fuse)"
)


def on_network(folder: Path) -> bool:
    """Whether the folder is on a network, as far as Linux's mount table or a Windows share's name tells."""
    folder = folder.resolve()
    types: dict[Path, str] = {}
    with suppress(OSError, ValueError):
        for line in MOUNT_TABLE.read_text(errors="surrogateescape").splitlines():
            _, point, kind, *_ = line.split(" ")
            types[Path(point.replace("\\040", " "))] = kind
    kind = next((types[above] for above in (folder, *folder.parents) if above in types), "")
    return folder.drive.startswith("\\\\") or bool(_NETWORK_TYPES.fullmatch(kind))


def use_write_ahead_log(db: sqlite3.Connection, timeout: float) -> None:
    """Switch to the journal with which readers never wait. SQLite does not wait for the switch's lock."""
    deadline = time.monotonic() + timeout
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def use_rollback_journal(db: sqlite3.Connection) -> None:
    """Switch to the journal that needs no memory shared between processes, which a network cannot give."""
    # Only under an exclusive lock can SQLite read an earlier write-ahead log without that memory.
    for pragma in (
        "locking_mode = EXCLUSIVE",
        "journal_mode = DELETE",
        "locking_mode = NORMAL",
        "user_version",
    ):
        db.execute(f"PRAGMA {pragma}").fetchall()
