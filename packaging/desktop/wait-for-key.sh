# shellcheck shell=sh
# Runs a command in a terminal, and then waits for a key. The desktop entries use it, because a terminal
# window closes as soon as its command ends, and would take the score with it.

# Discards input until there has been none for half a second.
discard_input() {
    stty -icanon -echo min 0 time 5
    cat > /dev/null
    stty min 1 time 0
}

# Switches the marks round pasted text on (h) or off (l). Most terminals that have them lack terminfo's BE.
mark_pastes() {
    case $(tput cup 0 0 2> /dev/null) in
    "$(printf '\033[')"*) printf '\033[?2004%s' "$1" ;;
    esac
}

# open_terminal TERMINAL COMMAND...
# Replaces this shell with the terminal, if that is installed. TERMINAL may include options.
# A trailing -e, -x or -- is dropped, because the right one is added here.
open_terminal() {
    terminal=${1% -[ex-]} program=${1%% *}
    shift
    [ -n "$program" ] && command -v "$program" > /dev/null || return 0
    case ${program##*/} in
    xdg-terminal-exec | foot | footclient | kitty) ;;
    ptyxis | gnome-terminal) set -- -- "$@" ;;
    mate-terminal | xfce4-terminal | terminator) set -- -x "$@" ;;
    *) set -- -e "$@" ;;
    esac
    # shellcheck disable=SC2086
    exec $terminal "$@"
}

# Runs snake4-replay with no terminal. snake4's title screen then shows what it printed, unless that
# only sums up a game that the player has just seen.
run_in_window() {
    printed=$("$@" 2>&1)
    status=$?
    printf '%s\n' "$printed"
    case $status:$printed in
    # The daily's line to share.
    *"snake4 "????-??-??:*) ;;
    # These begin the notices that come before a game.
    0:*"Resuming "* | 0:*"Today's game ("*) exit 0 ;;
    # Nobody could answer that question.
    *"Take over "*) printed="A game of snake4 is still running. Quit it, and then try again." ;;
    esac
    SNAKE4_MESSAGE=$printed "${1%-replay}"
    exit "$status"
}

# A desktop gives no terminal to an entry that has a window of its own, and Xfce's Whisker Menu gives none to any action.
if [ ! -t 0 ]; then
    # foot works only on Wayland, so elsewhere it comes last.
    for choice in "${TERMINAL:-}" xdg-terminal-exec x-terminal-emulator ptyxis kgx gnome-terminal konsole xfce4-terminal \
        mate-terminal qterminal lxterminal "${WAYLAND_DISPLAY:+foot}" kitty alacritty xterm foot; do
        open_terminal "$choice" sh "$0" "$@"
    done
    [ "${1##*/}" != snake4-replay ] || run_in_window "$@"
    echo "${1##*/} needs a terminal, and none was found. Set TERMINAL to yours." >&2
    exit 1
fi

# The window's title would otherwise be "sh".
printf '\033]2;%s\007' "${1##*/}"

# Ctrl-C and Ctrl-\ are for the command. If they ended this shell, the window would close under it.
trap : INT QUIT
"$@"
status=$?
trap - INT QUIT

# There is nobody to wait for if the terminal has gone.
modes=$(stty -g 2> /dev/null) || exit "$status"
mark_pastes h
# The player may still be pressing keys as the game ends.
discard_input
printf 'Press any key to close this window.'
# Text that starts with the mark of a bracketed paste is not a key.
while dd count=1 2> /dev/null | grep -q '200~'; do
    discard_input
done
mark_pastes l
stty "$modes"
echo
exit "$status"
