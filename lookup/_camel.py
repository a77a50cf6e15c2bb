"""Pickles from release 1.0 name a module under this one."""

import sys

from lookup.camel import results

sys.modules["lookup._camel.results"] = results
