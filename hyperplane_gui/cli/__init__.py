"""The `hyperplane-gui` command. Only the window and `render` load Qt."""

import os
import sys
from collections.abc import Sequence

from hyperplane_gui.cli.arguments import parse
from hyperplane_gui.cli.terminal import write
from hyperplane_gui.text.language import Refusal, tr

REFUSED, INTERRUPTED = 2, 130


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        options = parse(list(sys.argv[1:] if arguments is None else arguments))
        from hyperplane_gui.cli.commands import run  # after parsing, so that help and mistakes need no numpy

        return run(options)
    except Refusal as refusal:
        write(f"hyperplane-gui: {refusal}", sys.stderr)
    except MemoryError:
        write(f"hyperplane-gui: {tr('There is not enough memory for this.')}", sys.stderr)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return REFUSED
