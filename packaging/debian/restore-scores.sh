# shellcheck shell=sh
# Puts back the table that preinst saved from Debian's package, unless a different one has taken its place.
scores=$DPKG_ROOT/var/games/snake4.score
if [ -e "$scores.kept" ]; then
    if [ ! -e "$scores" ]; then
        mv "$scores.kept" "$scores"
    elif cmp -s "$scores" "$scores.kept"; then
        rm "$scores.kept"
    else
        echo "To add the scores from before the upgrade, run: snake4 -M $scores.kept" >&2
    fi
fi
