"""Loading an Appraise export, beside a pandas script that only works out the means and z-scores.

python tests/benchmarks/scores.py [DELIVERIES]
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[2]))

from tests.building import deliver
from vetra.workflows.project import Project

LINES, RATERS = 2_000, 3
SCRIPT = """
import sys, pandas
rows = pandas.read_csv(sys.argv[1], header=None)
rows = rows[rows[3].isin(["TGT", "CHK"])]
rows["z"] = rows.groupby(0)[6].transform(lambda scores: (scores - scores.mean()) / scores.std())
rows.groupby([1, 2])[[6, "z"]].mean().to_csv(sys.argv[1] + ".means")
"""


def timed(*command):
    started = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def main(deliveries):
    random = Random(1)
    with tempfile.TemporaryDirectory() as folder:
        path, scores = Path(folder, "scores.vetra"), Path(folder, "scores.csv")
        with Project.create(path) as project, scores.open("w") as file:
            for number in range(deliveries):
                lines = range(1, LINES + 1)
                deliver(
                    project, [f"Line {n}." for n in lines], [f"Zeile {n}." for n in lines], name=f"d{number}"
                )
                file.writelines(
                    f"r{number}x{rater},d{number},{line},TGT,eng,deu,{random.randint(0, 100)},0,9\n"
                    for line in lines
                    for rater in range(RATERS)
                )
        print(f"{deliveries * LINES * RATERS:,} scores")
        print(f"pandas script     {timed(sys.executable, '-c', SCRIPT, scores):.2f} s")
        print(f"vetra add-scores  {timed('vetra', 'add-scores', path, scores):.2f} s")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1)
