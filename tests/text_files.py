"""Reading the public data sets, apart from the readers under test."""


def lines_of(path):
    return path.read_bytes().decode("utf-8-sig").replace("\r\n", "\n").removesuffix("\n").split("\n")
