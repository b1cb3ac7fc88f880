"""How long work reports its progress and learns that it is cancelled, without knowing who runs it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[float | None], None]
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


class Cancelled(Exception):
    """Raised out of `checkpoint` when nobody wants the result any more."""


def checkpoint(done: float | None = None) -> None:
    """Call this every few milliseconds of work, with the fraction done if it is known. It may raise `Cancelled`."""
    if listener := _listener.get():
        listener(done)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
