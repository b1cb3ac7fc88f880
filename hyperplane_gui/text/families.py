"""The families of basis functions, in words and as formulas."""

from hyperplane_gui.text.language import later

TITLES = {"polynomial": later("Polynomial"), "gaussian": later("Gaussian"), "sigmoid": later("Sigmoid")}
FORMULAS = {
    "polynomial": r"$\phi_j(x) = x^j \quad\textcolor{muted}{\text{(PRML 1.1)}}$",
    "gaussian": r"$\phi_j(x) = \exp(−\frac{(x − \mu_j)^2}{2s^2}) \quad\textcolor{muted}{\text{(PRML 3.4)}}$",
    "sigmoid": r"$\phi_j(x) = \sigma(\frac{x − \mu_j}{s}) \quad\textcolor{muted}{\text{(PRML 3.5)}}$"
    "\n"
    r"$\sigma(a) = 1/(1 + e^{−a}) \quad\textcolor{muted}{\text{(PRML 3.6)}}$",
}
SUM = r"$y(x) = w_0 + \sum_j\, w_j\,\phi_j(x) \quad\textcolor{muted}{\text{(PRML 3.2)}}$"
