"""Links, anchors, pictures and paths lead somewhere, and tables and blocks are well formed."""

import re

import pytest
from pages import FENCE, PAGES, ROOT, made_up

SOURCES = ["analysis", "app", "cmake", "core", "packaging", "resources", "tests", "ui", ".ci"]
# Those in these languages are run or compiled, and one without a language is plain text.
LANGUAGES = {"sh", "json", "python", ""}


def check(page):
    for link in page.links():
        if link.startswith("https://"):
            continue
        file, _, anchor = link.partition("#")
        target = (page.path.parent / file).resolve() if file else page.path
        assert not file or target.exists(), f"{link} does not exist"
        assert not anchor or anchor in (PAGES[target.stem] if file else page).anchors(), f"{link} names no heading"
    for span in page.spans():
        if re.fullmatch(rf"({'|'.join(SOURCES)}|data|docs)/[\w./-]+\.\w+", span):
            assert (ROOT / span).exists(), f"{span} does not exist"
    for table in page.tables():
        for row in table.rows:
            assert len(row) == len(table.columns), f"{row} does not fit its table"
    compiled = {"cpp", "cmake"} if page.name == "library" else set()  # by the test package/installed
    assert {language for language, _ in FENCE.findall(page.text)} <= LANGUAGES | compiled
    assert "```" not in page.prose, "a block is indented or not closed, so no test would run it"


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_whole(name):
    check(PAGES[name])


@pytest.mark.parametrize(
    "fault",
    [
        "[a](absent.md)",
        "[a](scenarios.md#absent)",
        "[a](#absent)",
        "![a](images/absent.png)",
        "`core/absent.hpp`",
        "| a | b |\n| --- | --- |\n| c |",
        "```bash\nthrong\n```",
        "- a\n  ```sh\n  throng\n  ```",
    ],
)
def test_a_fault_is_found(fault):
    with pytest.raises(AssertionError):
        check(made_up(fault))


def test_the_readme_lists_every_page():
    assert {f"docs/{name}.md" for name in PAGES if name != "README"} <= set(PAGES["README"].links())


def test_every_picture_is_shown():
    shown = {link.rpartition("/")[2] for page in PAGES.values() for link in page.links()}
    assert {file.name for file in ROOT.glob("docs/images/*")} <= shown


def test_the_sources_name_pages_that_exist():
    files = [ROOT / "dev", *(file for folder in SOURCES for file in (ROOT / folder).rglob("*") if file.is_file())]
    for file in files:
        if file.parent.name != "manual":
            for name in re.findall(rb"docs/([\w-]+)\.md", file.read_bytes()):
                assert name.decode() in PAGES, file
