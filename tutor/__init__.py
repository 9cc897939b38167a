"""A step-by-step tutor for correlation and regression."""
