import sys

from hyperplane_gui.cli import main

sys.exit(main())
