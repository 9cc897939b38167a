"""Marking a student's answers against the working, and practising it step by step."""
