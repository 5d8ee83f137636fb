"""The game service, free of any chat library."""

import sys

from bot.compat.hook import Finder

sys.meta_path.insert(0, Finder())
