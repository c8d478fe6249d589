"""A small delivery with faults in it, and a vendor who answers its repair workbooks. Model-written."""

from openpyxl import load_workbook

from tests.building import deliver
from vetra.workflows.ratings.rating import OwnRating, RatingTask, rate

# Source, delivered text, right text, DA score.
LINES = [
    ("The ferry leaves at nine.", "Die Fähre fährt um zehn Uhr ab.", "Die Fähre fährt um neun Uhr ab.", 10),
    ("Tickets are sold on board.", "Fahrkarten gibt es nur am Schalter.", "Fahrkarten gibt es an Bord.", 20),
    ("Dogs travel free of charge.", "Hunde zahlen den halben Preis.", "Hunde zahlen keinen Preis.", 30),
    ("The crossing takes an hour.", "Die Überfahrt dauert eine Stunde.", None, 90),
    (
        "Is the café open in winter?",
        "Ist das Café im Sommer geöffnet?",
        "Ist das Café im Winter geöffnet?",
        40,
    ),
    ("Please mind the wet steps.", "Vorsicht, die Stufen sind nass.", None, 45),
    ("We wish you a pleasant trip.", "Wir wünschen eine angenehme Reise.", None, None),
]
SOURCES, DELIVERED, RIGHT = ([line[column] for line in LINES] for column in range(3))


def rated_delivery(project, **options):
    delivery = deliver(project, SOURCES, DELIVERED, **options)
    for segment_id, (*_, score) in zip(delivery.segment_ids, LINES, strict=True):
        if score is not None:
            rate(project, RatingTask(segment_id), OwnRating(score, rater="Rater Seven"))
    return delivery


class Vendor:
    """Works in a repair workbook, with rows named by their line in the delivery."""

    def __init__(self, path):
        self.book = load_workbook(path)
        self.sheet = self.book.worksheets[0]

    def cell(self, line, heading):
        headings = [cell.value for cell in self.sheet[1]]
        row = next(row for row in self.sheet.rows if line == self._line(row[headings.index("Place")]))
        return row[headings.index(heading)]

    @property
    def lines(self):
        return [self._line(cell) for cell in self.sheet["B"][1:]]

    def repair(self, line, text=None):
        self.cell(line, "Repaired translation").value = text or RIGHT[line - 1]
        return self

    def comment(self, line, text):
        self.cell(line, "Vendor comment").value = text
        return self

    def delete(self, line):
        self.sheet.delete_rows(self.cell(line, "ID").row)
        return self

    def make_a_mess(self):
        """Turn the rows upside down, add a column and a title, and rename the sheet."""
        heading, *rows = list(self.sheet.values)
        del self.book[self.sheet.title]
        self.sheet = self.book.create_sheet("Sheet1 (final)", 0)
        for row in [
            ["Done by the night shift"],
            [],
            ["Who", *heading],
            *(["JB", *row] for row in rows[::-1]),
        ]:
            self.sheet.append(row)
        return self

    def save(self, path):
        self.book.save(path)
        return path

    @staticmethod
    def _line(place):
        return next((int(part[5:]) for part in place.value.split("\n") if part.startswith("Line ")), None)
