# packaging/make-rpm passes the version from Cargo.toml.
%{!?clone_version:%global clone_version 1.2.0}
%bcond_without check
%global scoredir %{_localstatedir}/games
%global icondir %{_datadir}/icons/hicolor/scalable/apps
%global greed_scores %{scoredir}/greed/greed.hs
%global snake4_scores %{scoredir}/snake4.score

Name:           unix-games
Version:        %{clone_version}
Release:        1%{?dist}
Summary:        Rust clones of greed, snake4 and the IOCCC 2020 snake
License:        MIT
Source0:        unix-games-%{clone_version}.tar.gz

BuildRequires:  /usr/bin/appstreamcli
BuildRequires:  cargo
BuildRequires:  desktop-file-utils
BuildRequires:  gcc
BuildRequires:  make
BuildRequires:  pkgconfig(ncursesw)
BuildRequires:  rust >= 1.88

%description
Faithful clones of three Unix games.

%package -n greed
Epoch:          1
Version:        4.2+rust%{clone_version}
Summary:        Eat a field of digits until you run out of moves
Requires:       hicolor-icon-theme
Requires(post): coreutils
Requires(preun): coreutils
# Crates of greed, from `make notices`.
License:        MIT AND X11
Provides:       bundled(crate(anstyle)) = 1.0.15
Provides:       bundled(crate(bitflags)) = 2.13.2
Provides:       bundled(crate(cfg-if)) = 1.0.5
Provides:       bundled(crate(clap)) = 4.6.10
Provides:       bundled(crate(clap_builder)) = 4.6.10
Provides:       bundled(crate(clap_lex)) = 1.1.2
Provides:       bundled(crate(crc32fast)) = 1.5.6
Provides:       bundled(crate(deranged)) = 0.5.9
Provides:       bundled(crate(errno)) = 0.3.15
Provides:       bundled(crate(fs2)) = 0.4.3
Provides:       bundled(crate(getrandom)) = 0.4.4
Provides:       bundled(crate(itoa)) = 1.0.19
Provides:       bundled(crate(libc)) = 0.2.192
Provides:       bundled(crate(libm)) = 0.2.16
Provides:       bundled(crate(log)) = 0.4.35
Provides:       bundled(crate(memchr)) = 2.8.4
Provides:       bundled(crate(ncurses)) = 5.101.0
Provides:       bundled(crate(nix)) = 0.32.0
Provides:       bundled(crate(num-conv)) = 0.2.2
Provides:       bundled(crate(pancurses)) = 0.17.0
Provides:       bundled(crate(powerfmt)) = 0.2.1
Provides:       bundled(crate(rand)) = 0.10.5
Provides:       bundled(crate(rand_core)) = 0.10.1
Provides:       bundled(crate(serde)) = 1.0.230
Provides:       bundled(crate(serde_core)) = 1.0.230
Provides:       bundled(crate(serde_json)) = 1.0.157
Provides:       bundled(crate(signal-hook)) = 0.4.6
Provides:       bundled(crate(signal-hook-registry)) = 1.4.9
Provides:       bundled(crate(strsim)) = 0.11.1
Provides:       bundled(crate(strum)) = 0.27.2
Provides:       bundled(crate(thiserror)) = 2.0.27
Provides:       bundled(crate(time)) = 0.3.55
Provides:       bundled(crate(time-core)) = 0.1.9
Provides:       bundled(crate(unicode-width)) = 0.2.3
Provides:       bundled(crate(zmij)) = 1.0.23

%description -n greed
A puzzle for the terminal: a Rust clone of greed 4.2 by Matthew Day and
Eric S. Raymond, with the same keys, screen and score file.

%package -n snake4
Epoch:          1
Version:        1.0.14+rust%{clone_version}
Summary:        Fruit-eating snake game for X11 and for terminals
Requires:       hicolor-icon-theme
Requires(post): coreutils
Requires(preun): coreutils
# Crates of snake4, from `make notices`.
License:        Apache-2.0 AND MIT AND X11
Provides:       bundled(crate(anstyle)) = 1.0.15
Provides:       bundled(crate(az)) = 1.2.1
Provides:       bundled(crate(bitflags)) = 2.13.2
Provides:       bundled(crate(byteorder)) = 1.5.1
Provides:       bundled(crate(cfg-if)) = 1.0.5
Provides:       bundled(crate(clap)) = 4.6.10
Provides:       bundled(crate(clap_builder)) = 4.6.10
Provides:       bundled(crate(clap_lex)) = 1.1.2
Provides:       bundled(crate(crc32fast)) = 1.5.6
Provides:       bundled(crate(deranged)) = 0.5.9
Provides:       bundled(crate(embedded-graphics)) = 0.8.2
Provides:       bundled(crate(embedded-graphics-core)) = 0.4.1
Provides:       bundled(crate(errno)) = 0.3.15
Provides:       bundled(crate(float-cmp)) = 0.9.0
Provides:       bundled(crate(fs2)) = 0.4.3
Provides:       bundled(crate(gethostname)) = 1.1.0
Provides:       bundled(crate(getopts)) = 0.2.24
Provides:       bundled(crate(getrandom)) = 0.4.4
Provides:       bundled(crate(itoa)) = 1.0.19
Provides:       bundled(crate(libc)) = 0.2.192
Provides:       bundled(crate(linux-raw-sys)) = 0.12.1
Provides:       bundled(crate(log)) = 0.4.35
Provides:       bundled(crate(memchr)) = 2.8.4
Provides:       bundled(crate(micromath)) = 2.2.0
Provides:       bundled(crate(ncurses)) = 5.101.0
Provides:       bundled(crate(nix)) = 0.32.0
Provides:       bundled(crate(num-conv)) = 0.2.2
Provides:       bundled(crate(num-traits)) = 0.2.19
Provides:       bundled(crate(pancurses)) = 0.17.0
Provides:       bundled(crate(powerfmt)) = 0.2.1
Provides:       bundled(crate(rand)) = 0.10.5
Provides:       bundled(crate(rand_core)) = 0.10.1
Provides:       bundled(crate(rustix)) = 1.1.7
Provides:       bundled(crate(serde)) = 1.0.230
Provides:       bundled(crate(serde_core)) = 1.0.230
Provides:       bundled(crate(serde_json)) = 1.0.157
Provides:       bundled(crate(signal-hook)) = 0.4.6
Provides:       bundled(crate(signal-hook-registry)) = 1.4.9
Provides:       bundled(crate(strsim)) = 0.11.1
Provides:       bundled(crate(strum)) = 0.27.2
Provides:       bundled(crate(thiserror)) = 2.0.27
Provides:       bundled(crate(time)) = 0.3.55
Provides:       bundled(crate(time-core)) = 0.1.9
Provides:       bundled(crate(unicode-width)) = 0.2.3
Provides:       bundled(crate(x11rb)) = 0.14.0
Provides:       bundled(crate(x11rb-protocol)) = 0.14.0
Provides:       bundled(crate(xkeysym)) = 0.2.1
Provides:       bundled(crate(zmij)) = 1.0.23

%description -n snake4
A Rust clone of snake4 1.0.14 by Sverre H. Huseby, with the same rules,
options and site-wide score table. With no display it plays in a terminal.

%package -n snake-ioccc
Version:        %{clone_version}
Summary:        Terminal snake game with many ways to play
Requires:       hicolor-icon-theme
# Crates of snake-ioccc, from `make notices`.
License:        MIT AND X11
Provides:       bundled(crate(anstyle)) = 1.0.15
Provides:       bundled(crate(bitflags)) = 2.13.2
Provides:       bundled(crate(cfg-if)) = 1.0.5
Provides:       bundled(crate(clap)) = 4.6.10
Provides:       bundled(crate(clap_builder)) = 4.6.10
Provides:       bundled(crate(clap_lex)) = 1.1.2
Provides:       bundled(crate(deranged)) = 0.5.9
Provides:       bundled(crate(errno)) = 0.3.15
Provides:       bundled(crate(getrandom)) = 0.4.4
Provides:       bundled(crate(itoa)) = 1.0.19
Provides:       bundled(crate(libc)) = 0.2.192
Provides:       bundled(crate(log)) = 0.4.35
Provides:       bundled(crate(memchr)) = 2.8.4
Provides:       bundled(crate(ncurses)) = 5.101.0
Provides:       bundled(crate(nix)) = 0.32.0
Provides:       bundled(crate(num-conv)) = 0.2.2
Provides:       bundled(crate(pancurses)) = 0.17.0
Provides:       bundled(crate(powerfmt)) = 0.2.1
Provides:       bundled(crate(rand)) = 0.10.5
Provides:       bundled(crate(rand_core)) = 0.10.1
Provides:       bundled(crate(serde)) = 1.0.230
Provides:       bundled(crate(serde_core)) = 1.0.230
Provides:       bundled(crate(serde_json)) = 1.0.157
Provides:       bundled(crate(signal-hook)) = 0.4.6
Provides:       bundled(crate(signal-hook-registry)) = 1.4.9
Provides:       bundled(crate(strsim)) = 0.11.1
Provides:       bundled(crate(strum)) = 0.27.2
Provides:       bundled(crate(time)) = 0.3.55
Provides:       bundled(crate(time-core)) = 0.1.9
Provides:       bundled(crate(unicode-width)) = 0.2.3
Provides:       bundled(crate(zmij)) = 1.0.23

%description -n snake-ioccc
A Rust clone of Cody Boone Ferguson's entry to the 2020 International
Obfuscated C Code Contest, with a terminal check, a color chooser and a menu
of modes, some of which flash.

%package -n gamescores
Version:        %{clone_version}
Summary:        Look after the site-wide score tables of greed and snake4
# Crates of gamescores, from `make notices`.
License:        MIT AND X11
Provides:       bundled(crate(anstyle)) = 1.0.15
Provides:       bundled(crate(bitflags)) = 2.13.2
Provides:       bundled(crate(cfg-if)) = 1.0.5
Provides:       bundled(crate(clap)) = 4.6.10
Provides:       bundled(crate(clap_builder)) = 4.6.10
Provides:       bundled(crate(clap_lex)) = 1.1.2
Provides:       bundled(crate(crc32fast)) = 1.5.6
Provides:       bundled(crate(deranged)) = 0.5.9
Provides:       bundled(crate(errno)) = 0.3.15
Provides:       bundled(crate(fs2)) = 0.4.3
Provides:       bundled(crate(getrandom)) = 0.4.4
Provides:       bundled(crate(itoa)) = 1.0.19
Provides:       bundled(crate(libc)) = 0.2.192
Provides:       bundled(crate(log)) = 0.4.35
Provides:       bundled(crate(memchr)) = 2.8.4
Provides:       bundled(crate(ncurses)) = 5.101.0
Provides:       bundled(crate(nix)) = 0.32.0
Provides:       bundled(crate(num-conv)) = 0.2.2
Provides:       bundled(crate(pancurses)) = 0.17.0
Provides:       bundled(crate(powerfmt)) = 0.2.1
Provides:       bundled(crate(rand)) = 0.10.5
Provides:       bundled(crate(rand_core)) = 0.10.1
Provides:       bundled(crate(serde_core)) = 1.0.230
Provides:       bundled(crate(serde_json)) = 1.0.157
Provides:       bundled(crate(signal-hook)) = 0.4.6
Provides:       bundled(crate(signal-hook-registry)) = 1.4.9
Provides:       bundled(crate(strsim)) = 0.11.1
Provides:       bundled(crate(thiserror)) = 2.0.27
Provides:       bundled(crate(time)) = 0.3.55
Provides:       bundled(crate(time-core)) = 0.1.9
Provides:       bundled(crate(zmij)) = 1.0.23

%description -n gamescores
Lists a table as text or JSON, checks that players' scores will reach it,
removes entries, merges other machines' tables and repairs a damaged one.

# Fedora makes the debug packages by itself. Other systems' rpm must be told to.
%if !0%{?_enable_debug_packages}
%debug_package
%endif

%prep
%setup -q -n unix-games-%{clone_version}

%build
# rpm moves the symbols to packages of their own.
export CARGO_PROFILE_RELEASE_STRIP=false CARGO_PROFILE_RELEASE_DEBUG=limited
%make_build scoredir=%{scoredir}

%install
# The name snake belongs to bsd-games.
%make_install prefix=%{_prefix} bindir=%{_bindir} mandir=%{_mandir} scoredir=%{scoredir} snake_name=snake-ioccc scorefiles=no
rm -r %{buildroot}%{_datadir}/doc/unix-games
mkdir -p %{buildroot}%{scoredir}/greed
touch %{buildroot}%{greed_scores} %{buildroot}%{snake4_scores}

%check
desktop-file-validate %{buildroot}%{_datadir}/applications/*.desktop
packaging/validate-appstream %{buildroot}
%if %{with check}
make test-unit
%endif

# The score files are marked as ghost files, so an upgrade leaves them alone. Erasing a package deletes them,
# so a copy is saved first.
%post -n greed
[ -e %{greed_scores} ] || install -g games -m 664 /dev/null %{greed_scores} || :

%preun -n greed
if [ "$1" = 0 ] && [ -s %{greed_scores} ]; then cp -p --backup=numbered %{greed_scores} %{greed_scores}.rpmsave || :; fi

%post -n snake4
[ -e %{snake4_scores} ] || install -D -g games -m 664 /dev/null %{snake4_scores} || :

%preun -n snake4
if [ "$1" = 0 ] && [ -s %{snake4_scores} ]; then cp -p --backup=numbered %{snake4_scores} %{snake4_scores}.rpmsave || :; fi

%files -n greed
%license LICENSE packaging/THIRD-PARTY-NOTICES
%doc CHANGELOG.md docs/differences.md docs/recordings.md docs/score-files.md
%attr(2755,root,games) %{_bindir}/greed
%{_bindir}/greed-replay
%{_mandir}/man6/greed*.6*
%{_datadir}/applications/greed.desktop
%{_datadir}/greed/
%{icondir}/greed.svg
%dir %{scoredir}/greed
%ghost %attr(0664,root,games) %{greed_scores}

%files -n snake4
%license LICENSE packaging/THIRD-PARTY-NOTICES
%doc CHANGELOG.md docs/differences.md docs/recordings.md docs/score-files.md
%attr(2755,root,games) %{_bindir}/snake4
%attr(2755,root,games) %{_bindir}/snake4scores
%{_bindir}/snake4-replay
%{_mandir}/man6/snake4*.6*
%{_datadir}/applications/snake4.desktop
%{_datadir}/metainfo/unix_games.clones.snake4.metainfo.xml
%{_datadir}/snake4/
%{icondir}/snake4.svg
%ghost %attr(0664,root,games) %{snake4_scores}

%files -n snake-ioccc
%license LICENSE packaging/THIRD-PARTY-NOTICES
%doc CHANGELOG.md docs/differences.md docs/recordings.md
%{_bindir}/snake-*
%{_mandir}/man6/snake-*.6*
%{_datadir}/applications/snake-ioccc.desktop
%{_datadir}/snake-ioccc/
%{icondir}/snake-ioccc.svg

%files -n gamescores
%license LICENSE packaging/THIRD-PARTY-NOTICES
%doc CHANGELOG.md docs/running-a-site.md docs/score-files.md docs/SECURITY.md
%{_bindir}/gamescores
%{_mandir}/man6/gamescores.6*
