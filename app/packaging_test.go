package app

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/objio"
)

func TestTheManPageIsCurrent(t *testing.T) {
	root := new(commandLine).parser().Model.Node
	escape := strings.NewReplacer(`\`, `\e`, "-", `\-`).Replace
	text := `.TH SCORP 1
.SH NAME
scorp \- polygon modeller for 3D\-printed parts and game assets
.SH SYNOPSIS
.B scorp
[\fIFILE\fR...]
.br
.B scorp
\fICOMMAND\fR [\fIARGUMENT\fR...]
.SH DESCRIPTION
With no command, scorp opens its window. There F1 lists the keys, and F3 searches every command.
.SH OPTIONS
`
	describe := func(n *kong.Node) {
		for _, arg := range n.Positional {
			text += fmt.Sprintf(".TP\n.I %s\n%s\n", escape(arg.Name), escape(arg.Help))
		}
		for _, f := range n.Flags {
			text += fmt.Sprintf(".TP\n.B %s\n%s\n", escape(f.String()), escape(f.Help))
		}
	}
	describe(root)
	text += ".SH COMMANDS\n"
	for _, sub := range root.Children {
		text += fmt.Sprintf(".SS scorp %s\n%s\n", escape(sub.Summary()), escape(sub.Help))
		describe(sub)
	}
	keepCurrent(t, "packaging/scorp.1", text+`.SH EXIT STATUS
0, 1 for a failure, or 2 for wrong usage.
.SH FILES
.TP
.I $XDG_CONFIG_HOME/scorp/config.toml
Bindings, settings and operations. Scripts in \fIops/\fR beside it add more.
.TP
.I $XDG_STATE_HOME/scorp/
What \fBscorp recover\fR needs after a crash.
.SH SEE ALSO
The manual, in \fI/usr/share/doc/scorp/\fR.
`)
}

const generatedHeader = "# Generated from the command line by: go test ./app -run Current -update\n"

// quotable drops what would end a description in a shell's completion.
var quotable = strings.NewReplacer("'", "", "[", "(", "]", ")", ":", ",").Replace

func subcommandNames(root *kong.Node) string {
	var names []string
	for _, sub := range root.Children {
		names = append(names, sub.Name)
	}
	return strings.Join(names, " ")
}

// shellCases has a line for each subcommand, from its pattern and its flags. The default one matches all, and is last.
func shellCases(root *kong.Node, format string, flagsOf func(*kong.Node) string) string {
	cases := ""
	for _, sub := range slices.Backward(root.Children) {
		pattern := sub.Name
		if sub == root.DefaultCmd {
			pattern = "*"
		}
		cases += fmt.Sprintf(format, pattern, strings.TrimSpace(flagsOf(sub)))
	}
	return cases
}

func fishCompletion(root *kong.Node) string {
	text := generatedHeader
	addFlags := func(n *kong.Node, condition string) {
		for _, f := range n.Flags {
			value := " -r"
			if f.IsBool() {
				value = ""
			}
			text += fmt.Sprintf("complete -c scorp%s -l %s%s -d '%s'\n", condition, f.Name, value, quotable(f.Help))
		}
	}
	addFlags(root, "")
	for _, sub := range root.Children {
		text += fmt.Sprintf("complete -c scorp -n __fish_use_subcommand -a %s -d '%s'\n", sub.Name, quotable(sub.Help))
		if sub == root.DefaultCmd {
			addFlags(sub, " -n __fish_use_subcommand")
		} else {
			addFlags(sub, fmt.Sprintf(" -n '__fish_seen_subcommand_from %s'", sub.Name))
		}
	}
	return text
}

func zshCompletion(root *kong.Node) string {
	flagsOf := func(n *kong.Node) (flags string) {
		for _, f := range n.Flags {
			value := ":value:_files"
			if f.IsBool() {
				value = ""
			}
			flags += fmt.Sprintf(" '--%s[%s]%s'", f.Name, quotable(f.Help), value)
		}
		return flags
	}
	return "#compdef scorp\n" + generatedHeader + `local -a flags
case $words[2] in
` + shellCases(root, "  %s) flags=(%s) ;;\n", flagsOf) + `esac
_arguments $flags` + flagsOf(root) + ` \
  '1: :{_alternative "commands:command:(` + subcommandNames(root) + `)" files:file:_files}' '*:file:_files'
`
}

func bashCompletion(root *kong.Node) string {
	flagsOf := func(n *kong.Node) (flags string) {
		for _, f := range n.Flags {
			flags += " --" + f.Name
		}
		return flags
	}
	return generatedHeader + `_scorp() {
  local word=${COMP_WORDS[COMP_CWORD]} flags
  case ${COMP_WORDS[1]} in
` + shellCases(root, "    %s) flags='%s' ;;\n", flagsOf) + `  esac
  COMPREPLY=()
  if [[ $word == -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W "$flags` + flagsOf(root) + `" -- "$word")
  elif ((COMP_CWORD == 1)); then
    mapfile -t COMPREPLY < <(compgen -f -W '` + subcommandNames(root) + `' -- "$word")
  fi
}
complete -o default -o filenames -F _scorp scorp
`
}

func TestTheCompletionsAreCurrent(t *testing.T) {
	root := new(commandLine).parser().Model.Node
	keepCurrent(t, "packaging/scorp.fish", fishCompletion(root))
	keepCurrent(t, "packaging/scorp.zsh", zshCompletion(root))
	keepCurrent(t, "packaging/scorp.bash", bashCompletion(root))
	try := exec.Command("bash", "-c", bashCompletion(root)+`
try() { COMP_WORDS=(scorp "$@"); COMP_CWORD=$#; _scorp; echo "${COMPREPLY[@]}"; }
try rec; try check --w; try --no`)
	if out, err := try.CombinedOutput(); string(out) != "recover\n--wall\n--no-panels\n" {
		t.Errorf("bash completes %q (%v)", out, err)
	}
}

func TestTheDesktopEntryNamesEveryFormatThatOpens(t *testing.T) {
	entry, err := os.ReadFile(filepath.Join(meshtest.Root(), "packaging/scorp.desktop"))
	for _, extension := range objio.Extensions() {
		subtypes := strings.NewReplacer("glb", "gltf-binary", "gltf", "gltf+json", "svg", "svg+xml", "stp", "step")
		subtype := subtypes.Replace(extension[1:])
		if !strings.Contains(string(entry), subtype+";") {
			t.Errorf("it has no type for %s (%v)", extension, err)
		}
	}
}
