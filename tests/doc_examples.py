"""The code blocks of the manual. As a program, it writes the example package into a folder."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
OWN_GAMES = ROOT / "docs" / "own-games.md"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def named_files(page):
    pattern = r'^```\w+ title="(.+?)"\n(.*?)^```'
    return dict(re.findall(pattern, page.read_text("utf-8"), re.M | re.S))


def write_files(files, folder, handrank=ROOT):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text.replace("file:///path/to/handrank", handrank.as_uri()))


if __name__ == "__main__":
    write_files(named_files(OWN_GAMES), Path(sys.argv[1]), Path(sys.argv[2]))
