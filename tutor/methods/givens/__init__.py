"""Problems that give figures and no data: whatever follows from them, by the declared formulas.

    setting -> relations -> deduction (with rearranging and bounds) -> agreement -> stages, missing -> the working

To teach it another route, add the formula to `relations`. To put a quantity on the page, name it in `stages`.
"""

from tutor.methods.givens.course import work_givens
from tutor.methods.givens.setting import named_givens

__all__ = ["named_givens", "work_givens"]
