"""Where a table comes from: a file, read in blocks, or pasted text."""

import codecs
import io
from collections.abc import Generator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.files.tables.choice import WrongForm
from hyperplane_gui.text.language import Refusal, tr

ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp932", "cp1252")
MAX_BYTES = 2_000_000_000
MAX_LINE = 1 << 27  # a transposed file has a whole variable on one line
KEPT_BYTES = 1 << 23  # a file up to this size stays in memory, so that its form can be changed after it is gone
HEAD = 1 << 16
SAMPLE = 1 << 18  # a little more than chardet looks at


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    content: bytes | Path
    size: int
    path: Path | None = None

    @classmethod
    def of_path(cls, path: Path) -> "Source":
        try:
            size = path.stat().st_size
            content: bytes | Path = path
            if size <= KEPT_BYTES:
                with path.open("rb") as file:
                    # A pipe gives no size, and can be read only once.
                    content = file.read(size or MAX_LINE + 1)
                size = len(content)
        except OSError as error:
            raise unreadable(path.name or str(path), error) from None
        limit = MAX_LINE if isinstance(content, bytes) else MAX_BYTES
        if size > limit:
            raise too_large(path.name, limit)
        return cls(path.name, content, size, path)

    @classmethod
    def of_text(cls, text: str) -> "Source":
        content = text.encode("utf-8-sig", "replace")
        return cls(tr("Pasted table"), content, len(content))

    def open(self) -> BinaryIO:
        return io.BytesIO(self.content) if isinstance(self.content, bytes) else self.content.open("rb")

    def head(self) -> bytes:
        with self.open() as file:
            return file.read(SAMPLE)

    def encoding(self, given: str | None) -> str:
        import chardet

        found = given or chardet.detect(self.head(), include_encodings=ENCODINGS)["encoding"]
        if found is None:
            raise Refusal(tr("“{name}” is neither text nor an xlsx workbook. Save it as CSV or xlsx.", name=self.name))
        try:
            io.TextIOWrapper(io.BytesIO(), found)
        except (LookupError, ValueError):
            raise Refusal(tr("There is no encoding called “{name}”.", name=found)) from None
        return codecs.lookup(found).name.replace("ascii", "utf-8")

    def blocks(self, encoding: str, size: int = HEAD, progress: bool = True) -> Generator[str, None, None]:
        """The text in runs of whole lines, each ending in "\\n", whatever line ends the file has."""
        with self.open() as file, io.TextIOWrapper(file, encoding) as stream:
            try:
                block = stream.read(size).removeprefix("\ufeff")
                while block:
                    checkpoint(min(file.tell() / self.size, 1.0) if progress else None)
                    block += self._rest_of_line(stream)
                    if '"' in block and block.count('"') % 2:
                        block += self._rest_of_quotation(stream)
                    yield block if block.endswith("\n") else block + "\n"
                    block = stream.read(size)
            except UnicodeError:
                message = tr(
                    "“{name}” is not all {encoding} text. Choose its encoding (--encoding), or save it as UTF-8.",
                    name=self.name,
                    encoding=encoding,
                )
                raise WrongForm(message) from None

    def _rest_of_quotation(self, stream: io.TextIOWrapper) -> str:
        """A quoted cell may hold line breaks; a stray quote must not make the block endless."""
        lines = ""
        for _ in range(100):
            lines += (line := self._rest_of_line(stream))
            if line.count('"') % 2:
                break
        return lines

    def _rest_of_line(self, stream: io.TextIOWrapper) -> str:
        line = stream.readline(MAX_LINE)
        if len(line) == MAX_LINE:
            raise Refusal(tr("A line is longer than the limit of {limit} characters.", limit=f"{MAX_LINE:,}"))
        return line


def unreadable(name: str, error: OSError) -> Refusal:
    if isinstance(error, FileNotFoundError):
        return Refusal(tr("There is no file called “{name}”.", name=error.filename or name))
    from hyperplane_gui.files.atomic import cause_of  # late, since reading needs none of its imports

    return Refusal(tr("“{name}” could not be opened: {cause}", name=name, cause=cause_of(error)))


def too_large(name: str, limit: int) -> Refusal:
    return Refusal(tr("“{name}” is larger than the limit of {limit} MB.", name=name, limit=f"{limit // 10**6:,}"))
