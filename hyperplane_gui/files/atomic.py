"""Writing a file so that a failure at any moment leaves the old one whole."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.text.language import Refusal, later, tr

# The system's own words for these are always English.
_CAUSES = {
    errno.ENOSPC: later("The disk is full."),
    errno.EDQUOT: later("Your share of the disk is full."),
    errno.EFBIG: later("The file is too large for this disk."),
    errno.EROFS: later("The disk is read-only."),
    errno.EACCES: later("Access is denied. The file or its folder may be protected, or in use by another program."),
    errno.ENOENT: later("No such file or folder."),
    errno.ENAMETOOLONG: later("The name is too long."),
}


def cause_of(error: BaseException) -> str:
    """Why a file could not be read or written, without the paths that the system's message repeats."""
    if isinstance(error, MemoryError):
        return tr("There is not enough memory for this.")
    if isinstance(error, OSError) and error.errno in _CAUSES:
        return tr(_CAUSES[error.errno])
    return str(getattr(error, "strerror", None) or error)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is complete and on disk."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{secrets.token_hex(6)}.part"
    try:
        if exists := target.exists():
            if not target.is_file():
                raise OSError(tr("It is not an ordinary file."))
            target.open("r+b").close()  # a read-only file must refuse, though its folder would let it be replaced
        with draft.open("xb") as file:
            if exists:
                with suppress(OSError):  # memory sticks and some shared folders have no modes
                    shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        checkpoint()
        draft.replace(target)
    except (OSError, MemoryError, UnicodeError) as error:
        raise Refusal(tr("“{name}” could not be saved: {cause}", name=path.name, cause=cause_of(error))) from error
    finally:
        with suppress(OSError):
            draft.unlink()
