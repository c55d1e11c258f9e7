#!/bin/sh
# Installs the game for this user, with an entry in the desktop's menu.
set -eu
cd "$(dirname "$0")"

data=${XDG_DATA_HOME:-$HOME/.local/share}
program=$HOME/.local/bin/mirror-maze
entry=$data/applications/mirror-maze.desktop
icon=$data/icons/hicolor/scalable/apps/mirror-maze.svg

install -D mirror-maze "$program"
install -D -m 644 mirror-maze.svg "$icon"
mkdir -p "$data/applications"
# The desktop's PATH may lack the program's folder.
{
    grep -v '^Exec=' mirror-maze.desktop
    printf 'Exec="%s"\n' "$program"
} >"$entry"
printf 'Installed. To remove the game, delete these:\n%s\n%s\n%s\n' "$program" "$entry" "$icon"
