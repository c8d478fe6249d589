"""The scripts that a researcher would write around the usual libraries. Prints one score a segment.

Run by metrics_speed.py and metrics_agreement.py, with a Python that has rouge-score, nltk and jiwer.
"""

import json
import re
import sys
from pathlib import Path


def rouge(variant, hypotheses, references):
    from rouge_score.rouge_scorer import RougeScorer

    scorer = RougeScorer([variant])
    return [scorer.score(*pair)[variant].fmeasure for pair in zip(references, hypotheses, strict=True)]


class NoSynonyms:
    def synsets(self, word):
        return []


def meteor(hypotheses, references):
    from nltk.translate.meteor_score import single_meteor_score

    # NLTK leaves tokenisation to its caller.
    split = re.compile(r"\w+|\S").findall
    return [
        single_meteor_score(split(reference), split(hypothesis), wordnet=NoSynonyms())
        for hypothesis, reference in zip(hypotheses, references, strict=True)
    ]


def character_distance(hypotheses, references):
    from rapidfuzz.distance.Levenshtein import normalized_distance

    return list(map(normalized_distance, hypotheses, references))


def jiwer_distance(function, hypotheses, references):
    import jiwer

    found = getattr(jiwer, function)(references, hypotheses)
    return [
        sum(
            max(part.ref_end_idx - part.ref_start_idx, part.hyp_end_idx - part.hyp_start_idx)
            for part in parts
            if part.type != "equal"
        )
        / max(len(hypothesis), len(reference))
        for parts, hypothesis, reference in zip(
            found.alignments, found.hypotheses, found.references, strict=True
        )
    ]


PEERS = {
    "rouge-score:rouge1": lambda *texts: rouge("rouge1", *texts),
    "rouge-score:rouge2": lambda *texts: rouge("rouge2", *texts),
    "rouge-score:rougeL": lambda *texts: rouge("rougeL", *texts),
    "nltk:meteor": meteor,
    "jiwer:levenshtein": lambda *texts: jiwer_distance("process_characters", *texts),
    "rapidfuzz:levenshtein": character_distance,
    "jiwer:levenshtein-words": lambda *texts: jiwer_distance("process_words", *texts),
}

if __name__ == "__main__":
    peer, *files = sys.argv[1:]
    texts = (Path(file).read_text("utf-8").removesuffix("\n").split("\n") for file in files)
    print(json.dumps([100 * score for score in PEERS[peer](*texts)]))
