"""What other tools load through entry points. Nothing in handrank imports this."""

import os


def hook_folders() -> list[str]:
    """For PyInstaller."""
    return [os.path.dirname(__file__)]
