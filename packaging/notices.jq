# Turns cargo-about's JSON into the notices that are installed, or into paragraphs for Debian's copyright.

def is_ours: .source == null;
def title: "\(.name) \(.version)";
def tidy: gsub("\r"; "") | gsub("[ \t]+\n"; "\n") | sub("^\\s*\n"; "") | sub("\\s+$"; "");

# Each licence text, with the third-party crates that it covers.
def texts:
  [.licenses[] | {id, text: (.text | tidy), crates: [.used_by[].crate | select(is_ours | not)]} | select(.crates != [])
    # A crate that ships no licence file gets the standard text, in which its authors are filled in.
    | ([.crates[].authors[]] | unique | join(", ")) as $authors | .text |= sub("<year> <copyright holders>"; $authors)]
  | sort_by(.id, .crates[0].name, .text);

# The same, but only for the crates in $linked, which has a name and a version on each line.
def texts_of($linked):
  texts[] | .crates |= map(select(title | IN($linked | split("\n")[]))) | select(.crates != []);

def notices($linked):
  texts_of($linked) | "\n\("=" * 72)\n\([.crates[] | title] | unique | join("\n"))\n(\(.id))\n\("-" * 72)\n\(.text)";

def debian_name: {"MIT": "Expat", "BSD-3-Clause": "BSD-3-clause"}[.] // .;

# The copyright holders that a licence names. Template lines, such as "Copyright <year>", are skipped.
def holders:
  [split("\n")[] | select(test("^\\s*Copyright (\\([cC]\\)|©|[0-9])") and (test("<year>|\\[yyyy\\]|\\{yyyy\\}") | not))
    | sub("^\\s*Copyright (\\([cC]\\) ?|© ?)?"; "")];

def copyright:
  texts as $texts
  | ([$texts[] | {crate: .crates[], id, text}] | group_by(.crate | title)[]
    | .[0].crate as $crate
    | ([.[].text | holders[]] | unique) as $named
    | [$named, $crate.authors, ["The authors of \($crate.name)"]] as $choices
    | "\nFiles: vendor/\($crate.name)-\($crate.version)/*"
      + "\nCopyright: \($choices | map(select(. != [] and . != null))[0] | join("\n           "))"
      + "\nLicense: \([.[].id | debian_name] | unique | join(" and "))"),
    ($texts | unique_by(.id)[] | select(.id != "MIT")
    | "\nLicense: \(.id | debian_name)\n"
      + if .id == "Apache-2.0" then " On Debian systems the full text is in /usr/share/common-licenses/Apache-2.0."
        else .text | split("\n") | map(if . == "" then " ." else " " + . end) | join("\n") end);

def expression($linked): [texts_of($linked).id, "MIT"] | unique | join(" AND ");
