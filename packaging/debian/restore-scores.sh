# shellcheck shell=sh
# Puts back the table that preinst kept.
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
