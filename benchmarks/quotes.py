"""Score the detection of direct speech against the Project Dialogism Novel Corpus.

    python benchmarks/quotes.py DATA

DATA/pdnc/ holds a folder for each novel. Only letters and digits are counted, so that white space
and the quotation marks themselves can't move the score.
"""

import argparse
import csv
import json
import re
from collections import Counter
from pathlib import Path

from b2m_torch.readers.book import read_book

WORD = re.compile(r"[^\W_]+")
OPENING_WORDS = 8


def labelled(folder: Path) -> tuple[str, list[bool]]:
    """The novel's letters and digits, and whether the corpus labels each as speech."""
    text = (folder / "novel_text.txt").read_text(encoding="utf-8")
    spoken = [False] * len(text)
    with (folder / "quotation_info.csv").open(encoding="utf-8", newline="") as table:
        for row in csv.DictReader(table):
            for start, end in json.loads(row["quoteByteSpans"]):
                spoken[start:end] = [True] * (end - start)
    places = [place for place, sign in enumerate(text) if sign.isalnum()]
    return "".join(text[place] for place in places), [spoken[place] for place in places]


def detected(folder: Path, letters: str) -> list[bool]:
    """Whether the reader takes each of the novel's letters for speech."""
    spoken = [False] * len(letters)
    offset = 0
    for chapter in read_book([folder / "novel_text.txt"]).chapters:
        for paragraph in chapter.paragraphs:
            words = list(WORD.finditer(paragraph.text))
            # The reader drops headings and footnotes, so find each paragraph, then each word.
            offset = letters.index("".join(word[0] for word in words[:OPENING_WORDS]), offset)
            for word in words:
                start = letters.index(word[0], offset)
                offset = start + len(word[0])
                inside = any(q.start <= word.start() < q.end for q in paragraph.quotes)
                spoken[start:offset] = [inside] * len(word[0])
    return spoken


def outcomes(folder: Path) -> Counter[tuple[bool, bool]]:
    """How many letters there are of each kind: (labelled as speech, detected as speech)."""
    letters, truth = labelled(folder)
    return Counter(zip(truth, detected(folder, letters), strict=True))


def recall_and_precision(counts: Counter[tuple[bool, bool]]) -> tuple[float, float]:
    """Both by characters."""
    right = counts[True, True]
    return right / (right + counts[True, False]), right / (right + counts[False, True])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds pdnc/")
    novels = sorted((parser.parse_args().data / "pdnc").glob("*/"))
    rows = {folder.name: outcomes(folder) for folder in novels}
    rows["all"] = sum(rows.values(), Counter())
    print(f"{'novel':20} recall precision")
    for name, counts in rows.items():
        recall, precision = recall_and_precision(counts)
        print(f"{name:20} {recall:6.4f} {precision:9.4f}")


if __name__ == "__main__":
    main()
