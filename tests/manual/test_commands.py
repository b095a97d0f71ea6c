"""Runs the commands of each page in their order, in a folder of its own.

A command must end with status 0, or with the one that a comment such as `# exit status 3` gives. It must write the files
that it names. In the end, all that the page's text names under out/ must exist. Only `cut_down` changes a command.
"""

import re
import shlex
import subprocess
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import pytest
from pages import PAGES, ROOT, flags_in, made_up, pages_with
from program import call, check_usage

# The commands that are not run, by how they start.
NOT_RUN = {
    r"throng verify": "takes half a minute, and the test cli/verify runs it",
    r"throng-gui": "needs a display, and the tests ui/* start it",
    r"\./dev (?!run )|build/release/tests/": "builds or tests the checkout",
    r"pip |micromamba |python -m venv |\$CONDA_PREFIX/\S+/pip ": "installs packages",
    r"sbatch |study=\(|shares=\$\(sbatch ": "needs Slurm, and ./dev trial slurm runs the script",
    r"PREFIX/\S+/cmake |make |build/densest": "needs an installation, and the test package/installed does the same",
}
MOST = {"--runs": 2, "--positions": 2}
DRAWING = {"run", "analyze", "compare", "sweep", "report"}
WRITING = {"--out", "--image", "--video", "--charts", "--vti", "--curves-csv", "--trajectories", "--preview"}


def cut_down(words, page):
    """A study gets at most two runs and two positions, and a video is small and lasts a few frames. A folder of results
    gets its pictures only if the page names one of them, or its PDF."""
    words = [str(min(int(word), MOST[flag])) if flag in MOST else word for flag, word in zip(["", *words], words)]
    if "--video" in words:
        words = [word for flag, word in zip(["", *words], words) if not {flag, word} & {"--size", "--speed"}]
        return [*words, "--size", "480x360", "--speed", "2000"]
    if words[0] in DRAWING and "--no-images" not in words:
        folder = words[words.index("--out") + 1]
        if not any(re.fullmatch(rf"{folder}/.*\.(png|pdf)", span) for span in page.spans()):
            return [*words, "--no-images"]
    return words


@dataclass
class Command:
    words: list
    status: int = 0

    def __str__(self):
        return " ".join(self.words)

    @property
    def excuse(self):
        return next((why for start, why in NOT_RUN.items() if re.match(start, str(self))), None)


def commands_of(page):
    for block in page.blocks("sh"):
        subprocess.run(["bash", "-n"], input=block, text=True, check=True)
        for line in block.replace("\\\n", " ").splitlines():
            stated = re.search(r"#.*exit status (\d)", line)
            for part in line.split(" && "):
                words = shlex.split(re.sub(r"^([A-Z_]+=('[^']*'|\S*) )+", "", part), comments=True)
                if words[:2] == ["./dev", "run"] or words[:1] == ["build/release/bin/throng"]:
                    words[0] = "throng"
                if words:
                    yield Command(words, int(stated[1]) if stated else 0)


def check_dev(words):
    script = (ROOT / "dev").read_text()
    assert not words or re.search(rf"^{words[0]}(\)| \|)", script, re.MULTILINE), f"./dev has no command {words[0]}"
    match words:
        case ["trial", name, *_] if name.islower():
            assert (ROOT / f"tests/trials/{name}.py").exists(), f"there is no trial {name}"
        case ["commute", task, *_] if task.islower():
            assert (ROOT / f"tests/training/{task}.py").exists(), f"there is no task {task}"
        case ["calibrate", *rest]:
            known = flags_in((ROOT / "tests/calibration/calibrate.py").read_text())
            assert set(flags_in(" ".join(rest))) <= set(known)
        case ["test", *_, "-R", pattern]:
            tests = [str(file) for file in ROOT.glob("tests/*/*test*")]
            assert any(re.search(pattern, test.replace("/test_", "/")) for test in tests), f"no test matches {pattern}"


def check_without_running(command):
    program, *rest = command.words
    if program == "throng":
        check_usage(rest)
    elif program == "throng-gui":
        assert all(Path(file).exists() for file in rest), command
    elif program == "./dev":
        check_dev(rest)
    elif program.startswith("study=("):
        check_usage([program.removeprefix("study=("), *rest])
    elif program.startswith("build/release/tests/"):
        folder, name = program.removeprefix("build/release/tests/test_").split("_", 1)
        assert (ROOT / f"tests/{folder}/{name}_test.cpp").exists(), command
    for word in rest:
        assert not word.endswith(".sbatch") or (ROOT / "packaging" / word).exists(), command


def run(command, page):
    program, *rest = command.words
    if program == "sqlite3":
        *arguments, arrow, file = rest
        assert arrow == ">"
        Path(file).write_bytes(subprocess.run([program, *arguments], stdout=subprocess.PIPE, check=True).stdout)
        return
    assert program == "throng", f"teach this test to run {command}, or say in NOT_RUN why it cannot"
    done = call(*cut_down(rest, page))
    if "needs IfcOpenShell" in done.stderr:
        pytest.skip("IfcOpenShell is not installed")
    assert done.returncode == command.status, f"{command}\n{done.stderr}"
    for flag, file in pairwise(rest):
        assert flag not in WRITING or command.status == 2 or Path(file).exists(), f"{command} did not write {file}"


def follow(page):
    for command in commands_of(page):
        if command.excuse:
            check_without_running(command)
        else:
            run(command, page)
    for span in page.spans():
        assert not span.startswith("out/") or Path(span).exists(), f"no command has written {span}"


def check_mentions(page):
    for span in page.spans():
        program, *rest = span.split()
        if program == "throng":
            check_usage(rest)
        elif program == "./dev":
            check_dev(rest)


@pytest.mark.parametrize("name", pages_with("sh"))
def test_the_commands_of_a_page_work(name, checkout):
    follow(PAGES[name])


@pytest.mark.parametrize("name", PAGES)
def test_the_commands_within_sentences_exist(name):
    check_mentions(PAGES[name])


def test_those_that_are_not_run_are_listed(capsys):
    commands = [(name, command) for name, page in PAGES.items() for command in commands_of(page)]
    excuses = Counter(command.excuse for _, command in commands)
    with capsys.disabled():
        print(f"\n{excuses.pop(None)} of {len(commands)} commands are run. The others are only checked:")
        for excuse, count in excuses.items():
            print(f"  {count}, each of which {excuse}")
            print("".join(f"    {name}: {command}\n" for name, command in commands if command.excuse == excuse), end="")
    assert set(excuses) == set(NOT_RUN.values()), "an excuse is no longer needed"


@pytest.mark.parametrize(
    "fault",
    [
        "throng run hall.json --out out/a --no-images --absent",
        "throng run absent.json --out out/a",
        "throng run hall.json --out out/a --no-images --until 1",
        "throng example  # exit status 2",
        "throng verify --absent",
        "throng-gui absent.json",
        "./dev absent",
        "./dev trial absent",
        "./dev test -R absent",
        "sbatch absent.sbatch",
        "cp hall.json copy.json",
    ],
)
def test_a_faulty_command_is_found(fault, checkout):
    with pytest.raises(AssertionError):
        follow(made_up(f"```sh\n{fault}\n```"))


def test_a_fault_in_the_text_is_found(checkout):
    with pytest.raises(AssertionError):
        follow(made_up("Open `out/absent.png`."))
    with pytest.raises(AssertionError):
        check_mentions(made_up("Call `throng run --runs 5`."))
