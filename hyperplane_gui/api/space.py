"""The features that the weights multiply: x itself, its z-scores, or basis functions of either."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.basis import Basis, from_options
from hyperplane_gui.core.dataset import Dataset, plain_names
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.scaling import Scaling
from hyperplane_gui.text.language import Refusal, tr


@dataclass(frozen=True, eq=False)
class Space:
    data: Dataset  # standardised, if `scaling` is given
    scaling: Scaling | None
    basis: Basis | None

    @classmethod
    def of(cls, data: Dataset, standardise: bool = False, **basis: Any) -> "Space":
        if not len(data):
            raise Refusal(tr("There are no points."))
        scaling = Scaling.of(data.X) if standardise else None
        if scaling:
            data = replace(data, X=scaling.standard(data.X))
        return cls(data, scaling, from_options(data.X, **basis))

    def design(self) -> Array:
        """Φ, without the column of φ0."""
        if self.basis is not None and not len(self.basis):
            raise Refusal(tr("A boundary needs a degree of at least 1."))
        return self.data.X if self.basis is None else self.basis.expand(self.data.X)

    def described(self, weights: Array | None) -> dict[str, Any]:
        """The fields that every result has. `weights` is (w0; w), or one such row for each discriminant."""
        data, names = self.data, self.data.features
        if self.scaling:
            plain = names == plain_names(data.dimension)
            names = tuple(name.replace("x", "z") if plain else f"z({name})" for name in names)
        fields: dict[str, Any] = {"n": len(data), "features": data.features, "target": data.target}
        fields |= {"classes": data.classes or None, "terms": self.basis.names(names) if self.basis else names}
        if weights is not None:
            fields["w"], fields["w0"] = _parts(weights)
        if self.scaling:
            fields |= {"mean": self.scaling.mean, "spread": self.scaling.spread}
        if self.scaling and weights is not None and not self.basis:
            raw = [self.scaling.raw_line(Hyperplane.from_weights(row)).weights for row in np.atleast_2d(weights)]
            fields["raw_w"], fields["raw_w0"] = _parts(np.reshape(raw, weights.shape))
        return fields


def _parts(weights: Array) -> tuple[Array, float | Array]:
    weights = weights + 0.0  # no −0.0
    return weights[..., 1:], float(weights[0]) if weights.ndim == 1 else weights[:, 0]
