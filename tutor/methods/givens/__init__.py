"""Problems that give figures and no data: whatever follows from them, by the declared formulas.

    setting, terms -> relations -> deduction (with rearranging and bounds) -> agreement -> stages -> page, missing

To teach it another route, add the formula to `relations`. To put a quantity on the page, name it in `stages`.
"""

from tutor.methods.givens.course import work_givens

__all__ = ["work_givens"]
