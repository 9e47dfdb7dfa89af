"""Runs a command, and ends its output with its seconds and peak kilobytes.

A child's peak starts at its parent's, so the parent must be a small process such as this one.
"""

import resource
import subprocess
import sys
import time

started = time.perf_counter()
status = subprocess.call(sys.argv[1:], stderr=subprocess.STDOUT)
print(f"\n{time.perf_counter() - started} {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss}", end="")
sys.exit(status)
