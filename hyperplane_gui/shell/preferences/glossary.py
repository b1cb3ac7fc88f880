"""The terms that the window uses, each with its meaning as prose."""

from hyperplane_gui.text.language import later

GLOSSARY = (
    (
        later("Hyperplane"),
        later(r"The points where $y(\mathbf{x}) = 0$: a point in one dimension, a line in two, a plane in three."),
    ),
    (
        later("Linear discriminant"),
        later(
            r"$y(\mathbf{x}) = \mathbf{w}^T\mathbf{x} + w_0$. Its sign is the class, and its size the strength "
            "(PRML 4.4)."
        ),
    ),
    (later("Decision boundary"), later("Where the class that is predicted changes.")),
    (
        later("Weight vector"),
        later(
            r"$\mathbf{w}$. It is a normal vector: perpendicular to the boundary, and pointing to the positive "
            "side."
        ),
    ),
    (
        later("Bias parameter"),
        later(
            r"$w_{0}$, also written $b$ or $\theta_0$. It slides the boundary, which lies $-w_0/\|\mathbf{w}\|$ "
            "from the origin (PRML 4.5)."
        ),
    ),
    (
        later("Signed distance"),
        later(
            r"$r = y(\mathbf{x})/\|\mathbf{w}\|$: how far a point is from the boundary, and on which side (PRML "
            "4.7)."
        ),
    ),
    (
        later("Linearly separable"),
        later(
            "Some hyperplane has every point on its right side. That is so exactly when the convex hulls of the "
            "two classes do not meet."
        ),
    ),
    (later("Convex hull"), later("The smallest convex shape that holds the points, like a rubber band around them.")),
    (
        later("Perceptron"),
        later(
            r"A learner that mends one wrong point at a time: $\mathbf{w} \gets \mathbf{w} + \eta\,t\,\mathbf{x}$ "
            "(PRML 4.55)."
        ),
    ),
    (later("Epoch"), later("One pass through all the training points.")),
    (later("Learning rate"), later(r"$\eta$, the size of a step of training.")),
    (
        later("Margin"),
        later("The distance from the boundary to the nearest point. The SVM makes it as wide as it can be."),
    ),
    (
        later("Support vector"),
        later("A point on the margin, or on its wrong side. These points alone fix the SVM's boundary."),
    ),
    (
        later("Basis function"),
        later(
            r"A fixed function $\phi_j(\mathbf{x})$ of the input. A weighted sum of them can curve, yet is linear "
            "in the weights (PRML 3.2)."
        ),
    ),
    (later("Feature space"), later("The space whose axes are the basis functions. A curved boundary is flat there.")),
    (later("Design matrix"), later(r"$\Phi$, with a row for each point and a column for each basis function.")),
    (
        later("Standardising"),
        later(
            "Taking each feature's mean from it and dividing by its standard deviation, so that units do not matter."
        ),
    ),
    (later("Mean squared error"), later("The mean of $(t - y)^2$ over the points. RMS is its square root.")),
    (later("Gradient descent"), later("Moving the weights downhill on the error, step by step, against its gradient.")),
    (
        later("Regularisation"),
        later(r"Adding a cost for large weights, of strength $\lambda$, to calm a fit. The bias is never charged."),
    ),
    (
        later("Generalisation"),
        later("Doing well on points that were not trained on. A model that learns the noise is over-fitted."),
    ),
)
