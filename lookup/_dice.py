"""Pickles from release 1.0 name two modules under this one."""

import sys

from lookup import dice
from lookup.dice import results

sys.modules["lookup._dice.game"] = dice
sys.modules["lookup._dice.results"] = results
