"""What the subcommands share: their arguments, their input files, and their notes and progress."""

from __future__ import annotations

import os
import re
import sys
import time
from itertools import pairwise

from lookup import ENGINE, poker
from lookup._cards import FLOP
from lookup._console import ProgressLine, flag, value, values
from lookup._errors import InputError, call_with_context
from lookup._inputs import CLOSING, OPENING, split_words
from lookup._notes import listeners
from lookup._render import style_of, to_json
from lookup._system import expanded
from lookup._wording import ambiguous, bad_token, printable, quote
from lookup.poker import _reports

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from decimal import Decimal
    from typing import Any

    from lookup import dice

LONG_WORK = 2.0  # seconds of the processor's, so that waiting for input is none
SLOW_ENGINE = (
    "this is slow because the native engine is not installed; run `pip install --force-reinstall "
    "--no-cache-dir` on a wheel of handrank, or on its source with a C compiler at hand; or set "
    "HANDRANK_ENGINE=python to hide this note"
)
CARD_FLAGS = ("--board", "--dead")

OWN_GAME = "the name or .tbl file of a game of your own"
JSON = flag("--json", "print JSON")
DICE_GAME = value("--game", "NAME", f"421 (the default), poker-dice, or {OWN_GAME}", default="421")
POKER_FLAGS = (
    value("--game", "NAME", f"{', '.join(poker.GAMES)} or {OWN_GAME}", default="holdem"),
    values("--wild", "RANKS", "wild ranks, such as 2 or 2,J"),
    value("--jokers", "N", "jokers in the deck, each written Jk", type=int, default=0),
    JSON,
)
BOARD = values("--board", "CARDS", "the cards that all share")
DEAD = values("--dead", "CARDS", "cards that are out of play")
COLUMNS = value("--columns", "NAME,NAME,...", "the header that the file should have had")
STAKES = (
    value("--bets", "N,N,...", "what each player put in, for side pots"),
    value("--pot", "N[,N,...]", "chips that nobody had to match, in all or by player"),
)


class Console(ProgressLine):
    """While it is open, the library's notes are shown, each once."""

    def __init__(self, as_json: bool) -> None:
        super().__init__()
        listeners.append(self.note)
        self._as_json, self.style = as_json, style_of(sys.stdout)
        self._last_notes, self._start = list[str](), time.process_time()
        self.is_slowed = ENGINE == "python" and not os.environ.get("HANDRANK_ENGINE", "").strip()

    def __exit__(self, *details: object) -> None:
        listeners.remove(self.note)
        self._note_if_slow()
        self.clear()

    def __call__(self, text: str) -> None:
        self._note_if_slow()
        super().__call__(text)

    def _note_if_slow(self) -> None:
        if self.is_slowed and time.process_time() - self._start > LONG_WORK:
            self.is_slowed = False
            self.note(SLOW_ENGINE)

    def note(self, text: str) -> None:
        if sys.stderr and text not in self._last_notes:
            self._last_notes = [*self._last_notes[-200:], text]
            self.clear()
            print(f"handrank: note: {printable(text)}", file=sys.stderr)

    def show(self, result: object, lines: Iterable[str] = ()) -> None:
        """As JSON, if that was asked for; or else as the lines, or as its own text."""
        self.clear()
        print(to_json(result) if self._as_json else "\n".join(lines) or result)

    def inputs(self, patterns: Iterable[str], streams: bool = False) -> Iterator[Input]:
        """Each is open until the next is asked for. With `streams`, results are printed as they
        come, and so no progress may land among them."""
        self.shown &= not (streams and sys.stdout.isatty())
        for path in expanded(patterns):
            if path != "-":
                with open(path, "rb") as file:
                    yield Input(file, self, streams)
                continue
            if sys.stdin is None:
                raise InputError("standard input is closed")
            if sys.stdin.isatty():
                self.note("reading standard input")
            yield Input(getattr(sys.stdin, "buffer", sys.stdin), self, streams)
        self.clear()


class Input:
    """A file that shows how far it has been read."""

    def __init__(self, file: Any, console: Console, streams: bool) -> None:
        self.name: str | None = getattr(file, "name", None)
        self.file, self._console, self._streams, self._lines = file, console, streams, 0

    def read(self, size: int) -> bytes:
        if self._streams:
            sys.stdout.flush()
        piece: bytes = getattr(self.file, "read1", self.file.read)(size)
        self._lines += piece.count(b"\n") if self._console.shown else 0
        self._console(f"{self.name or 'input'}: {self._lines:,} lines")
        return piece


def files_or_input(files: list[str], arguments: list[str]) -> list[str]:
    return files + ["-"] * ("-" in arguments or not (arguments or files))


def each_argument(read: Callable[[str], Iterable[Any]], texts: list[str], noun: str) -> list[Any]:
    numbered = ((number, text) for number, text in enumerate(texts, 1) if text != "-")
    return [
        each
        for number, text in numbered
        for each in call_with_context(f"{noun} {number}", read, text)
    ]


def poker_table(
    options: Namespace, players: Sequence[str] = (), may_be_unknown: bool = False
) -> tuple[poker.Game, str, str]:
    """The game, board and dead cards, once it is sure that the shell took no player apart."""
    game = poker.game(options.game, wild=options.wild or (), jokers=options.jokers)
    check_whole(options.arguments if players else (), players)
    # Two single cards are two players, since one hand alone would be no contest.
    if len(players) > 2 and (options.board or (1, 0) not in game.DEALS):
        has_board = game.DEALS[0][1] > 0
        check_no_loose_cards(players, '"{} ??"' if has_board and may_be_unknown else '"[{}]"')
    return game, " ".join(options.board or ()), " ".join(getattr(options, "dead", ()))


def dice_game(options: Namespace, *poker_flags: str) -> dice.Game | None:
    """The game, if --game names one of dice. Such a game takes none of these flags."""
    if _reports.family_of(options.game) != "dice":
        return None
    from lookup import dice

    for name in ("board", "wild", "jokers", *poker_flags):
        if getattr(options, name) != options.parser.get_default(name):
            options.parser.error(f"a dice game has no --{name.replace('_', '-')}")
    return dice.game(options.game)


def check_whole(arguments: Sequence[str], players: Sequence[str]) -> None:
    """`arguments` are all those of the command, as the shell gave them."""
    words = [part for word in arguments for part in word.split("=", word.startswith(CARD_FLAGS))]
    for at, (name, cards) in enumerate(pairwise(words)):
        after = words[at + 2] if words[at + 2 :] else "-"
        if name not in CARD_FLAGS or after.startswith("-") or len(_reports.card_words(cards)) != 1:
            continue
        has_enough_players = sum(word in players for word in words[:at]) >= 2
        short = name == "--board" and has_enough_players and len(_reports.cards_among(cards)) < FLOP
        if _reports.is_one_card(after) or (short and _reports.cards_among(after)):
            together = " ".join(split_words(f"{cards} {after}"))
            advice = f'put the cards in double quotes, as in {name} "{printable(together)}"'
            problem = f"may belong to {name}, or be a player"
            raise bad_token(after, f"{problem}: {advice}, or put the players first")
    trailing = [player for player in players[:-1] if player.rstrip().endswith(",")]
    for player in players:
        opened, closed = (sum(map(player.count, marks)) for marks in (OPENING, CLOSING))
        is_open = not player.startswith("@") and (player.count("'") % 2 or opened != closed)
        if is_open or (player in trailing and len(trailing) < len(players) - 1):
            problem = "looks like a piece of an argument that the shell split"
            raise bad_token(player, f'{problem}: put each player in double quotes, as in "Ah Kh"')


def check_no_loose_cards(players: Sequence[str], alone: str = '"[{}]"') -> None:
    """`alone` is how to write a card that is a player by itself."""
    for pair in pairwise(players):
        if all(_reports.is_one_card(card) and card.strip()[0] not in OPENING for card in pair):
            first, second = (printable(" ".join(split_words(card))) for card in pair)
            problem = f"{first} and {second} may be the cards of one hand, or two players"
            apart = f"{alone.format(first)} {alone.format(second)}"
            raise ambiguous(problem, f'"{first} {second}"', apart, first)


def stakes(options: Namespace) -> dict[str, Any]:
    bets = None if options.bets is None else _amounts(options.bets, "bet")
    if re.fullmatch(r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?", text := (options.pot or "").strip()):
        problem = f"the pot {quote(text)} may be one amount, or one for each player"
        raise ambiguous(problem, text.replace(",", ""), f'"{text.replace(",", ";")}"', text)
    pot = [0] if options.pot is None else _amounts(options.pot, "pot") or [amount("", "pot")]
    return {"bets": bets, "pot": pot if pot[1:] else pot[0]}


def has_folded(player: str) -> bool:
    return player.strip().lower() in ("folded", "fold")


def _amounts(text: str, noun: str) -> list[Decimal]:
    """A comma between digits may also mark thousands or decimals, unless it is the only gap."""
    tight, numbers = re.search(r"[0-9.]+,[0-9]+", text), split_words(text)
    gaps = set(re.findall(r"(?<=[0-9.])[^0-9.]+(?=[0-9.])", text))
    padded = re.search(r"[0-9.]+,0[0-9]+", text)
    doubtful = padded or (len(gaps) > 1 and re.search(r"[0-9]+,[0-9]{3}(?![0-9])", text))
    if doubtful := doubtful or (any("," not in gap for gap in gaps) and tight):
        advice = "write numbers without commas, and put the same mark between them all"
        raise bad_token(doubtful[0], f"may be one amount or two: {advice}, as in 1500,2.5,900")
    return [amount(number, noun) for number in numbers]


def amount(word: str, noun: str) -> Decimal:
    if not re.fullmatch(r"[0-9]+(\.[0-9]*)?|\.[0-9]+", word := word.strip()):
        raise bad_token(word, f"is not a {noun}: expected a number from 0 up, such as 20 or 2.5")
    from decimal import Decimal

    return Decimal(word)
