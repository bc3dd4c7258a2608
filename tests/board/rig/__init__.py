"""An emulated ARM board, with a real kernel and systemd: see docs/emulated-board.md."""
