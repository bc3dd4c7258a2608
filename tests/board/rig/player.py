"""A player at the board, whose every press and touch is also given to the twin."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .board import CONTACT_SECONDS
from .hardware import Screen
from .host import wait_for
from .machine import Machine
from .twin import Outcome, Saves, rehearse

# Long enough for every animation to end.
SETTLE = "wait 1500"
# A screen that appears by itself ignores input for less than this.
GUARD_SECONDS = 1


class Player(ABC):
    def __init__(self, board: Machine, screen: Screen) -> None:
        self.board = board
        self.screen = screen
        self.twin_flags: list[str] = []
        # The twin starts from these saves and runs this script.
        self._saves: Saves = {}
        self._script: list[str] = []

    @abstractmethod
    def journal(self) -> str: ...

    @abstractmethod
    def saves(self) -> Saves: ...

    def saved_position(self, game: str) -> Any:
        return rehearse(self.screen, self.saves(), [f"open {game}"]).state["position"]

    def saved_screen(self) -> tuple[str, str | None]:
        """The screen and the game that a start from the board's saves would show."""
        state = rehearse(self.screen, self.saves(), []).state
        return state["screen"], state["game"]

    def twin(self, *more: str) -> Outcome:
        return rehearse(self.screen, self._saves, [*self._script, *more], *self.twin_flags)

    def note(self, *lines: str) -> None:
        """Tells the twin of something that was done to the board."""
        self._script += lines

    def restart_twin(self, saves: Saves, *lines: str) -> None:
        self._saves, self._script = saves, list(lines)

    def expect(self, screen: str, game: str | None = None) -> Outcome:
        """Waits until the display is, pixel for pixel, the twin's."""
        expected = self.twin(SETTLE)
        assert (expected.state["screen"], expected.state["game"]) == (screen, game)
        with self._explaining():
            wait_for(f"the display to show {screen}", lambda: self.shows(expected))
        self._wait_for_dialog(screen)
        return expected

    def catch_up(self, screen: str, game: str | None = None) -> Outcome:
        """As `expect`, where only the board's saves know the game: a new one, or one that runs by the clock."""

        def look() -> Outcome | None:
            self.restart_twin(self.saves())
            saved = self.twin(SETTLE)
            is_there = (saved.state["screen"], saved.state["game"]) == (screen, game)
            return saved if is_there and self.shows(saved) else None

        with self._explaining():
            saved = wait_for(f"the display to show {screen} as it is saved", look)
        self._wait_for_dialog(screen)
        return saved

    def _wait_for_dialog(self, screen: str) -> None:
        if screen not in ("game", "launcher"):
            time.sleep(GUARD_SECONDS)
            self.note(SETTLE)

    def open_2048(self) -> Outcome:
        """From the launcher. A pause ends the offer of help in a first game, which the saves do not record."""
        for target in ["2048", "start", "resume"]:
            self.tap(target)
        return self.catch_up("game", "2048")

    def expect_saved(self, game: str) -> None:
        position = self.twin().state["position"]
        wait_for(f"{game} to be saved", lambda: self.saved_position(game) == position)

    def shows(self, outcome: Outcome) -> bool:
        return self.board.display(self.screen) == outcome.picture

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except AssertionError as failure:
            self.twin(SETTLE).picture.save_ppm(self.board.folder / "expected.ppm")
            self.board.display(self.screen).save_ppm(self.board.folder / "actual.ppm")
            failure.add_note(f"See expected.ppm and actual.ppm in {self.board.folder}\n{self.journal()}")
            raise

    def centre(self, target: str) -> tuple[int, int]:
        x, y, width, height = self.twin().state["targets"][target]
        return x + width // 2, y + height // 2

    def tap(self, target: str) -> None:
        x, y = self.centre(target)
        self.board.touch(self.screen, (x, y))
        self.note(f"tap {x} {y}")

    def swipe(self, across: int, down: int) -> None:
        """From the upper middle of the screen, clear of the pad; each argument is -1, 0 or 1."""
        x, y, step = self.screen.width // 2, self.screen.height * 2 // 5, self.screen.height // 40
        path = [(x + across * step * n, y + down * step * n) for n in range(9)]
        self.board.touch(self.screen, *path)
        self.note(f"swipe {x} {y} {path[-1][0]} {path[-1][1]} 80")

    def leave_for_launcher(self) -> None:
        """By keyboard, from a game or its pause menu, wherever the twin was."""
        self.board.press_keys("esc")
        time.sleep(CONTACT_SECONDS)
        self.board.press_keys("esc")
        self.restart_twin(self.saves(), "open launcher")
