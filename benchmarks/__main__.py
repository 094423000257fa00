"""Prints each measure as a Markdown table. Name some to run only those."""

import sys

from benchmarks.measures import MEASURES

if unknown := set(sys.argv[1:]) - set(MEASURES):
    sys.exit(f"There is no measure {', '.join(unknown)}. Choose from: {', '.join(MEASURES)}")
for name in sys.argv[1:] or MEASURES:
    print(f"\n{name}: {MEASURES[name].__doc__}\n")
    for number, row in enumerate(MEASURES[name]()):
        print("|", " | ".join(map(str, row)), "|", flush=True)
        if not number:
            print("|---" * len(row) + "|")
