"""Hands against each other: pots, reasons and outs."""
