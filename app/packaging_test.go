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
	text := ".TH SCORP 1\n.SH NAME\nscorp \\- polygon modeller for 3D\\-printed parts and game assets\n" +
		".SH SYNOPSIS\n.B scorp\n[\\fIFILE\\fR...]\n.br\n.B scorp\n\\fICOMMAND\\fR [\\fIARGUMENT\\fR...]\n" +
		".SH DESCRIPTION\nWith no command, scorp opens its window. There F1 lists the keys, and F3 searches every command.\n.SH OPTIONS\n"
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

func TestTheCompletionsAreCurrent(t *testing.T) {
	const generated = "# Generated from the command line by: go test ./app -run Current -update\n"
	root := new(commandLine).parser().Model.Node
	quoted := strings.NewReplacer("'", "", "[", "(", "]", ")", ":", ",").Replace
	var names, bashCases, zshCases []string
	fish := generated
	list := func(n *kong.Node, fishWhen string) (bash, zsh string) {
		for _, f := range n.Flags {
			takes := map[bool][2]string{false: {":value:_files", " -r"}}[f.IsBool()]
			bash, zsh = bash+" --"+f.Name, zsh+fmt.Sprintf(" '--%s[%s]%s'", f.Name, quoted(f.Help), takes[0])
			fish += fmt.Sprintf("complete -c scorp%s -l %s%s -d '%s'\n", fishWhen, f.Name, takes[1], quoted(f.Help))
		}
		return bash, zsh
	}
	bashAll, zshAll := list(root, "")
	for _, sub := range root.Children {
		fish += fmt.Sprintf("complete -c scorp -n __fish_use_subcommand -a %s -d '%s'\n", sub.Name, quoted(sub.Help))
		pattern := sub.Name
		when := fmt.Sprintf(" -n '__fish_seen_subcommand_from %s'", sub.Name)
		if sub == root.DefaultCmd {
			pattern, when = "*", " -n __fish_use_subcommand"
		}
		bash, zsh := list(sub, when)
		names = append(names, sub.Name)
		bashCases = slices.Insert(bashCases, 0, fmt.Sprintf("    %s) flags='%s' ;;\n", pattern, strings.TrimSpace(bash)))
		zshCases = slices.Insert(zshCases, 0, fmt.Sprintf("  %s) flags=(%s) ;;\n", pattern, strings.TrimSpace(zsh)))
	}
	keepCurrent(t, "packaging/scorp.fish", fish)
	keepCurrent(t, "packaging/scorp.zsh", "#compdef scorp\n"+generated+"local -a flags\ncase $words[2] in\n"+strings.Join(zshCases, "")+"esac\n_arguments $flags"+zshAll+
		" \\\n  '1: :{_alternative \"commands:command:("+strings.Join(names, " ")+")\" files:file:_files}' '*:file:_files'\n")
	bash := generated + "_scorp() {\n  local word=${COMP_WORDS[COMP_CWORD]} flags\n  case ${COMP_WORDS[1]} in\n" + strings.Join(bashCases, "") + `  esac
  COMPREPLY=()
  if [[ $word == -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W "$flags` + bashAll + `" -- "$word")
  elif ((COMP_CWORD == 1)); then
    mapfile -t COMPREPLY < <(compgen -f -W '` + strings.Join(names, " ") + `' -- "$word")
  fi
}
complete -o default -o filenames -F _scorp scorp
`
	keepCurrent(t, "packaging/scorp.bash", bash)
	try := exec.Command("bash", "-c", bash+`try() { COMP_WORDS=(scorp "$@"); COMP_CWORD=$#; _scorp; echo "${COMPREPLY[@]}"; }; try rec; try check --w; try --no`)
	if out, err := try.CombinedOutput(); string(out) != "recover\n--wall\n--no-panels\n" {
		t.Errorf("bash completes %q (%v)", out, err)
	}
}

func TestTheDesktopEntryNamesEveryFormatThatOpens(t *testing.T) {
	entry, err := os.ReadFile(filepath.Join(meshtest.Root(), "packaging/scorp.desktop"))
	for _, extension := range objio.Extensions() {
		if !strings.Contains(string(entry), strings.NewReplacer("glb", "gltf-binary", "gltf", "gltf+json").Replace(extension[1:])+";") {
			t.Errorf("it has no type for %s (%v)", extension, err)
		}
	}
}
