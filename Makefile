# For GNU make, which the BSDs call gmake. `make help` lists the targets and the variables.
# macOS has GNU make 3.81, so nothing newer is used. There is no `ifeq` either, so that a BSD make can read
# far enough to ask for gmake.

SYSTEM := $(shell uname -s)

# Only Linux has a folder for games, and two of the BSDs do not look for local manuals under share.
prefix = /usr/local
PREFIX ?= $(prefix)
bindir = $(PREFIX)/$(if $(filter Linux,$(SYSTEM)),games,bin)
datadir = $(PREFIX)/share
mandir = $(if $(filter NetBSD OpenBSD,$(SYSTEM)),$(PREFIX),$(datadir))/man
docdir = $(datadir)/doc/unix-games
scoredir = /var/games
scorefiles = yes
group = games
snake_name = snake
GAME = greed
INSTALL_TOOLS ?= yes

CARGO ?= cargo
INSTALL ?= install
CARGO_TARGET_DIR ?= target

PACKAGES = --package greed --package snake4 --package snake-ioccc --package gamescores
SETGID_PROGRAMS = greed snake4 snake4scores
COMPANIONS = snake-termcaps snake-colours snake-play
TOOLS = greed-replay snake4-replay snake-replay gamescores
PROGRAMS = $(SETGID_PROGRAMS) snake $(COMPANIONS) $(TOOLS)
# Each has its own copy of the script that its desktop entry runs, so that it can be packaged by itself.
TERMINAL_GAMES = greed $(snake_name)
SCORE_FILES = greed/greed.hs snake4.score
GUIDES = running-a-site.md score-files.md SECURITY.md
SOURCES = Cargo.toml Cargo.lock common scores greed snake4 snake-ioccc
SCRIPTS = .ci/run tests/fetch-originals tests/ports tests/foreign tests/systems/* packaging/build \
	packaging/install-tools packaging/with-ncurses packaging/linked-crates packaging/make-* packaging/*.sh packaging/desktop/*.sh \
	packaging/debian/*inst packaging/debian/*rm packaging/debian/*.sh packaging/debian/tests/play

BUILD = $(CARGO_TARGET_DIR)/release
# No games folder is on root's PATH, so gamescores goes in the bin folder beside it.
ADMIN_BIN = $(patsubst %/games,%/bin,$(bindir:%/=%))
ICONS = $(datadir)/icons/hicolor/scalable/apps
VERSION = $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
ARCHIVE = target/dist/unix-games-$(VERSION).tar.gz
# Only the BSDs' make sets .MAKE.
NEED_GNU_MAKE = [ -z '$(.MAKE)' ] || { echo 'GNU make is needed; try gmake.' >&2; exit 2; }

.PHONY: all play termcaps install uninstall test check test-unit test-release test-packages test-foreign test-systems \
	ports lint check-fuzz notices bench fuzz dist deb rpm clean help

all: ## Build the programs
	@$(NEED_GNU_MAKE)
	@CARGO='$(CARGO)' packaging/install-tools rust
	CARGO='$(CARGO)' GAMES_SCORE_DIR='$(scoredir)' packaging/with-ncurses packaging/build $(PACKAGES)
	@cd '$(BUILD)' && touch $(PROGRAMS) && echo '$(scoredir)' > scoredir

play: ## Install what a build needs, build, and play GAME
	@$(NEED_GNU_MAKE)
	@case ' $(PROGRAMS) ' in *' $(GAME) '*) ;; *) echo 'GAME must be one of: $(PROGRAMS)' >&2; exit 2;; esac
	@packaging/install-tools build
	@$(MAKE) --no-print-directory all
	@'$(BUILD)/$(GAME)'

termcaps: ## Check that this terminal suits the IOCCC snake
	@$(MAKE) --no-print-directory play GAME=snake-termcaps

# `make install` decides without Cargo whether the programs must be built again. Root may have no Cargo, and
# running it would leave files owned by root in the tree.
stale = $(shell for program in $(PROGRAMS); do \
	[ -x '$(BUILD)'/$$program ] && [ -z "$$(find $(SOURCES) -type f -newer '$(BUILD)'/$$program)" ] || echo yes; done)
# `make all` records the score folder in a file named scoredir. A program that is newer than that file was
# built by plain Cargo, and so for the default folder.
built_scoredir = $(shell cd '$(BUILD)' 2>/dev/null && [ -e scoredir ] && [ -z "$$(find greed -newer scoredir)" ] \
	&& cat scoredir || echo /var/games)

# These edits make the manuals and the guides name the score folder and the IOCCC snake as they are installed.
MANUAL_EDITS = -e 's|/var/games|$(scoredir)|' -e 's|^\(\.BR\{0,1\}\) snake\( (6).*\)\{0,1\}$$|\1 $(snake_name)\2|' \
	-e 's|^\([A-Z]*=.*\) snake$$|\1 $(snake_name)|' -e 's|^snake, |$(snake_name), |'
GUIDE_EDITS = -e 's|/var/games/greed/|$(scoredir)/greed/|g' -e 's|/var/games/snake4|$(scoredir)/snake4|g'
# These make the desktop entries, which are written for /usr, name the files as they are installed.
ENTRY_EDITS = -e 's|/usr/games/snake$$|/usr/games/$(snake_name)|' -e 's|/usr/share/snake/|/usr/share/$(snake_name)/|' \
	-e 's|^Icon=snake$$|Icon=$(snake_name)|' -e 's|/usr/games/|$(bindir)/|g' -e 's|sh /usr/share/|sh $(datadir)/|'

install: $(if $(stale)$(filter-out $(scoredir),$(built_scoredir)),all) ## Install programs, manuals, desktop entries, guides, notices and empty score files
	@case '$(scorefiles)' in yes | no) ;; *) echo 'scorefiles must be yes or no' >&2; exit 2;; esac
	umask 022; mkdir -p '$(DESTDIR)$(bindir)' '$(DESTDIR)$(ADMIN_BIN)' '$(DESTDIR)$(mandir)/man6' '$(DESTDIR)$(docdir)' \
		'$(DESTDIR)$(datadir)/applications' '$(DESTDIR)$(datadir)/metainfo' '$(DESTDIR)$(ICONS)'
	$(INSTALL) -m 755 $(foreach program,$(filter-out snake gamescores,$(PROGRAMS)),'$(BUILD)/$(program)') '$(DESTDIR)$(bindir)'
	$(INSTALL) -m 755 '$(BUILD)/snake' '$(DESTDIR)$(bindir)/$(snake_name)'
	$(INSTALL) -m 755 '$(BUILD)/gamescores' '$(DESTDIR)$(ADMIN_BIN)'
	$(INSTALL) -m 644 packaging/desktop/snake4.metainfo.xml '$(DESTDIR)$(datadir)/metainfo'
	$(INSTALL) -m 644 LICENSE packaging/THIRD-PARTY-NOTICES '$(DESTDIR)$(docdir)'
	set -e; for guide in $(GUIDES); do \
		page='$(DESTDIR)$(docdir)'/$$guide; \
		rm -f "$$page"; sed $(GUIDE_EDITS) docs/$$guide > "$$page"; chmod 644 "$$page"; \
	done
	set -e; for program in greed snake4 snake $(TOOLS); do \
		name=$$program; [ $$program != snake ] || name='$(snake_name)'; \
		page='$(DESTDIR)$(mandir)'/man6/$$name.6; entry='$(DESTDIR)$(datadir)'/applications/$$name.desktop; \
		rm -f "$$page" "$$entry"; \
		sed $(MANUAL_EDITS) man/$$program.6 > "$$page"; chmod 644 "$$page"; \
		[ -e packaging/desktop/$$program.desktop ] || continue; \
		sed $(ENTRY_EDITS) packaging/desktop/$$program.desktop > "$$entry"; chmod 644 "$$entry"; \
		$(INSTALL) -m 644 packaging/desktop/$$program.svg '$(DESTDIR)$(ICONS)'/$$name.svg; \
	done
	set -e; for name in $(TERMINAL_GAMES); do \
		(umask 022; mkdir -p '$(DESTDIR)$(datadir)'/$$name); \
		$(INSTALL) -m 644 packaging/desktop/wait-for-key.sh '$(DESTDIR)$(datadir)'/$$name; \
	done
	ln -sf snake4.6 '$(DESTDIR)$(mandir)/man6/snake4scores.6'
	for program in $(COMPANIONS); do ln -sf '$(snake_name).6' '$(DESTDIR)$(mandir)'/man6/$$program.6; done
	@IFS=:; for folder in $$PATH; do \
		if [ "$$folder" = '$(bindir)' ] || [ "$$folder" -ef '$(bindir)' ]; then exit 0; fi; \
	done; \
	echo '$(bindir) is not on PATH here. Players need it on theirs to start the games by name.'
	@set -e; if [ "$$(id -u)" != 0 ] || ! find /dev/null -group '$(group)' > /dev/null 2>&1; then \
		echo 'Installed without set-gid, which needs root and a $(group) group: scores will be personal.'; exit; \
	fi; \
	for program in $(SETGID_PROGRAMS); do \
		chown 'root:$(group)' '$(DESTDIR)$(bindir)'/$$program; chmod 2755 '$(DESTDIR)$(bindir)'/$$program; \
	done; \
	if [ '$(scorefiles)' = no ]; then \
		echo 'Installed set-gid $(group), without score files: scores will be personal until they are made.'; exit; \
	fi; \
	(umask 022; mkdir -p '$(DESTDIR)$(scoredir)/greed'); \
	for file in $(SCORE_FILES); do \
		file='$(DESTDIR)$(scoredir)'/$$file; \
		[ -e "$$file" ] || [ -L "$$file" ] || $(INSTALL) -o root -g '$(group)' -m 664 /dev/null "$$file"; \
	done; \
	echo 'Installed set-gid $(group), with site-wide scores in $(scoredir).'

uninstall: ## Remove what was installed, except for the scores
	for name in $(patsubst snake,$(snake_name),$(PROGRAMS)); do \
		rm -f '$(DESTDIR)$(bindir)'/$$name '$(DESTDIR)$(mandir)'/man6/$$name.6 \
			'$(DESTDIR)$(datadir)'/applications/$$name.desktop '$(DESTDIR)$(ICONS)'/$$name.svg; \
	done
	rm -f '$(DESTDIR)$(ADMIN_BIN)/gamescores' '$(DESTDIR)$(datadir)/metainfo/snake4.metainfo.xml'
	for file in LICENSE THIRD-PARTY-NOTICES $(GUIDES); do rm -f '$(DESTDIR)$(docdir)'/$$file; done
	for name in $(TERMINAL_GAMES); do rm -f '$(DESTDIR)$(datadir)'/$$name/wait-for-key.sh; done
	rmdir '$(DESTDIR)$(docdir)' $(foreach name,$(TERMINAL_GAMES),'$(DESTDIR)$(datadir)/$(name)') 2> /dev/null || :

# Most end-to-end tests wait for a game's clock, so more of them run at once than there are cores.
test: ## Install what the tests need, and run them
	@packaging/install-tools build test
	@tests/fetch-originals
	RUST_TEST_THREADS=$${RUST_TEST_THREADS:-4} $(CARGO) test --workspace --locked

check: test

test-unit: ## Run only the tests that need no tool, terminal or root, on any system
	packaging/with-ncurses $(CARGO) test --workspace --exclude harness --exclude preload --locked

test-release: ## Check the notices, then run the next four targets (Debian 12; slow; needs root)
	@packaging/install-tools rust notices
	packaging/make-notices --check
	set -e; for target in ports test-foreign test-systems test-packages; do $(MAKE) --no-print-directory $$target; done

ports: ## Type-check for macOS, FreeBSD, NetBSD, OpenBSD and musl
	@packaging/install-tools build ports
	tests/ports

test-foreign: ## Run the unit tests and the games for i386 and, under QEMU, arm64 (Debian 12; needs root)
	@packaging/install-tools build foreign
	tests/foreign

test-systems: ## Run the games on musl, on Debian 13 and with another ncurses (Debian 12; minutes; needs root)
	@packaging/install-tools build systems
	tests/systems/other-ncurses
	tests/systems/musl
	tests/systems/debian-13

test-packages: ## Build the archive and every package, and test them (minutes; needs root)
	@packaging/install-tools build test deb rpm package-test
	@tests/fetch-originals
	$(CARGO) test --locked --package harness --test suite -- --ignored --test-threads 1

lint: ## Check the formatting, the code, its rustdoc, the scripts, manuals and desktop files
	@packaging/install-tools build lint
	$(CARGO) fmt --all --check
	rustfmt --edition 2024 --check tests/fuzz/targets/*.rs
	packaging/with-ncurses $(CARGO) clippy --workspace --all-targets --locked -- -D warnings
	packaging/with-ncurses $(CARGO) clippy --package snake4 --no-default-features --all-targets --locked -- -D warnings
	RUSTDOCFLAGS='-D warnings' packaging/with-ncurses $(CARGO) doc --workspace --no-deps --locked
	shellcheck -x $(SCRIPTS)
	mandoc -T lint man/*.6
	desktop-file-validate packaging/desktop/*.desktop
	appstreamcli validate --no-net packaging/desktop/snake4.metainfo.xml

notices: ## Regenerate the licence notices and the packages' lists of crates from Cargo.lock
	@packaging/install-tools rust notices
	packaging/make-notices

bench: ## Measure the games beside Debian's, or only the parts named in BENCH (needs root)
	@packaging/install-tools build test bench
	@tests/fetch-originals
	$(CARGO) bench --locked --package harness --bench cost

# Nothing is linked, so libFuzzer is not compiled. The workspace's lock file pins the crates that both use.
check-fuzz: ## Type-check the fuzz targets
	@packaging/install-tools build lint
	cp Cargo.lock tests/fuzz/Cargo.lock
	CUSTOM_LIBFUZZER_PATH=/dev/null RUSTFLAGS='--cfg fuzzing' packaging/with-ncurses \
		$(CARGO) clippy --manifest-path tests/fuzz/Cargo.toml -- -D warnings

FUZZ_SECONDS = 180
fuzz: ## Fuzz each parser for FUZZ_SECONDS (needs cargo-fuzz)
	set -e; for target in $$($(CARGO) fuzz list --fuzz-dir tests/fuzz); do \
		$(CARGO) fuzz run --fuzz-dir tests/fuzz --sanitizer none $$target -- \
			-max_total_time=$(FUZZ_SECONDS) -dict=tests/fuzz/words.txt; \
	done

dist: ## Make a source archive that builds with no network, in target/dist
	@CARGO='$(CARGO)' packaging/install-tools rust
	CARGO='$(CARGO)' packaging/make-dist $(ARCHIVE)

deb: dist ## Make Debian packages, in target/dist
	@packaging/install-tools build deb
	packaging/make-deb $(ARCHIVE) $(VERSION)

rpm: dist ## Make RPM packages, in target/dist
	@packaging/install-tools build rpm
	packaging/make-rpm $(ARCHIVE) $(VERSION)

clean: ## Remove all that was built
	rm -rf target tests/fuzz/target

help: ## Show this list
	@sed -n 's/^\([a-z-]*\):.*## /\1|/p' Makefile | awk -F'|' '{ printf "  %-14s %s\n", $$1, $$2 }'
	@printf '\n'; printf '  %-40s %s\n' \
		'GAME=$(GAME)' 'what to play: greed, snake4 or snake' \
		'INSTALL_TOOLS=$(INSTALL_TOOLS)' 'no, to print missing packages instead of installing them' \
		'DESTDIR=$(DESTDIR)' 'a staging folder, put before each of the folders below' \
		'PREFIX=$(PREFIX)' 'where to install' \
		'bindir=$(bindir)' 'programs; gamescores goes in $(ADMIN_BIN)' \
		'mandir=$(mandir)' 'manuals' \
		'datadir=$(datadir)' 'desktop entries with their script, icons and AppStream metadata' \
		'docdir=$(docdir)' 'the guides, the licence and the notices' \
		'scoredir=$(scoredir)' 'site-wide scores; built into the programs' \
		'scorefiles=$(scorefiles)' 'no, to install without creating the score files' \
		'group=$(group)' 'the group that may write the score files' \
		'snake_name=$(snake_name)' 'the name under which the IOCCC snake is installed'
