"""Worked examples, whose answers are published or were computed apart from this program."""

import json

import numpy as np
import pytest

AND = "x1,x2,t\n0,0,0\n0,1,0\n1,0,0\n1,1,1\n"
XOR = "0,0,0\n0,1,1\n1,0,1\n1,1,0\n"
FAR_AND = "10,10,0\n11,10,0\n10,11,0\n11,11,1\n"
SMALL = [
    (
        AND,
        "distances --w 1,1 --w0=-1.5",
        {
            "y": [-1.5, -0.5, -0.5, 0.5],
            "r": [-1.06066, -0.353553, -0.353553, 0.353553],
            "norm": 1.414214,
            "offset": 1.06066,
            "errors": 0,
        },
    ),
    (
        "x,y,t\n0,0,1\n3,-2,-1\n",
        "distances --w=-2,4 --w0 6",
        {"norm": 4.472136, "offset": -1.341641, "r": [1.341641, -1.788854], "errors": 0},
    ),
    ("x,y,t\n0,0,0\n6,8,1\n", "distances --w 3,4 --w0=-10", {"norm": 5.0, "offset": 2.0, "r": [-2.0, 8.0]}),
    ("x,y,t\n0.1,0.2,1\n0,0,0\n", "distances --w 1,1 --w0=-0.3", {"errors": 1}),
    (
        "x,y,t\n1,2,1\n0,0,0\n",
        "distances --w 0,0 --w0=-2",
        {"y": [-2.0, -2.0], "norm": 0.0, "offset": None, "errors": 1},
    ),
    ("1,1,1\n-1,-1,-1\n", "train", {"w": [1.0, 1.0], "w0": 1.0, "updates": 1, "stop": "converged"}),
    (AND, "train", {"w": [3.0, 2.0], "w0": -4.0, "updates": 18, "epochs": 9, "errors": 0, "stop": "converged"}),
    (AND, "train --eta 0.1", {"w": [0.3, 0.2], "w0": -0.4, "updates": 18, "epochs": 9}),
    (FAR_AND, "train", {"w": [2.0, 13.0], "w0": -164.0, "updates": 3630, "epochs": 1735, "stop": "converged"}),
    (FAR_AND, "train --max-epochs 100", {"stop": "limit"}),
    (XOR, "train", {"stop": "cycle"}),
    (XOR, "separable", {"separable": False, "witness": {"point": [0.5, 0.5]}}),
    ("0,0,0\n2,2,0\n1,1,1\n0,3,1\n", "separable", {"separable": False, "witness": {"point": [1.0, 1.0]}}),
    (FAR_AND, "train --method svm", {"w": [2.0, 2.0], "w0": -43.0, "margin": 0.353553}),
    ("1,0,0\n1,2,0\n3,0,1\n3,2,1\n", "train --method svm", {"w": [1.0, 0.0], "w0": -2.0, "margin": 1.0}),
    (XOR, "train --method svm", {"stop": "inseparable"}),
    (
        "0,0,0\n1,0,0\n0,1,0\n2,2,1\n3,2,1\n2,3,1\n",
        "train --method least-squares",
        {"w": [0.473684, 0.473684], "w0": -1.263158, "errors": 0},
    ),
    ("0,0,0\n0,1,0\n0,2,0\n1,1,1\n1,2,1\n1,3,1\n", "train --method fisher", {"w": [1.0, 0.0], "w0": -0.5, "errors": 0}),
    ("-2,0\n-1,0\n1,1\n2,1\n", "train --method logistic", {"stop": "no-finite-optimum", "errors": 0}),
    ("-2,0\n-1,0\n1,1\n2,1\n", "train --method logistic --l2 1", {"w": [1.006594], "w0": 0.0, "stop": "converged"}),
    (
        "year,t\n2015,-125\n2016,-64\n2017,-27\n2018,-8\n2019,-1\n2020,0\n2021,1\n2022,8\n2023,27\n2024,64\n2025,125\n",
        "fit --basis polynomial --degree 3 --predict 2030",
        {"w0": -8242408000.0, "w": [12241200.0, -6060.0, 1.0], "rms": 0.0, "prediction": 1000.0},
    ),
    ("1000,3\n2000,5\n3000,7\n", "fit --method descent --eta 0.01 --steps 1000", {"stop": "diverged"}),
    (XOR, "separable --basis polynomial --degree 2", {"separable": True}),
]
PUBLIC = [
    (
        "iris.data",
        "train --x 1,3 --positive Iris-versicolor --negative Iris-setosa",
        {"n": 100, "w": [-3.4, 9.1], "w0": -2.0, "updates": 10, "epochs": 6},
        1e-05,
    ),
    ("sonar.csv", "separable", {"n": 208, "separable": True}, 1e-05),
    ("sonar.csv", "train --method svm", {"margin": 0.00108045, "errors": 0}, 1e-05),
    ("iris.data", "separable --positive Iris-virginica --negative Iris-versicolor", {"separable": False}, 1e-05),
    (
        "iris.data",
        "train --method svm --x 3,4 --positive Iris-versicolor --negative Iris-setosa",
        {"w": [1.294118, 0.823529], "w0": -3.788235, "margin": 0.65192, "support": [45, 99]},
        1e-05,
    ),
    ("classification.txt", "train --method svm --c 1", {"w": [-1.51827, -0.01585], "w0": 0.68092}, 0.01),
    ("classification.txt", "train --method fisher", {"w": [-0.998501, -0.0547386]}, 1e-05),
    (
        "ex2data1.txt",
        "train --method logistic",
        {"w": [0.206232, 0.201472], "w0": -25.161334, "errors": 11, "stop": "converged"},
        1e-05,
    ),
    (
        "curvefitting.txt",
        "fit --transpose --basis polynomial --degree 3",
        {"w0": 0.313703, "w": [7.985371, -25.426102, 17.374077], "rms": 0.186989},
        1e-05,
    ),
    (
        "curvefitting.txt",
        "fit --transpose --basis polynomial --degree 9",
        {
            "w0": 0.349486,
            "w": [232.37, -5321.83, 48568.31, -231639.3, 640042.26, -1061800.52, 1042400.18, -557682.99, 125201.43],
        },
        5e-05,
    ),
    ("curvefitting.txt", "fit --transpose --basis gaussian --count 5", {"w0": 3.256003, "rms": 0.196429}, 1e-05),
    ("curvefitting.txt", "fit --transpose --basis sigmoid --count 5", {"w0": -4.492808, "rms": 0.185288}, 1e-05),
    (
        "ex1data1.txt",
        "fit --method descent --eta 0.005 --steps 1500",
        {"w0": -3.630291, "w": [1.166362], "stop": "limit"},
        1e-05,
    ),
    (
        "Advertising.csv",
        "fit",
        {"features": ["TV", "Radio", "Newspaper"], "w0": 2.938889, "w": [0.0457646, 0.18853, -0.00103749]},
        1e-05,
    ),
    ("ex2data1.txt", "train --method svm --basis polynomial --degree 2", {"errors": 0, "margin": 36.3321}, 0.0001),
    ("iris.data", "train --method least-squares", {"errors": 23}, 1e-05),
    ("iris.data", "train --method logistic --l2 1", {"errors": 4, "stop": "converged"}, 1e-05),
    (
        "penguins.csv",
        "separable --t species --x bill_length_mm,bill_depth_mm,5,6 --positive Chinstrap --negative Adelie",
        {"n": 219, "dropped": 1, "separable": True},
        1e-05,
    ),
    ("iris.tab", "separable --positive Iris-setosa", {"n": 150, "separable": True}, 1e-05),
    ("heart_scale", "separable", {"n": 270, "separable": False}, 1e-05),
    ("winequality-red.csv", "fit --x alcohol", {"n": 1599, "w": [0.360842], "w0": 1.874975}, 1e-05),
    ("icecream.csv", "fit --x 月", {"n": 120, "target": "アイスクリーム", "w": [18.096504]}, 1e-05),
    ("tokyo-weather-2003-2012.csv", "fit --x 3 --t 5", {"features": ["日最高気温の平均(℃)"], "w": [1.150338]}, 1e-05),
    (
        "Filip.dat",
        "fit --x 2 --t 1 --basis polynomial --degree 10",
        {"n": 82, "w0": -1467.4896142298, "mse": 9.70550466e-06},
        1e-07,
    ),
]


def check(answer, wanted, tolerance):
    for key, value in wanted.items():
        if isinstance(value, dict):
            check(answer[key], value, tolerance)
        elif np.asarray(value).dtype == float:
            assert answer[key] == pytest.approx(value, rel=tolerance, abs=0 if np.all(value) else 1e-9), key
        else:
            assert answer[key] == value, key


@pytest.mark.parametrize(("text", "line", "wanted"), SMALL)
def test_small_examples(command, text, line, wanted):
    check(json.loads(command(f"{line} --json", text).out), wanted, 1e-5)


@pytest.mark.parametrize(("name", "line", "wanted", "tolerance"), PUBLIC)
def test_public_files(command, public_data, name, line, wanted, tolerance):
    check(json.loads(command(f"{line} --json", public_data / name).out), wanted, tolerance)
