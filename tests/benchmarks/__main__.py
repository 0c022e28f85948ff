"""`make bench` prints the table. Name parts to run only those, as in: python -m tests.benchmarks solver"""

import compileall
import sys

from tests.benchmarks import analysis, guessing, interface, solver, storage, web
from tests.benchmarks.report import new_home
from tests.support.games import ROOT

PARTS = {
    "interface": interface,
    "solver": solver,
    "guessing": guessing,
    "analysis": analysis,
    "storage": storage,
    "web": web,
}


def main(names):
    # An installed wheel comes compiled, as Textual does here. An editable install may not be.
    compileall.compile_dir(ROOT / "app", quiet=1)
    print("| Measure | Result | Beside | Must |\n|---|---|---|---|")
    missed = False
    for name in names or PARTS:
        with new_home():
            for measure, result, beside, must, met in PARTS[name].rows():
                missed |= met is False
                print(
                    f"| {measure} | {result} | {beside} | {must}{' **missed**' * (met is False)} |",
                    flush=True,
                )
    return missed


sys.exit(main(sys.argv[1:]))
