# packaging/make-rpm passes the version from Cargo.toml.
%{!?clone_version:%global clone_version 1.0.0}
# The release profile strips the programs.
%global debug_package %{nil}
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

BuildRequires:  cargo
BuildRequires:  desktop-file-utils
BuildRequires:  gcc
BuildRequires:  make
BuildRequires:  pkgconfig(ncursesw)
BuildRequires:  rust >= 1.88

%description
Faithful clones of three Unix games.

%package -n greed
Version:        4.2+rust%{clone_version}
Summary:        Eat a field of digits until you run out of moves
Requires:       hicolor-icon-theme
Requires(post): coreutils
Requires(preun): coreutils

%description -n greed
A puzzle for the terminal: a Rust clone of greed 4.2 by Matthew Day and
Eric S. Raymond, with the same keys, screen and score file.

%package -n snake4
Version:        1.0.14+rust%{clone_version}
Summary:        Fruit-eating snake game for X11 and for terminals
# It is statically linked with the gethostname crate.
License:        MIT AND Apache-2.0
Requires:       hicolor-icon-theme
Requires(post): coreutils
Requires(preun): coreutils

%description -n snake4
A Rust clone of snake4 1.0.14 by Sverre H. Huseby, with the same rules,
options and site-wide score table. With no display it plays in a terminal.

%package -n snake-ioccc
Version:        %{clone_version}
Summary:        Terminal snake game with many ways to play
Requires:       hicolor-icon-theme

%description -n snake-ioccc
A Rust clone of Cody Boone Ferguson's entry to the 2020 International
Obfuscated C Code Contest, with a terminal check, a color chooser and a menu
of modes, some of which flash.

%prep
%setup -q -n unix-games-%{clone_version}

%build
%make_build scoredir=%{scoredir}

%install
# bsd-games owns the name snake.
%make_install PREFIX=%{_prefix} bindir=%{_bindir} mandir=%{_mandir} scoredir=%{scoredir} snake_name=snake-ioccc
mkdir -p %{buildroot}%{scoredir}/greed
touch %{buildroot}%{greed_scores} %{buildroot}%{snake4_scores}

%check
desktop-file-validate %{buildroot}%{_datadir}/applications/*.desktop

# The score files are ghosts, which an upgrade leaves alone. Erasing deletes them, so a copy is kept.
%post -n greed
[ -e %{greed_scores} ] || install -g games -m 664 /dev/null %{greed_scores} || :

%preun -n greed
if [ "$1" = 0 ] && [ -s %{greed_scores} ]; then cp -p --backup=numbered %{greed_scores} %{greed_scores}.rpmsave || :; fi

%post -n snake4
[ -e %{snake4_scores} ] || install -D -g games -m 664 /dev/null %{snake4_scores} || :

%preun -n snake4
if [ "$1" = 0 ] && [ -s %{snake4_scores} ]; then cp -p --backup=numbered %{snake4_scores} %{snake4_scores}.rpmsave || :; fi

%files -n greed
%license LICENSE
%doc docs/differences.md docs/score-files.md
%attr(2755,root,games) %{_bindir}/greed
%{_mandir}/man6/greed.6*
%{_datadir}/applications/greed.desktop
%{icondir}/greed.svg
%dir %{scoredir}/greed
%ghost %attr(0664,root,games) %{greed_scores}

%files -n snake4
%license LICENSE
%doc docs/differences.md docs/score-files.md
%attr(2755,root,games) %{_bindir}/snake4
%{_bindir}/snake4scores
%{_mandir}/man6/snake4*.6*
%{_datadir}/applications/snake4.desktop
%{icondir}/snake4.svg
%ghost %attr(0664,root,games) %{snake4_scores}

%files -n snake-ioccc
%license LICENSE
%doc docs/differences.md
%{_bindir}/snake-*
%{_mandir}/man6/snake-*.6*
%{_datadir}/applications/snake-ioccc.desktop
%{icondir}/snake-ioccc.svg
