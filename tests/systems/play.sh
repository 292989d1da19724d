# shellcheck shell=sh
# Plays the games briefly, for the scripts that test other machines and systems. A script that sources this
# file defines `run PROGRAM ARGUMENTS...`, which starts one of our programs through `in_clean_environment`.

fail() {
    echo "$0: $1" >&2
    exit 1
}

# in_clean_environment VARIABLE=VALUE... COMMAND...
# The time limit is for the original greed, which spins for ever at the end of its input.
in_clean_environment() {
    # shellcheck disable=SC2086 # $seeds is a list of words.
    timeout --signal=KILL 120 env -i TERM=tmux SNAKE4_UI=terminal ${seeds:-} "$@"
}

# expect TEXT KEYS PROGRAM ARGUMENTS...
# Types KEYS into the program, which must then succeed and print TEXT.
expect() {
    text=$1 keys=$2
    shift 2
    output=$(printf '%b' "$keys" | run "$@") || fail "$* ended with exit status $?"
    case $output in
    *"$text"*) ;;
    *) fail "$* did not print \"$text\"" ;;
    esac
}

# Plays each game from a fixed seed, which must give the same result on every system.
play_seeded_games() {
    seeds="GREED_SEED=22 SNAKE4_SEED=1 SNAKE_SEED=1"
    expect "27  1.55% " yjlkn greed
    expect 27 "" greed-replay check
    expect "Unfinished game: 0 points, rank" 5k snake4
    expect "X:41/79 Y:11/23" '\033OC\033OC' snake
    seeds=
}
