"""The manual's pages, taken apart into blocks, code, tables and links."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def code_in(text):
    return re.findall(r"`([^`]+)`", text)


def flags_in(text):
    return re.findall(r"(?<![\w-])--[a-z0-9][a-z0-9_-]*", text)


@dataclass
class Table:
    page: str
    heading: str
    columns: list
    rows: list

    @property
    def place(self):
        return self.page, self.heading


@dataclass
class Page:
    path: Path
    text: str

    @property
    def name(self):
        return self.path.stem

    @property
    def prose(self):
        return FENCE.sub("", self.text)

    def blocks(self, language):
        return [body for kind, body in FENCE.findall(self.text) if kind == language]

    def spans(self):
        return [" ".join(span.split()) for span in code_in(self.prose)]

    def links(self):
        return re.findall(r"\]\(([^)\s]+)\)", self.prose)

    def anchors(self):
        """As GitHub makes them of the headings."""
        anchors = []
        for heading in re.findall(r"^#+ (.*)", self.prose, re.MULTILINE):
            first = anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
            repeats = 0
            while anchor in anchors:
                repeats += 1
                anchor = f"{first}-{repeats}"
            anchors.append(anchor)
        return anchors

    def section(self, heading):
        """With its subsections. That of the title is the whole page."""
        start = re.search(rf"^(#+) {re.escape(heading)}$", self.text, re.MULTILINE)
        assert start, f"{self.name} has no heading {heading!r}"
        rest = self.text[start.end() :]
        return rest if start[1] == "#" else re.split(rf"^#{{2,{len(start[1])}}} ", rest, flags=re.MULTILINE)[0]

    def tables(self):
        heading = ""
        for found in re.finditer(r"^#+ (.*)|(?:^\|.*\n)+", self.prose, re.MULTILINE):
            if found[1]:
                heading = found[1]
                continue
            lines = [[cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]] for line in found[0].splitlines()]
            yield Table(self.name, heading, lines[0], lines[2:])


PAGES = {path.stem: Page(path, path.read_text()) for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
TABLES = [table for page in PAGES.values() for table in page.tables()]


def pages_with(language):
    return [name for name, page in PAGES.items() if page.blocks(language)]


def made_up(text):
    """A page with a fault, to show that a check can fail."""
    return Page(ROOT / "docs/made-up.md", text + "\n")
