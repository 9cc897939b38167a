import io
import json

import pytest

from tutor.cli import run


@pytest.mark.parametrize(
    ("answer", "status"), [("b=0.1024", 0), ("a=0.0585", 0), ("b=0.1", 1), ("b=9.52", 1), ("b", 2)]
)
def test_exit_status(answer, status):
    assert run(["check", "energy", "--answer", answer]) == status


def test_the_blank_file_is_filled_in_and_never_written_over(tmp_path, capsys):
    file = tmp_path / "answers.txt"
    assert run(["check", "energy", "--blank", "-o", str(file)]) == 0
    filled = file.read_text("utf-8").replace("\nb =", "\nb = 0.1024").replace("\nr =", "\nr = 0.5")
    file.write_text(filled, "utf-16")
    assert run(["check", "energy", "--answers", str(file), "--format", "json"]) == 1
    assert list(json.loads(capsys.readouterr().out)["answers"]) == ["b", "r"]
    assert run(["check", "energy", "--blank", "-o", str(file)]) == 2
    assert run(["check", "energy", "--answers", str(file), "-o", str(file)]) == 2
    assert file.read_text("utf-16") == filled


@pytest.mark.parametrize("ending", ["", "quit\n"])
def test_practice_ends_with_what_to_revise(ending, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("466\nhint\n48\n217156\nskip\n" + ending))
    assert run(["practice", "energy"]) == 0
    assert "square each value" in capsys.readouterr().out.partition("What to revise")[2]


def test_ctrl_c_leaves_practice_cleanly(monkeypatch, capsys):
    def interrupt(prompt):
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", interrupt)
    assert run(["practice", "energy"]) == 0
    assert "No steps were tried" in capsys.readouterr().out
