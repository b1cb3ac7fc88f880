"""JSON for dataclasses that hold arrays. Large arrays are packed in base64, a block at a time in both directions,
so that other threads can run and the work can be cancelled.
"""

import binascii
import codecs
import math
import re
import secrets
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from functools import partial
from typing import Any, TypeVar

import msgspec
import numpy as np

from hyperplane_gui.core.arrays import Array, blocks, sealed
from hyperplane_gui.core.progress import Cancelled, checkpoint

T = TypeVar("T")
MOST_LISTED = 10_000
_TYPES = ("<f8", "<i8", "|u1")
_GROUPS = 1 << 17  # in a block; a group is three bytes, or four characters
_PACKED = re.compile(rb'"base64"\s*:\s*"')


class UnknownField(ValueError):
    """The text has a field, named by the message, that the dataclasses would drop."""


def pieces(value: object) -> Iterator[bytes]:
    """The JSON text of a value, piece by piece."""
    packed: list[Array] = []
    mark = secrets.token_hex(16)

    def written(array: Any) -> Any:
        if isinstance(array, np.generic) or 0 < array.size <= MOST_LISTED:
            return array.tolist()
        kind = array.dtype.newbyteorder("<")
        packed.append(np.asfortranarray(array, kind).ravel("F").view(np.uint8))
        return {"type": kind.str, "shape": array.shape, "base64": mark}

    first, *rest = msgspec.json.encode(value, enc_hook=written, order="deterministic").split(mark.encode())
    yield first
    done, total = 0, sum(map(len, packed))
    for raw, after in zip(packed, rest, strict=True):
        for block in blocks(len(raw), 3 * _GROUPS):
            checkpoint((done + block.start) / total)
            yield binascii.b2a_base64(raw[block].data, newline=False)
        done += len(raw)
        yield after


class Packed:
    """A JSON text, with its packed arrays cut out. Every fault in it raises a `ValueError`."""

    def __init__(self, raw: bytes) -> None:
        self._raw, self._spans = memoryview(raw), list[slice]()
        at, parts = len(codecs.BOM_UTF8) * raw.startswith(codecs.BOM_UTF8), []
        while (found := _PACKED.search(raw, at)) and (end := raw.find(b'"', found.end())) >= 0:
            checkpoint()
            parts += [raw[at : found.end()], b"%d" % len(self._spans)]
            self._spans.append(slice(found.end(), end))
            at = end
        self._text = b"".join([*parts, raw[at:]])

    def skim(self, kind: type[T]) -> T:
        """The fields that the dataclass `kind` has, checked."""
        try:
            with np.errstate(over="raise", invalid="raise", divide="raise"):
                return msgspec.json.decode(self._text, type=kind, dec_hook=self._array)
        except (Cancelled, MemoryError, ValueError):
            raise
        except Exception as error:  # a dataclass may stumble over nonsense before its own checks reach it
            raise ValueError(str(error)) from None

    def read(self, kind: type[T]) -> T:
        """Like `skim`, but a field that would be left behind raises `UnknownField`."""
        value = self.skim(kind)
        _check_fields(self.skim(object), value, "$")
        return value

    def _array(self, kind: type, value: Any) -> Any:
        if kind is object:
            return value
        array = self._unpacked(value) if isinstance(value, dict) else np.array(value, order="F")
        if array.dtype.kind not in "fiu" or not np.isfinite([array.min(initial=0), array.max(initial=0)]).all():
            raise ValueError("Expected finite numbers")
        return sealed(array)

    def _unpacked(self, value: dict[str, Any]) -> Array:
        if value.keys() != {"type", "shape", "base64"} or value["type"] not in _TYPES:
            raise ValueError("Expected a packed array")
        shape, span = msgspec.convert(value["shape"], list[int]), self._spans[int(value["base64"])]
        size, text = math.prod(shape) * np.dtype(value["type"]).itemsize, self._raw[span]
        if len(shape) not in (1, 2) or len(text) != 4 * -(-size // 3):  # checked before any memory is taken
            raise ValueError("The packed array does not have its stated shape")
        array = np.empty(shape, value["type"], order="F")
        target, decode = array.ravel("F").view(np.uint8).data, partial(binascii.a2b_base64, strict_mode=True)
        for block in blocks(len(text) // 4, _GROUPS):
            checkpoint((span.start + 4 * block.start) / len(self._raw))
            target[3 * block.start : 3 * block.stop] = decode(text[4 * block.start : 4 * block.stop])
        return array


def _check_fields(written: Any, value: Any, place: str) -> None:
    if is_dataclass(value) and isinstance(written, dict):
        known = {field.name for field in fields(value)}
        for name, part in written.items():
            if name not in known:
                raise UnknownField(f"{place}.{name[:40]}")
            _check_fields(part, getattr(value, name), f"{place}.{name}")
    elif isinstance(value, list | tuple) and isinstance(written, list):
        for i, (part, item) in enumerate(zip(written, value, strict=False)):
            if isinstance(part, dict | list):
                _check_fields(part, item, f"{place}[{i}]")
    elif isinstance(value, dict) and isinstance(written, dict):
        for name, part in written.items():
            _check_fields(part, value.get(name), f"{place}.{name[:40]}")
