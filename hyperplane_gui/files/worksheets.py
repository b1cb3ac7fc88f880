"""The `.hyperplane` file: versioned JSON, whose fields are those of the worksheet's dataclasses."""

import base64
import codecs
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from hyperplane_gui.files.atomic import replacing
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.worksheet.sheet import Worksheet

SUFFIX, FORMAT, VERSION = ".hyperplane", "hyperplane-worksheet", 1
MAX_BYTES = 1_500_000_000
_MOST_LISTED = 10_000  # larger arrays are packed


@dataclass
class _Header:
    format: str
    version: int


@dataclass
class _File(_Header):
    tab: str
    worksheet: Worksheet


def _encode_array(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    if 0 < value.size <= _MOST_LISTED:
        return value.tolist()
    kind = value.dtype.newbyteorder("<")
    return {
        "type": kind.str,
        "shape": value.shape,
        "base64": np.asfortranarray(value, kind).T.data if value.size else "",
    }


def _decode_array(_: type, value: Any) -> Any:
    if not isinstance(value, dict):
        return np.array(value, dtype=float)
    if value.get("type") not in ("<f8", "<i8", "|u1") or not {"shape", "base64"} <= value.keys():
        raise ValueError("not a packed array")
    return np.frombuffer(base64.b64decode(value["base64"]), value["type"]).reshape(value["shape"], order="F")


def encode(sheet: Worksheet, tab: str = "classify") -> bytes:
    return msgspec.json.encode(_File(FORMAT, VERSION, tab, sheet), enc_hook=_encode_array, order="deterministic")


def decode(raw: bytes, name: str) -> tuple[Worksheet, str]:
    """The worksheet, and the tab that was open."""
    raw = raw.removeprefix(codecs.BOM_UTF8)
    try:
        header = msgspec.json.decode(raw, type=_Header)
        if header.format != FORMAT:
            raise ValueError(f"format = {header.format[:40]}")
        if header.version <= VERSION:
            file = msgspec.json.decode(raw, type=_File, dec_hook=_decode_array)
            return file.worksheet, file.tab
    except (ValueError, OverflowError, RecursionError) as error:
        raise Refusal(tr("“{name}” is damaged, or is not a worksheet: {cause}", name=name, cause=error)) from None
    raise Refusal(tr("“{name}” was saved by a newer version of Hyperplane. Update Hyperplane to open it.", name=name))


def save(sheet: Worksheet, path: Path, tab: str = "classify") -> None:
    raw = encode(sheet, tab)
    with replacing(path) as file:
        file.write(raw)


def load(path: Path) -> tuple[Worksheet, str]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise Refusal(tr("“{name}” is larger than a worksheet's limit of 1.5 GB.", name=path.name))
        return decode(path.read_bytes(), path.name)
    except OSError as error:
        raise Refusal(
            tr("“{name}” could not be opened: {cause}", name=path.name, cause=error.strerror or error)
        ) from None
