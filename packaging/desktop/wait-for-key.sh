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

# A desktop gives no terminal to an entry that has a window of its own, and Xfce's Whisker Menu gives none to any action.
if [ ! -t 0 ]; then
    for terminal in xdg-terminal-exec 'x-terminal-emulator -e' 'gnome-terminal --' 'konsole -e' \
        'xfce4-terminal -x' 'xterm -e'; do
        # shellcheck disable=SC2086
        ! command -v "${terminal%% *}" > /dev/null || exec $terminal sh "$0" "$@"
    done
    exec "$@"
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
