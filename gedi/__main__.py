import os
import sys

# `python -m` imports from the current folder, which may be someone's collection.
if sys.path[0] == os.getcwd() != os.path.dirname(os.path.dirname(__file__)):
    del sys.path[0]

from gedi.cli import main

sys.exit(main())
