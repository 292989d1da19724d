# shellcheck shell=sh disable=SC2034
# The systems that are type-checked, and all those whose crates are vendored and given notices.
ported="aarch64-apple-darwin x86_64-unknown-freebsd x86_64-unknown-netbsd x86_64-unknown-openbsd x86_64-unknown-linux-musl"
systems="x86_64-unknown-linux-gnu i686-unknown-linux-gnu aarch64-unknown-linux-gnu s390x-unknown-linux-gnu $ported"

# crates TREE-OPTIONS...: the name and version of each crate from outside that is needed on any of them.
crates() {
    for system in $systems; do
        set -- "$@" --target "$system"
    done
    tree=$("${CARGO:-cargo}" tree --quiet --locked --prefix none "$@") || return
    printf '%s\n' "$tree" | grep -v '(/' | sed -n 's/^\([^ ]*\) v\([^ ]*\).*/\1 \2/p' | LC_ALL=C sort -u
}
