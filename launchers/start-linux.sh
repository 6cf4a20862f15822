#!/bin/sh
# Double-click (or "Run as a Program") to start the Boonbane daemon.

# File managers start scripts without a terminal, and the pairing code needs one.
if [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
  for terminal in "x-terminal-emulator -e" "gnome-terminal --" "ptyxis --" "konsole -e" "xterm -e"; do
    command -v "${terminal% *}" >/dev/null && exec $terminal "$0" "$@"
  done
fi

python3 "$(dirname "$(readlink -f "$0")")/../run.py" serve "$@" && exit
printf 'Press Enter to close. '
read -r _
exit 1
