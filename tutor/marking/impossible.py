"""What cannot be right, whatever the working. Each reason is worded in `marking/feedback.j2`."""

from collections.abc import Mapping

from tutor.engine.working import Working
from tutor.marking.marks import Mark
from tutor.marking.written import Answer, Written

_SQUARES = ("sum_x2", "sum_y2", "squares.*", "Sxx", "Syy", "SSE", "SSR", "SST", "MSE", "MSR", "sum_d2", "F")
_ROOTS = ("sx", "sy", "Se", "se.*", "pi_se.*", "multiple_r")
_CORRELATIONS = ("r", "rs", "rs_shortcut", "rs_corrected", "r.*.*", "multiple_r")
_SHARES = ("r2", "alienation", "p.*")
_ONE_SIGN = ("Sxy", "b", "r")


def why_impossible(working: Working, answer: Answer, marks: Mapping[str, Mark]) -> str:
    if not isinstance(answer.said, Written):
        return ""
    it, value = working.quantity(answer.id), answer.said.value
    own = {name: said for name, mark in marks.items() if isinstance(said := mark.answer.said, Written)}
    if value.sign < 0 and (it.kind in _SQUARES or (it.kind == "S.*.*" and it.parts[0] == it.parts[1])):
        return "negative_squares"
    if value.sign < 0 and it.kind in _ROOTS:
        return "negative_root"
    if abs(value) > 1 and it.kind in _CORRELATIONS:
        return "correlation_over_1"
    if not 0 <= value <= 1 and it.kind in _SHARES:
        percentage = answer.said.is_rounding_of(working[it] * 100) and not answer.said.too_short
        return "percent_sign" if percentage else "share_out_of_range"
    if value < 1 and it.kind == "vif.*":
        return "vif_under_1"
    agree = all(working[name].sign == working[it].sign for name in _ONE_SIGN if name in own)
    if it in _ONE_SIGN and agree and any(own[name].value.sign * value.sign < 0 for name in _ONE_SIGN if name in own):
        return "opposite_signs"
    if it in ("SSR", "SSE", "SST") and all(name in own for name in ("SSR", "SSE", "SST")):
        gap = own["SSR"].value + own["SSE"].value - own["SST"].value
        if abs(float(gap)) > sum(own[name].unit for name in ("SSR", "SSE", "SST")):
            return "parts_do_not_add"
    return ""
