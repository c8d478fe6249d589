"""Screening against three engines, beside a loop of sacreBLEU's sentence chrF and BLEU over the same pairs.

    python -m tests.benchmarks.postedit_speed [SEGMENTS] [SEGMENTS_FOR_THE_LOOP]

The text is WMT22's German-English test set, repeated with a different word added each time. The loop's time
grows in step with the pairs, so by default it runs on a tenth of them and is scaled up.
"""

import sys
import time

from sacrebleu.metrics import BLEU, CHRF

from tests.benchmarks.postedit_studies import texts_in
from tests.conftest import SHARED_DATA
from tests.text_files import lines_of
from vetra.postedit.screening import Work, screen


def timed(run):
    wall, cpu = time.perf_counter(), time.process_time()
    run()
    return time.perf_counter() - wall, time.process_time() - cpu


def loop(targets, engines):
    chrf, bleu = CHRF(), BLEU(effective_order=True)
    for outputs in engines.values():
        for target, output in zip(targets, outputs, strict=False):
            chrf.sentence_score(target, [output])
            bleu.sentence_score(target, [output])


def main(size=100_000, looped=10_000):
    def lengthened(lines):
        return [f"{lines[line % len(lines)]} {line // len(lines)}" for line in range(size)]

    folder = SHARED_DATA / "wmt" / "wmt22-de-en"
    work = Work(*(lengthened(lines_of(folder / name)) for name in ("source.txt", "refA.txt")))
    engines = {name: lengthened(lines) for name, lines in list(texts_in(folder / "mt").items())[:3]}
    looped = min(looped, size)
    ours = timed(lambda: screen(work, engines))
    theirs = [seconds * size / looped for seconds in timed(lambda: loop(work.targets[:looped], engines))]
    print(f"{size:,} segments against three engines; the loop is scaled up from {looped:,}")
    for clock, vetra, peer in zip(("wall", "CPU"), ours, theirs, strict=True):
        print(f"{clock}: Vetra {vetra:.1f} s, sacreBLEU {peer:.1f} s, {peer / vetra:.1f} times as fast")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
