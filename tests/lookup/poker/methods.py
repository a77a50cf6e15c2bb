"""Lets a test check a method of equity on a question so small that another would be chosen."""

from lookup.poker._equity import planning


def force_method(monkeypatch, method):
    monkeypatch.setattr(planning, "METHODS", (method,))
    # The choice of methods is remembered, so it is made afresh while the test runs.
    monkeypatch.setattr(planning, "candidates_for", planning.candidates_for.__wrapped__)
