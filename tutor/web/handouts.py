"""Handouts: a different variant for each student, and the key."""

from typing import Any

from flask.typing import ResponseReturnValue

from tutor.choices import KINDS, SHEETS
from tutor.errors import TutorError
from tutor.generator.generating import generate
from tutor.handouts import handout
from tutor.limits import limits
from tutor.render.notation import notation_names
from tutor.web.bounds import LARGEST_SEED
from tutor.web.documents import DOWNLOADS, as_html, download
from tutor.web.form import Form

USUAL_COUNT = 30
_WORDS = ("title", "course", "date", "paper")
_FIELDS = (*_WORDS, "kind", "count", "seed", "notation", "format")


def page(form: Form) -> ResponseReturnValue:
    preview = None
    form.values.setdefault("count", str(USUAL_COUNT))
    try:
        kind = form.choice("kind", KINDS, "kind") or KINDS[0]
        count = form.whole_number("count", 1, limits().variants) or USUAL_COUNT
        seed = None if form.typed("fresh") else form.whole_number("seed", 0, LARGEST_SEED)
        options: dict[str, Any] = {name: form.text(name) or None for name in _WORDS}
        options["notation"] = form.choice("notation", notation_names(), "notation")
        if sheet := form.choice("download", SHEETS, "sheet"):
            if seed is None:
                raise TutorError("Type a seed, or press New numbers. The seed makes the key match the sheets.", "seed")
            format = form.choice("format", DOWNLOADS, "format") or "pdf"
            sheets = handout(generate(kind, count=count, seed=seed), sheet, **options)
            return download(sheets, format, f"{kind}-{seed}-{sheet}")
        variants = generate(kind, count=min(count, 2), seed=seed)  # with a second, the first is labelled as in the set
        form.values["seed"] = str(variants.seed)
        preview = handout(variants, form.choice("preview", SHEETS, "sheet") or SHEETS[0], **options)
    except TutorError as error:
        form.refuse(error.option if error.option in _FIELDS else "kind", error)
    return form.show(
        "handouts.html",
        notations=notation_names(),
        previewed=preview and preview.sheet,
        preview=preview and as_html(preview.copies[0].blocks, preview.style),
    )
