"""Compiling a document with the programs that its readers use, and reading it back."""

import re
import subprocess

import pytest

ENGINES = [pytest.param(name, marks=pytest.mark.needs(name, "pdftotext")) for name in ("pdflatex", "lualatex")]


def compile_latex(source, engine, folder):
    """The PDF, after one run with no error, overfull line or missing letter."""
    (folder / "page.tex").write_text(source, "utf-8")
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "page.tex"]
    run = subprocess.run(command, cwd=folder, capture_output=True, timeout=300)
    log = (folder / "page.log").read_text("utf-8", "replace")
    assert run.returncode == 0, log[-1500:]
    faults = re.findall(r"(?:Overfull|Missing character).*\n.*", log)
    assert not faults, "\n".join(faults)
    return (folder / "page.pdf").read_bytes()


def pdf_text(pdf, mode="-raw"):
    return subprocess.run(["pdftotext", mode, "-", "-"], input=pdf, capture_output=True, check=True).stdout.decode()


def pdf_pages(pdf):
    return pdf_text(pdf).split("\f")[:-1]


def pandoc(markdown, *options, folder=None):
    run = subprocess.run(["pandoc", *options], input=markdown.encode(), capture_output=True, check=True, cwd=folder)
    assert b"Could not convert TeX" not in run.stderr
    return run.stdout.decode()


def squashed(text):
    """Without the spaces, which a PDF does not keep faithfully."""
    return re.sub(r"[\s\u200b]", "", text)
