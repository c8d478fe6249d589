"""A made-up source and translation of any size, with ordinary lengths, names and numbers."""

import random

_SOURCE_SYLLABLES = ["the", "ing", "er", "and", "tion", "st", "ou", "wh", "ly", "ed", "ight", "com"]
_TARGET_SYLLABLES = ["ka", "mi", "lu", "ta", "no", "ri", "ve", "su", "ja", "ko", "pe", "ma"]
_NAMES = ["Oslo", "Quito", "Bergman", "Dakar", "Fujita", "Garcia", "Hanoi", "Zurich", "Wexford", "Yamal"]


def parallel_text(size, seed=0):
    draw = random.Random(seed)

    def sentence(syllables, words, extras):
        made = ["".join(draw.choices(syllables, k=draw.randint(2, 3))) for _ in range(words)]
        return " ".join([made[0].capitalize(), *extras, *made[1:]]) + "."

    sources, targets = [], []
    for _ in range(size):
        words = draw.randint(6, 34)
        extras = draw.sample([*_NAMES, str(draw.randint(21, 999)), str(draw.randint(1900, 2030))], 2)
        sources.append(sentence(_SOURCE_SYLLABLES, words, extras))
        targets.append(sentence(_TARGET_SYLLABLES, words, extras))
    return sources, targets
