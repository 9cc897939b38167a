"""The manual's commands and Python examples run, and its links lead somewhere."""

import io
import re
import shlex
import shutil
from pathlib import Path

import pytest

from tutor.cli import run

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^```(console|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if FENCE.search(page.read_text("utf-8"))], ids=lambda it: it.name
)
def test_examples_run(page, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO())
    names = {}
    for language, body in FENCE.findall(page.read_text("utf-8")):
        if language == "python":
            exec(body, names)
        for command in re.findall(r"^\$ tutor (.*)", body.replace("\\\n", " "), re.MULTILINE):
            command, _, redirected = command.partition(" > ")
            status = run(shlex.split(command, comments=True))
            out, error = capsys.readouterr()
            assert status in ((0, 1) if command.startswith("check") else (0,)), f"{command}: {error}"
            if redirected:
                Path(redirected).write_text(out, "utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda it: it.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\(([^):#]+)[#)]", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_ci_runs_the_readmes_test_command():
    [command] = [line for line in (ROOT / "README.md").read_text("utf-8").splitlines() if "bin/pytest" in line]
    assert command in (ROOT / ".ci" / "run").read_text("utf-8").splitlines()
