# For GNU make, which the BSDs call gmake. `make help` lists the targets and the variables.
# macOS has GNU make 3.81, so nothing newer is used. There is no `ifeq` either, so that a BSD make can read
# far enough to ask for gmake.

SYSTEM := $(shell uname -s)

# The folders follow GNU's conventions. PREFIX is another name for prefix, and may come from the environment.
# Only Linux has a folder for games, and two of the BSDs do not look for local manuals under share.
PREFIX ?= /usr/local
prefix = $(PREFIX)
exec_prefix = $(prefix)
bindir = $(exec_prefix)/$(if $(filter Linux,$(SYSTEM)),games,bin)
datarootdir = $(prefix)/share
datadir = $(datarootdir)
mandir = $(if $(and $(filter NetBSD OpenBSD,$(SYSTEM)),$(filter file,$(origin datarootdir))),$(prefix),$(datarootdir))/man
docdir = $(datarootdir)/doc/unix-games
scoredir = /var/games
scorefiles = yes
group = games
snake_name = snake
GAME = greed
INSTALL_TOOLS ?= yes

CARGO ?= cargo
INSTALL ?= install

PACKAGES = --package greed --package snake4 --package snake-ioccc --package gamescores
PROGRAMS = greed snake4 snake4scores snake snake-termcaps snake-colours snake-play \
	greed-replay snake4-replay snake-replay gamescores
SOURCES = Cargo.toml Cargo.lock $(wildcard .cargo/config*) common scores greed snake4 snake-ioccc
SCRIPTS = .ci/run tests/fetch-originals tests/ports tests/foreign tests/systems/* packaging/build packaging/install \
	packaging/install-tools packaging/with-ncurses packaging/linked-crates packaging/validate-appstream packaging/make-* \
	packaging/*.sh packaging/desktop/*.sh packaging/debian/*inst packaging/debian/*rm packaging/debian/*.sh \
	packaging/debian/tests/play

# $(call quote,TEXT) is TEXT as one word for the shell.
quote = '$(subst ','\'',$(1))'
# $(call assignments,NAMES) passes those variables to a command.
assignments = $(foreach name,$(1),$(name)=$(call quote,$($(name))))
INSTALL_SETTINGS = $(call assignments,DESTDIR bindir datadir mandir docdir scoredir scorefiles group snake_name \
	INSTALL PROGRAMS BUILD)

# Only Cargo knows where its configuration puts the programs, so `make all` leaves a link to their folder, and a record
# of the variables that chose it. The link is used if the variables are the same, or unset as they are under sudo.
LAST_BUILD = target/last-build
CARGO_CHOICES = $(call quote,$(CARGO_TARGET_DIR):$(CARGO_BUILD_TARGET_DIR):$(CARGO_BUILD_TARGET))
USUAL_BUILD = $(or $(CARGO_TARGET_DIR),$(CARGO_BUILD_TARGET_DIR),target)$(addprefix /,$(CARGO_BUILD_TARGET))/release
BUILD = $(or $(shell [ -d $(LAST_BUILD) ] && case $(CARGO_CHOICES) in \
	(:: | "$$(cat $(LAST_BUILD).choices)") echo $(LAST_BUILD);; esac),$(USUAL_BUILD))

VERSION = $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
ARCHIVE = target/dist/unix-games-$(VERSION).tar.gz

# A BSD make runs this before any target, and GNU make never does.
.BEGIN:
	@echo 'GNU make is needed; try gmake.' >&2; exit 2

.PHONY: all play start termcaps install uninstall test check test-unit test-release test-packages test-foreign test-systems \
	ports lint check-fuzz check-packaging notices bench fuzz dist deb rpm clean help

all: ## Build the programs
	@CARGO='$(CARGO)' packaging/install-tools rust
	@set -e; \
	folder=$$(CARGO='$(CARGO)' GAMES_SCORE_DIR=$(call quote,$(scoredir)) packaging/with-ncurses packaging/build $(PACKAGES)); \
	(cd "$$folder" && touch -c $(PROGRAMS) && printf '%s\n' $(call quote,$(scoredir)) > scoredir); \
	if [ -w . ]; then \
		mkdir -p target; rm -f $(LAST_BUILD); ln -s "$${folder#"$$(pwd -P)"/target/}" $(LAST_BUILD); \
		printf '%s\n' $(CARGO_CHOICES) > $(LAST_BUILD).choices; \
	fi; \
	printf '%s\n' "The programs are in $$folder"

play: ## Install what a build needs, build, and play GAME
	@case ' $(PROGRAMS) ' in *' $(GAME) '*) ;; *) echo 'GAME must be one of: $(PROGRAMS)' >&2; exit 2;; esac
	@packaging/install-tools build
	@$(MAKE) --no-print-directory all
	@$(MAKE) --no-print-directory start

# This is a target of its own because BUILD is not known until the build is over.
start:
	@$(call quote,$(BUILD)/$(GAME))
	@case $(GAME) in greed | snake4 | snake | snake-play | snake-colours) [ ! -t 1 ] || \
		printf 'For your games and the daily game, run %s\n' $(call quote,$(BUILD)/$(firstword $(subst -, ,$(GAME)))-replay);; esac

termcaps: ## Check that this terminal suits the IOCCC snake
	@$(MAKE) --no-print-directory play GAME=snake-termcaps

# `make install` decides without Cargo whether the programs must be built again. Root may have no Cargo, and
# running it would leave files owned by root in the tree. For that, `make all` updates the programs' times, and records
# the score folder in a file named scoredir. A program that is newer than that file was built by plain Cargo, and so
# for the default folder.
is_current = $(shell build=$(call quote,$(BUILD)); \
	for program in $(PROGRAMS); do \
		file=$$build/$$program; \
		[ -x "$$file" ] && [ -s "$$file" ] && [ -z "$$(find $(SOURCES) -type f -newer "$$file")" ] || exit; \
	done; \
	cd "$$build"; built_for=/var/games; \
	[ ! -e scoredir ] || [ -n "$$(find greed -newer scoredir)" ] || built_for=$$(cat scoredir); \
	[ "$$built_for" != $(call quote,$(scoredir)) ] || echo yes)

install: $(if $(is_current),,all) ## Install programs, manuals, desktop entries, guides, notices and empty score files
	$(INSTALL_SETTINGS) packaging/install

uninstall: ## Remove what was installed, except for the scores
	$(INSTALL_SETTINGS) packaging/install --uninstall

# Most end-to-end tests wait for a game's clock, so more of them run at once than there are cores.
test: ## Install what the tests need, and run all but the slow ones of test-release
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
	$(CARGO) test --locked --package harness --test suite -- --ignored --test-threads 1 install::packages::

check-packaging: ## Check the packages' lists and rules, and what the systems' scripts expect (Debian; needs root)
	@packaging/install-tools build test deb rpm
	@tests/fetch-originals
	$(CARGO) test --locked --workspace --test suite -- --ignored install::package_lists::
	tests/systems/this-system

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
	packaging/validate-appstream packaging/desktop/*.metainfo.xml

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
		$(call assignments,DESTDIR) 'a staging folder, put before each of the folders below' \
		$(call assignments,prefix) 'where to install; PREFIX does the same' \
		$(call assignments,exec_prefix) 'the default parent of bindir' \
		$(call assignments,bindir) 'programs; gamescores goes in the bin beside a games folder' \
		$(call assignments,datarootdir) 'the default parent of the next three' \
		$(call assignments,datadir) 'desktop entries with their script, icons and AppStream metadata' \
		$(call assignments,mandir) 'manuals' \
		$(call assignments,docdir) 'the guides, the licence and the notices' \
		$(call assignments,scoredir) 'site-wide scores; built into the programs' \
		'scorefiles=$(scorefiles)' 'no, to install without creating the score files' \
		'group=$(group)' 'the group that may write the score files' \
		'snake_name=$(snake_name)' 'the name under which the IOCCC snake is installed'
