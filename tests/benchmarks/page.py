"""The measured sections of docs/speed.md. It imports no peer, so any Python can write one."""

from tests.helpers import ROOT

PAGE = ROOT / "docs" / "speed.md"
TIMES = "\N{MULTIPLICATION SIGN}"


def ratio(value):
    return f"{value:,.0f}{TIMES}" if value >= 20 else f"{value:.{1 if value >= 1 else 2}f}{TIMES}"


def write_sections(sections):
    text = PAGE.read_text(encoding="utf-8")
    for name, lines in sections.items():
        before, opening, rest = text.partition(f"<!-- {name} -->\n")
        text = before + opening + "\n".join(lines) + "\n" + rest[rest.index("<!-- end -->") :]
    PAGE.write_text(text, encoding="utf-8")
