"""`make bench` prints the table. Name parts to run only those, as in: python -m tests.benchmarks solver"""

import compileall
import sys

from tests.benchmarks import (
    analysis,
    endurance,
    guessing,
    interface,
    keyboard,
    large,
    screenshots,
    solver,
    storage,
    web,
)
from tests.benchmarks.report import QUICK, new_home
from tests.support.games import ROOT

QUICK_PARTS = {"interface": interface, "keyboard": keyboard, "large": large, "solver": solver}
PARTS = QUICK_PARTS | {
    "endurance": endurance,
    "guessing": guessing,
    "analysis": analysis,
    "storage": storage,
    "screenshots": screenshots,
    "web": web,
}


def main(names):
    if unknown := set(names) - set(PARTS):
        return f"There is no part {min(unknown)!r}. The parts are: {', '.join(PARTS)}."
    # An installed wheel comes compiled, as Textual does here. An editable install may not be.
    compileall.compile_dir(ROOT / "app", quiet=1)
    print("| Measure | Result | Compared with | Limit | Target |\n|---|---|---|---|---|")
    missed = False
    for name in names or (QUICK_PARTS if QUICK else PARTS):
        with new_home():
            for row in PARTS[name].rows():
                missed |= row.met is False
                print(row, flush=True)
    return missed


sys.exit(main([word for word in sys.argv[1:] if word != "--quick"]))
