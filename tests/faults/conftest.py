import sys

# They need /proc and prlimit.
collect_ignore_glob = [] if sys.platform == "linux" else ["test_*.py"]
