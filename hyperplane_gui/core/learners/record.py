"""The row that each of a perceptron's updates used, in about a byte each, since there may be twenty million."""

from array import array

import numpy as np

from hyperplane_gui.core.arrays import Array

PACK = 16_384  # updates


class Record:
    """Sweepers append to `recent`, a plain array for speed. The `earlier` rows before those are packed.

    Rows are below `count`. One thread may add to a record while another reads the rows that it already has.
    """

    def __init__(self, count: int) -> None:
        self._count = count
        self._keep((), array("I"))

    def __len__(self) -> int:
        return self.earlier + len(self.recent)

    def rows(self, first: int, last: int) -> Array:
        """The rows of the updates from `first` up to but not including `last`, counted from 0."""
        packs, recent = self._parts
        skipped, earlier = min(first // PACK, len(packs)), len(packs) * PACK
        unpacked = [self._unpacked(pack) for pack in packs[skipped : (last + PACK - 1) // PACK]]
        older = np.concatenate([np.zeros(0, int), *unpacked])[first - skipped * PACK : last - skipped * PACK]
        return np.concatenate((older, np.array(recent[max(first - earlier, 0) : max(last - earlier, 0)], int)))

    def row(self, k: int) -> int:
        return int(self.rows(k, k + 1)[0])

    def pack(self) -> None:
        """Pack the older of the recent rows. The latest stay as they are, since they are read the most."""
        while len(self.recent) >= 2 * PACK:
            packs, recent = self._parts
            self._keep((*packs, self._packed(np.array(recent[:PACK], int))), recent[PACK:])

    def cut(self, k: int) -> None:
        """Forget all but the first k updates."""
        packs = self._parts[0][: k // PACK]
        self._keep(packs, array("I", self.rows(len(packs) * PACK, k).tolist()))

    def _keep(self, packs: tuple[tuple[int, Array], ...], recent: "array[int]") -> None:
        self._parts = packs, recent  # replaced as one, so that a reader never sees half of a change
        self.earlier, self.recent = len(packs) * PACK, recent

    def _packed(self, rows: Array) -> tuple[int, Array]:
        """The first row, and the gaps between rows, which are small in turn, in as few bits as the widest needs."""
        gaps = (np.diff(rows, prepend=rows[0]) % self._count).astype(np.uint32)
        bits = [np.packbits((gaps & (1 << bit)) != 0) for bit in range(int(gaps.max()).bit_length() or 1)]
        return int(rows[0]), np.array(bits)

    def _unpacked(self, pack: tuple[int, Array]) -> Array:
        first, bits = pack
        gaps = sum(np.unpackbits(plane, count=PACK).astype(np.uint32) << bit for bit, plane in enumerate(bits))
        return (first + np.cumsum(gaps, dtype=int)) % self._count
