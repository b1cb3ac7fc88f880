"""The commands and their options, as one table."""

import argparse
import re
import unicodedata
from collections.abc import Callable
from typing import Any, NamedTuple, NoReturn

from hyperplane_gui.cli.terminal import write
from hyperplane_gui.text import numerals
from hyperplane_gui.text.language import LANGUAGES, Refusal, later, set_language, system_language, tr


def _numbers(text: str) -> list[float]:
    return [numerals.parse(part) for part in re.split(r"\s*[,，、]\s*|\s+", text.strip().strip("[]()"))]


def _whole(text: str) -> int:
    if (number := numerals.parse(text)) != int(number):
        raise Refusal(tr("{name} must be a whole number.", name=text))
    return int(number)


def _mark(text: str) -> str:
    marks = {".": ".", "point": ".", ",": ",", "comma": ","}
    if text not in marks:
        raise Refusal(tr("Choose one of: {names}.", names="point, comma"))
    return marks[text]


class Option(NamedTuple):
    flag: str
    value: str  # how help shows the value; "a|b" also limits it to those, and "" makes the option a switch
    help: str
    read: Callable[[str], Any] = str
    default: Any = None


_number = numerals.parse
_LANGUAGE = Option("--lang", "|".join(LANGUAGES), later("language of the text; by default the system's"))
_TABLE = (
    Option("--x", "A,B", later("feature columns, by name or number from 1; by default every other numeric column")),
    Option("--t", "C", later("target column; by default the last")),
    Option("--transpose", "", later("read a file that has one variable in each row")),
    Option("--sheet", "NAME", later("sheet of a workbook, by name or number")),
    Option("--encoding", "NAME", later("encoding of the text, such as utf-8 or cp932")),
    Option("--decimal", "MARK", later("decimal mark: point or comma"), _mark),
    Option("--header", "", later("the first row names the columns, even if it holds numbers")),
    Option("--no-header", "", later("no row names the columns")),
    Option("--skip-unreadable", "", later("leave out rows that have text where a number belongs")),
)
_CLASSES = (
    Option("--positive", "A", later("set class A against the rest")),
    Option("--negative", "B", later("set the positive class against B alone")),
)
_BASIS = (
    Option("--basis", "polynomial|gaussian|sigmoid", later("use basis functions of the features")),
    Option("--degree", "M", later("degree of the polynomial basis"), _whole),
    Option("--count", "K", later("number of Gaussians or sigmoids"), _whole),
    Option("--width", "S", later("their width; by default their spacing"), _number),
)
_REPORT = (
    Option("--standardise", "", later("work on the z-scores of the features")),
    Option("--json", "", later("print one JSON object instead of a report")),
)
_DISTANCES = (
    Option("--w", "W1,W2", later("the weights, one for each feature"), _numbers),
    Option("--w0", "W0", later("the bias; by default 0"), _number, 0.0),
)
_TRAIN = (
    Option(
        "--method", "perceptron|least-squares|fisher|logistic|svm", later("by default the first"), str, "perceptron"
    ),
    Option("--eta", "E", later("the perceptron's learning rate η; by default 1"), _number),
    Option("--max-epochs", "N", later("the perceptron's limit on epochs; by default 10000"), _whole),
    Option("--l2", "L", later("the penalty λ on the weights; by default 0"), _number),
    Option("--c", "C", later("the SVM's C; by default the margin is hard"), _number),
    Option("--scheme", "largest|one-versus-rest|one-versus-one", later("how to decide among more than two classes")),
)
_FIT = (
    Option("--method", "least-squares|descent", later("by default the first"), str, "least-squares"),
    Option("--eta", "E", later("the learning rate η of descent; by default a stable one"), _number),
    Option("--steps", "N", later("the limit on steps of descent"), _whole),
    Option("--l2", "L", later("the penalty λ on the weights; by default 0"), _number, 0.0),
    Option("--predict", "X", later("a point to predict at, with one value for each feature"), _numbers),
)
_RENDER = (
    Option("--out", "OUT", later("the figure to write: .png, .svg or .pdf")),
    Option("--scale", "K", later("pixels of a PNG for each pixel of the screen; by default 2"), _number, 2.0),
)
WINDOW = ""
COMMANDS: dict[str, tuple[str, tuple[Option, ...]]] = {
    WINDOW: (later("Open the window, on a worksheet or a data file."), _TABLE + _CLASSES),
    "distances": (later("Give each point's y(x) and signed distance."), _DISTANCES + _TABLE + _CLASSES + _REPORT),
    "train": (later("Train a linear classifier from zero."), _TRAIN + _TABLE + _CLASSES + _BASIS + _REPORT),
    "separable": (later("Prove whether a hyperplane separates two classes."), _TABLE + _CLASSES + _BASIS + _REPORT),
    "fit": (later("Fit a linear regression."), _FIT + _TABLE + _BASIS + _REPORT),
    "render": (later("Draw a worksheet or a data file as a figure, with no display."), _RENDER + _TABLE + _CLASSES),
}
_ALIASES = {"--standardise": ("--standardize",), "--out": ("-o", "--output")}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if missing := re.match(r"argument (\S+): expected one argument", message):
            message = tr("{name} needs a value.", name=missing[1].partition("/")[0])
        raise Refusal(message)

    def _print_message(self, message: str, file: Any = None) -> None:
        write(message.rstrip(), file)


def parse(arguments: list[str]) -> argparse.Namespace:
    """The options, read and checked, with `command` and `file`. It also sets the language."""
    set_language(system_language())
    early = _Parser(add_help=False, allow_abbrev=False)
    early.add_argument("--lang")
    found, arguments = early.parse_known_args(arguments)
    if language := _read(_LANGUAGE, found.lang):
        set_language(language)
    command = arguments.pop(0) if arguments and arguments[0] in COMMANDS else WINDOW
    options = COMMANDS[command][1]
    given, unknown = _parser(command).parse_known_args(_joined(arguments, options))
    if unknown:
        _refuse_unknown(command, given.file, unknown)
    if command and given.file is None and not given.version:
        raise Refusal(tr("{name} needs a file to read.", name=command))
    given.x = given.x and ",".join(given.x)
    for option in options:
        name = option.flag.lstrip("-").replace("-", "_")
        setattr(given, name, _read(option, getattr(given, name)) if option.value else getattr(given, name))
    given.command, given.lang = command, language
    return given


def _parser(command: str) -> _Parser:
    summary, options = COMMANDS[command]
    others = [f"  {name:10} {tr(text)}" for name, (text, _) in COMMANDS.items() if name and not command]
    parser = _Parser(
        usage=f"hyperplane-gui {command} FILE [OPTIONS]" if command else "hyperplane-gui [COMMAND] [FILE] [OPTIONS]",
        description="\n".join(
            [tr(summary), *(["", tr("Commands, each with its own --help:"), *others] if others else [])]
        ),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        add_help=False,
        allow_abbrev=False,
    )
    parser.add_argument("file", nargs="?", help=argparse.SUPPRESS)
    group = parser.add_argument_group(tr("Options"))
    for option in (*options, _LANGUAGE):
        kind: dict[str, Any] = {"metavar": option.value} if option.value else {"action": "store_true"}
        kind |= {"action": "append"} if option.flag == "--x" else {}
        group.add_argument(option.flag, *_ALIASES.get(option.flag, ()), help=tr(option.help), **kind)
    group.add_argument("-h", "--help", action="help", help=tr("show this help"))
    group.add_argument("--version", action="store_true", help=tr("show the version"))
    return parser


def _joined(arguments: list[str], options: tuple[Option, ...]) -> list[str]:
    """Write `--w -2,4` as `--w=-2,4`, or argparse would take the value for an option."""
    valued = {option.flag for option in options if option.value}
    joined: list[str] = []
    for argument in arguments:
        if joined and joined[-1] in valued and re.match(r"-[\d.]", argument):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined


def _read(option: Option, text: str | None) -> Any:
    if text is None:
        return option.default
    try:
        if "|" in option.value:
            text = unicodedata.normalize("NFKC", text).lower().replace("_", "-")
            if text not in option.value.split("|"):
                raise Refusal(tr("Choose one of: {names}.", names=option.value.replace("|", ", ")))
        return option.read(text)
    except Refusal as refusal:
        raise Refusal(f"{option.flag} {text}: {refusal}") from None


def _refuse_unknown(command: str, file: str | None, unknown: list[str]) -> NoReturn:
    if not command and not unknown[0].startswith("-"):
        names = ", ".join(filter(None, COMMANDS))
        raise Refusal(tr("There is no command “{name}”. The commands are: {names}.", name=file, names=names))
    usage = " ".join(filter(None, ("hyperplane-gui", command, "--help")))
    raise Refusal(tr("“{name}” is not an option here. See: {usage}", name=unknown[0], usage=usage))
