# shellcheck shell=sh disable=SC2154
# Creates the table in $scores, or mends its owner and mode. A link and mode 660 are the site's choice.
if [ "$1" = configure ] && [ ! -L "$scores" ]; then
    if [ ! -e "$scores" ]; then
        install -o root -g games -m 664 /dev/null "$scores"
    elif [ -f "$scores" ] && ! dpkg-statoverride --list "${scores#"$DPKG_ROOT"}" >/dev/null; then
        chown root:games "$scores"
        [ "$(stat -c %a "$scores")" = 660 ] || chmod 664 "$scores"
    fi
fi
