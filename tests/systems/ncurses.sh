# shellcheck shell=sh
# Builds ncurses from Debian's source package, under target/systems.

# Unpacks the source into the folder $1/ncurses. Apt keeps its lists there too, so the machine's stay as they are.
fetch_ncurses() (
    rm -rf "$1"
    mkdir -p "$1/lists/partial"
    cd "$1" || exit
    # shellcheck disable=SC2016 # Apt fills these in.
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' 'Component: main' |
        sort -u >sources.list
    for command in update 'source --download-only ncurses'; do
        # shellcheck disable=SC2086
        apt-get -qq -o APT::Sandbox::User=root -o Dir::Etc::SourceList="$PWD/sources.list" \
            -o Dir::Etc::SourceParts=/dev/null -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD" $command
    done
    dpkg-source --no-check --extract ncurses_*.dsc ncurses >/dev/null
    rm -r lists
)

# build_ncurses PREFIX CONFIGURE-OPTIONS...
# Installs a wide ncurses library in PREFIX, unless an earlier run did so with the same options.
build_ncurses() (
    prefix=$1 source=$PWD/target/systems/source
    shift
    [ "$(cat "$prefix/options" 2>/dev/null)" != "$*" ] || return 0
    [ -e "$source/ncurses/configure" ] || fetch_ncurses "$source"

    echo "Building ncurses in $prefix"
    rm -rf "$prefix"
    mkdir -p "$prefix/build"
    cd "$prefix/build" || exit
    {
        "$source/ncurses/configure" --prefix="$prefix" --enable-widec --with-terminfo-dirs=/lib/terminfo \
            --enable-pc-files --with-pkg-config-libdir="$prefix/lib/pkgconfig" --disable-db-install \
            --without-ada --without-cxx --without-debug --without-gpm --without-manpages --without-progs \
            --without-tests CFLAGS=-O0 "$@" &&
            make -C include install && make -C ncurses install && make -C misc install
    } >log 2>&1 || fail "ncurses did not build; see $PWD/log"
    echo "$*" >"$prefix/options"
)
