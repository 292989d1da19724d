# shellcheck shell=sh
# Runs a command and then waits for a key. The desktop entries use it, because a terminal window
# closes as soon as its command ends, and would take the score with it.

# Ctrl-C and Ctrl-\ are for the command. If they ended this shell, the window would close under it.
trap : INT QUIT
"$@"
status=$?
trap - INT QUIT

# There is nobody to wait for if the terminal has gone.
modes=$(stty -g 2> /dev/null) || exit "$status"
# Keys that are still being pressed as the game ends are discarded, until half a second of quiet.
stty -icanon -echo min 0 time 5
cat > /dev/null
printf 'Press any key to close this window.'
stty min 1 time 0
dd count=1 > /dev/null 2>&1
stty "$modes"
echo
exit "$status"
