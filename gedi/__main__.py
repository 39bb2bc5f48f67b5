import sys

from gedi.cli import main

sys.exit(main())
