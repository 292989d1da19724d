# shellcheck shell=sh
# Makes a throw-away root folder, $root, and plays the set-gid games in it as an ordinary user.
# The root exists only in a private mount namespace, so the machine's own /var/games is never touched.

. tests/systems/play.sh

# Sourcing this file starts the script again, in a mount namespace of its own.
if [ -z "${IN_PRIVATE_MOUNTS:-}" ]; then
    [ "$(id -u)" = 0 ] || fail "this test needs root"
    IN_PRIVATE_MOUNTS=yes exec unshare --mount "tests/systems/${0##*/}"
fi

scratch=$PWD/target/systems/scratch
root=$scratch/root

# make_root BASE
# The root starts as an overlay of the folder BASE, which stays unchanged.
make_root() {
    umask 022
    mkdir -p "$scratch"
    mount -t tmpfs -o mode=755 scratch "$scratch"
    mkdir "$root" "$scratch/upper" "$scratch/work"
    mount -t overlay -o "lowerdir=$1,upperdir=$scratch/upper,workdir=$scratch/work" root "$root"
    mkdir -p "$root/dev" "$root/proc" "$root/etc" "$root/home/ada"
    mount --bind /dev "$root/dev"
    mount --bind /proc "$root/proc"
    chown 61001:61001 "$root/home/ada"
    echo "ada:x:61001:61001:Test Ada:/home/ada:/bin/sh" >>"$root/etc/passwd"
    grep -qs ^games: "$root/etc/group" || getent group games >>"$root/etc/group"
}

run() {
    in_clean_environment HOME=/home/ada PATH=/usr/local/games \
        "$(command -v chroot)" --userspec=61001:61001 --groups=61001 "$root" "$@"
}

# Runs a command as root, with the PATH that `su -` gives, which has no games folder.
run_as_root() {
    in_clean_environment PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin chroot "$root" "$@"
}

# Plays greed and snake4 without a seed, so that the scores must reach the site-wide tables.
play_for_the_site() {
    run_as_root gamescores check || fail "gamescores check found a problem"
    expect ada hjklyubn greed
    expect "Unfinished game" 5k snake4
    for game in greed snake4; do
        run_as_root gamescores list "$game" | grep -q ada || fail "$game's site-wide table lacks the score"
    done
    expect ada "" snake4scores
}

# After play_for_the_site, Debian's programs in /usr/games list the scores that ours have saved, and ours
# keep the one that Debian's greed adds.
share_with_debians_games() {
    expect ada "" /usr/games/snake4scores
    expect ada hjklyubnqy /usr/games/greed
    expect ada hjklyubn greed
    [ "$(run greed -s | grep -c ada)" = 3 ] || fail "greed's table should have three games by ada"
    [ "$(run greed -s)" = "$(run /usr/games/greed -s)" ] || fail "the two greeds list the table differently"

    # docs/running-a-site.md gives this way to tell the two greeds apart.
    run /usr/bin/env GREED_SCOREFILE=/ greed -s 2>&1 | grep -q GREED_SCOREFILE || fail "our greed ignores GREED_SCOREFILE"
    expect ada "" /usr/bin/env GREED_SCOREFILE=/ /usr/games/greed -s
}
