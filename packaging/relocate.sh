# shellcheck shell=sh disable=SC2154
# Filters that make the manuals, the guides and the desktop entries name the files as they are installed.
# The originals are written for /usr and /var/games. packaging/install sets the variables.

# Prints its argument as the replacement in a sed command whose delimiter is |.
replacement() {
    printf '%s\n' "$1" | sed 's/[\\&|]/\\&/g'
}

# Whether a text has a character that is special to the shell, or reserved in a desktop entry's Exec line.
needs_quotes() {
    printf '%s\n' "$1" | grep -q '[][[:space:]"'\''\\<>~|&;$*?#()`]'
}

shell_word() {
    if needs_quotes "$1"; then
        printf '%s\n' "$1" | sed "s/'/'\\\\''/g; s/.*/'&'/"
    else
        printf '%s\n' "$1"
    fi
}

# Escapes a text for an Exec line, as the Desktop Entry Specification requires: first for double quotes,
# then as the value of a key, and then against field codes.
exec_escaped() {
    replacement "$(printf '%s\n' "$1" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')"
}

# Prints the sed replacement that makes an Exec argument of the folder $1 and the file that the pattern matched.
exec_argument() {
    quote=
    ! needs_quotes "$1" || quote='"'
    printf '%s\n' "$quote$(exec_escaped "$1")/\\1$quote"
}

relocate_manual() {
    sed -e "s|/var/games|$(replacement "$scoredir")|" \
        -e 's|^\(\.BR\{0,1\}\) snake\( (6).*\)\{0,1\}$|\1 '"$snake_name"'\2|' \
        -e 's|^\([A-Z]*=.*\) snake$|\1 '"$snake_name|" \
        -e "s|^snake, |$snake_name, |"
}

# The guides' recipes are shell commands.
relocate_guide() {
    folder=$(replacement "$(shell_word "$scoredir")")
    sed -e "s|/var/games/greed/|$folder/greed/|g" -e "s|/var/games/snake4|$folder/snake4|g"
}

relocate_entry() {
    sed -e "s|/usr/games/snake\$|/usr/games/$snake_name|" \
        -e "s|/usr/share/snake/|/usr/share/$snake_name/|" \
        -e "s|^Icon=snake\$|Icon=$snake_name|" \
        -e "s|/usr/games/\([^ ]*\)|$(exec_argument "$bindir")|" \
        -e "s|^Exec=sh /usr/share/\([^ ]*\)|Exec=sh $(exec_argument "$datadir")|"
}
