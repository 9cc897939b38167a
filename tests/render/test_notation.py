"""Built-in notations, and a user's own file."""

import re

import pytest

import tutor
from tutor.render.notation import notation_names, read_notation


@pytest.fixture
def notation_file(tmp_path):
    def write(body, head="format = 1\n"):
        path = tmp_path / "book.toml"
        path.write_text(head + body, encoding="utf-8")
        return path

    return write


@pytest.mark.parametrize(
    ("name", "present", "absent"),
    [
        ("notes", ["b = Sxy/Sxx", "H₀: β = 0"], ["b₁"]),
        ("b0b1", ["b₁ = Sxy/Sxx", "b₀ = (ΣY − b₁ ΣX)/n", "H₀: β₁ = 0"], [" a = ", " b = "]),
        ("ss", ["b = SSxy/SSxx", "d = Rx − Ry"], [" Sxy", "ΣX"]),
        ("a-level", ["y = a + bx", "gradient", "PMCC", "0.0352 + 0.102x", "d = Rx − Ry"], ["slope", "ΣX"]),
    ],
)
def test_a_whole_solution_follows_the_notation(name, present, absent):
    text = " ".join(tutor.solve("energy", notation=name).render().split())
    assert [it for it in present if it not in text] == []
    assert [it for it in absent if it in text] == []


def test_with_several_terms_each_beta_has_its_own_index():
    assert "H₀: βⱼ = 0" in tutor.solve("heating", notation="b0b1").render()
    text = tutor.solve(given="a=1,b.u=2,b.v=3,se.b.v=1,n=9", notation="b0b1").render()
    assert "H₀: β₂ = 0" in text


@pytest.mark.parametrize("name", notation_names())
def test_the_built_in_notations_pass_the_checks_on_a_users_file(name, notation_file):
    assert read_notation(notation_file(f'base = "{name}"')).symbols == read_notation(name).symbols


def test_decimals_override_a_notations_figures():
    assert "0.0352 + 0.1024x" in tutor.solve("energy", notation="a-level", decimals=4).render()


def test_a_users_file_is_laid_over_the_default_and_read_afresh(notation_file):
    path = notation_file("sig_figs = 2\n[words]\nslope = 'rate <b>&'\n[symbols]\nb = 'm'\na = 'c'")
    solution = tutor.solve("energy", notation=path)
    assert "Ŷ = c + mX" in solution.render()
    assert "rate &lt;b&gt;&amp;" in solution.render("html")
    assert solution.style.notation.files == (path,)
    with pytest.raises(tutor.TutorError, match="is an input"):
        solution.save(path, "text")
    notation_file("[symbols]\nb = 'g'")
    assert "Ŷ = a + gX" in tutor.solve("energy", notation=path).render()


DOUBLING = "\n".join(f"{a} = '{f'@{b}' * 12}'" for a, b in zip("nkde", "kdeF", strict=True))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("[symbol]\nb = 'm'", "Did you mean 'symbols'?"),
        ("b = 'm'", "belongs under [symbols]"),
        ("[symbols]\nSxyy = 'm'", "Did you mean 'S"),
        ("[words]\nslop = 'm'", "Did you mean 'slope'?"),
        ("symbols = 3", "must be a table"),
        ("[symbols]\nb = 3", "must be text"),
        ("[symbols]\nb = 0.5", "must be text"),
        ("[symbols]\nb = ''", "must be text"),
        ('[symbols]\nb = "\\beta"', "single quotes"),
        ("[symbols]\nse.b = 's'", "in quotes"),
        ("[symbols]\nb = '\\input{x}'", "cannot be printed"),
        ("[symbols]\nb = 'b_{'", "bracket or an argument missing"),
        ("[symbols]\nb = '@mean_z'", "Did you mean 'mean_"),
        ("[symbols]\nb = '#1'", "0 parts"),
        ("[symbols]\n'se.*' = 's_{#2}'", "1 part"),
        ("[symbols]\nX = '@mean_x'", "circle: X → mean_x → X"),
        ("[symbols]\nR2 = '@r2'", "circle"),
        (f"[symbols]\n{DOUBLING}", "over 200 characters"),
        ("[symbols]\nX = 'x'", "Give rank_x a symbol of its own"),
        ("sig_figs = 0", "sig_figs takes"),
        ("base = 'alevel'", "Did you mean 'a-level'?"),
        ("base = [1]", "no notation to build on"),
        ("words = " + "[" * 20 + "]" * 20, "nested too deeply"),
        ("[symbols", "not valid TOML"),
        pytest.param("#" * 60_000, "Too many bytes", id="long"),
    ],
)
def test_a_faulty_file_is_refused(body, message, notation_file):
    with pytest.raises(tutor.TutorError, match=f"book.toml.*{re.escape(message)}") as caught:
        read_notation(notation_file(body))
    assert caught.value.option == "notation"


@pytest.mark.parametrize(("head", "message"), [("", "starts with the line"), ("format = 2", "reads format = 1")])
def test_the_format_is_checked(head, message, notation_file):
    with pytest.raises(tutor.TutorError, match=message):
        read_notation(notation_file("", head))


@pytest.mark.parametrize(("name", "message"), [("b0-b1", "Did you mean 'b0b1'"), ("absent.toml", "no such file")])
def test_an_unknown_notation_is_refused(name, message):
    with pytest.raises(tutor.TutorError, match=message):
        read_notation(name)
