#!/bin/sh
# Double-click to start the Boonbane daemon.
exec python3 "$(dirname "$0")/../run.py" serve "$@"
