# `make help` lists the targets and the variables.

prefix = /usr/local
PREFIX ?= $(prefix)
bindir = $(PREFIX)/games
datadir = $(PREFIX)/share
mandir = $(datadir)/man
scoredir = /var/games
group = games
snake_name = snake
GAME = greed

CARGO ?= cargo
INSTALL ?= install
CARGO_TARGET_DIR ?= target

GAMES = --package greed --package snake4 --package snake-ioccc
SETGID_PROGRAMS = greed snake4
COMPANIONS = snake-termcaps snake-colours snake-play
PROGRAMS = $(SETGID_PROGRAMS) snake4scores snake $(COMPANIONS)
SCORE_FILES = greed/greed.hs snake4.score
SOURCES = Cargo.toml Cargo.lock common scores greed snake4 snake-ioccc
SCRIPTS = .ci/run tests/fetch-originals packaging/install-tools packaging/make-* \
	packaging/debian/*inst packaging/debian/*rm packaging/debian/*.sh

BUILD = $(CARGO_TARGET_DIR)/release
ICONS = $(datadir)/icons/hicolor/scalable/apps
VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
ARCHIVE = target/dist/unix-games-$(VERSION).tar.gz

.PHONY: all play termcaps install uninstall test check test-packages lint bench fuzz dist deb rpm clean help

all: ## Build the seven programs
	GAMES_SCORE_DIR='$(scoredir)' $(CARGO) build --release --locked $(GAMES)
	@cd '$(BUILD)' && touch $(PROGRAMS) && echo '$(scoredir)' > scoredir

play: ## Install what a build needs, build, and play GAME
	@case ' $(PROGRAMS) ' in *' $(GAME) '*) ;; *) echo 'GAME must be one of: $(PROGRAMS)' >&2; exit 2;; esac
	@packaging/install-tools build
	@$(MAKE) --no-print-directory all
	@'$(BUILD)/$(GAME)'

termcaps: ## Check that this terminal suits the IOCCC snake
	@$(MAKE) --no-print-directory play GAME=snake-termcaps

# Judged without Cargo, which root may not have, and which would leave root's files in the tree.
stale = $(shell for program in $(PROGRAMS); do \
	[ -x '$(BUILD)'/$$program ] && [ -z "$$(find $(SOURCES) -type f -newer '$(BUILD)'/$$program)" ] || echo yes; done)
# A program newer than the note was built by plain Cargo, for the default folder.
built_scoredir = $(shell cd '$(BUILD)' 2>/dev/null && [ -e scoredir ] && [ -z "$$(find greed -newer scoredir)" ] \
	&& cat scoredir || echo /var/games)

install: $(if $(stale)$(filter-out $(scoredir),$(built_scoredir)),all) ## Install programs, manuals, desktop entries and empty score files
	$(INSTALL) -d '$(DESTDIR)$(bindir)' '$(DESTDIR)$(mandir)/man6' '$(DESTDIR)$(datadir)/applications' '$(DESTDIR)$(ICONS)'
	$(INSTALL) -m 755 $(foreach program,$(filter-out snake,$(PROGRAMS)),'$(BUILD)/$(program)') '$(DESTDIR)$(bindir)'
	$(INSTALL) -m 755 '$(BUILD)/snake' '$(DESTDIR)$(bindir)/$(snake_name)'
	set -e; for game in greed snake4 snake; do \
		name=$$game; [ $$game != snake ] || name='$(snake_name)'; \
		page='$(DESTDIR)$(mandir)'/man6/$$name.6; entry='$(DESTDIR)$(datadir)'/applications/$$name.desktop; \
		rm -f "$$page" "$$entry"; \
		sed 's|/var/games|$(scoredir)|' man/$$game.6 > "$$page"; \
		sed "s|^Exec=.*|Exec=$(bindir)/$$name|; s|^Icon=.*|Icon=$$name|" packaging/desktop/$$game.desktop > "$$entry"; \
		chmod 644 "$$page" "$$entry"; \
		$(INSTALL) -m 644 packaging/desktop/$$game.svg '$(DESTDIR)$(ICONS)'/$$name.svg; \
	done
	ln -sf snake4.6 '$(DESTDIR)$(mandir)/man6/snake4scores.6'
	for program in $(COMPANIONS); do ln -sf '$(snake_name).6' '$(DESTDIR)$(mandir)'/man6/$$program.6; done
	@set -e; if [ "$$(id -u)" = 0 ] && getent group '$(group)' > /dev/null; then \
		for program in $(SETGID_PROGRAMS); do \
			chown 'root:$(group)' '$(DESTDIR)$(bindir)'/$$program; chmod 2755 '$(DESTDIR)$(bindir)'/$$program; \
		done; \
		(umask 022; mkdir -p '$(DESTDIR)$(scoredir)/greed'); \
		for file in $(SCORE_FILES); do \
			file='$(DESTDIR)$(scoredir)'/$$file; \
			[ -e "$$file" ] || [ -L "$$file" ] || $(INSTALL) -o root -g '$(group)' -m 664 /dev/null "$$file"; \
		done; \
		echo 'Installed set-gid $(group), with site-wide scores in $(scoredir).'; \
	else \
		echo 'Installed without set-gid, which needs root and a $(group) group: scores will be personal.'; \
	fi

uninstall: ## Remove what was installed, except for the scores
	for name in $(patsubst snake,$(snake_name),$(PROGRAMS)); do \
		rm -f '$(DESTDIR)$(bindir)'/$$name '$(DESTDIR)$(mandir)'/man6/$$name.6 \
			'$(DESTDIR)$(datadir)'/applications/$$name.desktop '$(DESTDIR)$(ICONS)'/$$name.svg; \
	done

# Most end-to-end tests wait for a game's clock, so more of them run at once than there are cores.
test: ## Install what the tests need, and run them
	@packaging/install-tools build test
	@tests/fetch-originals
	RUST_TEST_THREADS=$${RUST_TEST_THREADS:-4} $(CARGO) test --workspace --locked

check: test

test-packages: ## Build the archive and every package, and test them (minutes; needs root)
	@packaging/install-tools build test deb rpm package-test
	@tests/fetch-originals
	$(CARGO) test --locked --package harness --test suite -- --ignored --test-threads 1

lint: ## Check the formatting, and run clippy, shellcheck, mandoc and desktop-file-validate
	@packaging/install-tools build lint
	$(CARGO) fmt --all --check
	rustfmt --edition 2024 --check tests/fuzz/targets/*.rs
	$(CARGO) clippy --workspace --all-targets --locked -- -D warnings
	$(CARGO) clippy --package snake4 --no-default-features --all-targets --locked -- -D warnings
	shellcheck $(SCRIPTS)
	mandoc -T lint man/*.6
	desktop-file-validate packaging/desktop/*.desktop

bench: ## Measure the games beside Debian's (needs root)
	@packaging/install-tools build test bench
	@tests/fetch-originals
	$(CARGO) bench --locked --package harness --bench cost

FUZZ_SECONDS = 180
fuzz: ## Fuzz each parser for FUZZ_SECONDS (needs cargo-fuzz)
	set -e; for target in $$($(CARGO) fuzz list --fuzz-dir tests/fuzz); do \
		$(CARGO) fuzz run --fuzz-dir tests/fuzz --sanitizer none $$target -- \
			-max_total_time=$(FUZZ_SECONDS) -dict=tests/fuzz/words.txt; \
	done

dist: ## Make a source archive that builds with no network, in target/dist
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
	@printf '\n'; printf '  %-36s %s\n' \
		'GAME=$(GAME)' 'what to play: greed, snake4 or snake' \
		'DESTDIR=$(DESTDIR)' 'a staging folder, put before each of these' \
		'PREFIX=$(PREFIX)' 'where to install' \
		'bindir=$(bindir)' 'programs' \
		'mandir=$(mandir)' 'manuals' \
		'datadir=$(datadir)' 'desktop entries and icons' \
		'scoredir=$(scoredir)' 'site-wide scores; built into the programs' \
		'group=$(group)' 'the group that may write them' \
		'snake_name=$(snake_name)' 'the name under which the IOCCC snake is installed'
