"""Invented translations of known origin: each meaning has a few words for translators to pick from."""

import random
from dataclasses import dataclass

ALPHABETS = {
    "Latin": ("abcdefghiklmnoprstuvwäöü", 6, " "),
    "Cyrillic": ("абвгдежзиклмнопрстуфхцчш", 6, " "),
    "Arabic": ("ابتثجحخدذرزسشصضطظعغفقكلمنهوي", 5, " "),
    "Thai": ("กขคงจฉชซดตถทนบปผพฟมยรลวสหอ", 5, ""),
    "Han": ("".join(map(chr, range(0x4E00, 0x5200))), 2, ""),
}
DOCUMENT_SIZE = 20


@dataclass
class Invented:
    sources: list[str]
    docs: list[str]
    engines: dict[str, list[str]]
    honest: list[str]
    edited: dict[str, list[str]]  # by engine

    def mixed(self, places, engine="alpha"):
        return [self.edited[engine][i] if i in places else text for i, text in enumerate(self.honest)]


def invent(size=120, script="Latin", engines=("alpha", "beta", "gamma")):
    chance = random.Random(1)
    letters, word_length, space = ALPHABETS[script]

    def word():
        return "".join(chance.choices(letters, k=word_length))

    def translation(obviousness):
        return [
            [each[0] if chance.random() < obviousness else chance.choice(each) for each in line]
            for line in meanings
        ]

    def written(lines):
        return [space.join(line) + "." for line in lines]

    meanings = [[[word() for _ in range(6)] for _ in range(chance.randint(12, 22))] for _ in range(size)]
    own, drafts = translation(0.45), {name: translation(0.75) for name in engines}
    edited = {
        name: [
            [hers if chance.random() < 0.2 else its for its, hers in zip(*pair, strict=True)]
            for pair in zip(draft, own, strict=True)
        ]
        for name, draft in drafts.items()
    }
    return Invented(
        [f"This is sentence number {line + 1} of the source." for line in range(size)],
        [f"doc{line // DOCUMENT_SIZE + 1}" for line in range(size)],
        {name: written(draft) for name, draft in drafts.items()},
        written(own),
        {name: written(lines) for name, lines in edited.items()},
    )
