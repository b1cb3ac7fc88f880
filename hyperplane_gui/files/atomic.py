"""Writing a file so that a failure at any moment leaves the old one whole."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from hyperplane_gui.text.language import Refusal, tr


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is complete and on disk."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{secrets.token_hex(6)}.part")
    try:
        if target.exists():
            target.open("r+b").close()  # a read-only file must refuse, though its folder would let it be replaced
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise Refusal(
            tr("“{name}” could not be saved: {cause}", name=path.name, cause=error.strerror or error)
        ) from None
    finally:
        with suppress(OSError):
            draft.unlink()
