"""The code blocks of the manual. As a program, it writes an example package into a folder."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
OWN_GAMES, RECIPES = ROOT / "docs" / "own-games.md", ROOT / "docs" / "recipes.md"
ANY_GAME = ROOT / "docs" / "any-game.md"
REFERENCE = ROOT / "docs" / "reference.md"
TUTORIAL = ROOT / "docs" / "tutorial.md"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def named_files(page, heading):
    (text,) = [part for part in page.read_text("utf-8").split("\n## ") if part.startswith(heading)]
    return dict(re.findall(r'^```\w+ title="(.+?)"\n(.*?)^```', text, re.M | re.S))


def example_package(backend):
    files = named_files(OWN_GAMES, "From a judge") | named_files(RECIPES, "A package with")
    return files | named_files(RECIPES, f"Building it with {backend}") | {".gitignore": "*.tbl\n"}


def write_files(files, folder, handrank=ROOT):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text.replace("file:///path/to/handrank", handrank.as_uri()))


if __name__ == "__main__":
    write_files(example_package(sys.argv[1]), Path(sys.argv[2]), Path(sys.argv[3]))
