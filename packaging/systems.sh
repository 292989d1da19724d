# shellcheck shell=sh disable=SC2034
# $ported lists the targets that `make ports` type-checks. $systems lists every supported target: the crates
# that any of them needs are vendored in the source archive and named in the notices.
ported="aarch64-apple-darwin x86_64-unknown-freebsd x86_64-unknown-netbsd x86_64-unknown-openbsd x86_64-unknown-linux-musl"
systems="x86_64-unknown-linux-gnu i686-unknown-linux-gnu aarch64-unknown-linux-gnu s390x-unknown-linux-gnu $ported"

# crates CARGO-TREE-OPTIONS...
# Prints the name and version of each third-party crate that any supported target needs.
crates() {
    for system in $systems; do
        set -- "$@" --target "$system"
    done
    tree=$("${CARGO:-cargo}" tree --quiet --locked --prefix none "$@") || return
    printf '%s\n' "$tree" | grep -v '(/' | sed -n 's/^\([^ ]*\) v\([^ ]*\).*/\1 \2/p' | LC_ALL=C sort -u
}
