# shellcheck shell=sh disable=SC2154
# Creates the table named by $scores, or mends its owner and mode. A symbolic link, a dpkg-statoverride and
# mode 660 are left alone, because the administrator chose them.
if [ "$1" = configure ] && [ ! -L "$scores" ]; then
    if [ ! -e "$scores" ]; then
        install -o root -g games -m 664 /dev/null "$scores"
    elif [ -f "$scores" ] && ! dpkg-statoverride --list "${scores#"$DPKG_ROOT"}" >/dev/null; then
        chown root:games "$scores"
        [ "$(stat -c %a "$scores")" = 660 ] || chmod 664 "$scores"
    fi
fi
