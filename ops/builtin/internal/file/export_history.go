package file

import (
	"bytes"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/base/formula"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/files/safefile"
	"github.com/scorp/scorp/scene"
)

type exportHistoryParams struct {
	Path string `arg:"required" unit:"new file" extension:".star" help:"the .star file to write"`
}

func init() {
	command.Builtin.MustAdd(&command.Command{
		Name:    "export_history",
		Doc:     "Write the steps so far as a script that rebuilds the scene.",
		Group:   "File",
		Icon:    "file-code",
		Aliases: []string{"script"},
		Kind:    command.Query,
		Params:  command.ParamsOf[exportHistoryParams](),
		Run:     exportHistory,
	})
}

func exportHistory(call *command.Call) (starlark.Value, error) {
	path := command.Decode[exportHistoryParams](call.Args).Path
	if filepath.Ext(path) == "" {
		path += ".star"
	} else if !strings.EqualFold(filepath.Ext(path), ".star") {
		return nil, fmt.Errorf("%s: a script's name must end in .star", path)
	}
	r := call.Session.Registry
	line := call.Session.History.Taken()

	start, known := prologueOf(r, line[0])
	if !known {
		oldestKept := slices.IndexFunc(line, func(step *document.Step) bool { return step.Scene != nil })
		line = line[oldestKept:]
		name, err := saveStart(path, line[0].Scene)
		if err != nil {
			return nil, err
		}
		start = fmt.Sprintf("%s(beside(%s))\n", r.ScriptName(r.FindBuiltin("open")), starlark.String(name))
	}

	var code strings.Builder
	code.WriteString("# A history from scorp. \"scorp run\" on this file rebuilds its scene.\n" + start)
	code.WriteString(declarations(r, call.Session.History.Parameters()))
	for _, step := range line[1:] {
		text, err := statementOf(r, step)
		if err != nil {
			return nil, fmt.Errorf("step %d: %w", step.Number, err)
		}
		code.WriteString(text + "\n")
	}
	call.Report(fmt.Sprintf("wrote %s: %d steps", path, len(line)-1))
	return nil, safefile.Put(path, []byte(code.String()))
}

// declarations reads each plain parameter with param, so that -D can set it. Those with formulas come after what they
// use.
func declarations(r *command.Registry, all document.Parameters) (code string) {
	declared := map[string]bool{}
	var declare func(p document.Parameter)
	declare = func(p document.Parameter) {
		if declared[p.Name] {
			return
		}
		declared[p.Name] = true
		name := starlark.String(p.Name)
		value := fmt.Sprintf("param(%s, %s)", name, starlark.Float(p.Value))
		if p.Formula != "" {
			value = starlark.String(p.Formula).String()
			used, _ := formula.Names(p.Formula, command.UnitsOf(command.Unit(p.Unit), ""))
			isUsed := func(other document.Parameter) bool { return slices.Contains(used, other.Name) }
			for _, other := range sorted.Where(all, isUsed) {
				declare(other)
			}
		}
		code += fmt.Sprintf("%s(%s, %s", r.ScriptName(r.FindBuiltin("set_parameter")), name, value)
		if !math.IsInf(p.Min, 0) {
			code += fmt.Sprintf(", min=%s", starlark.Float(p.Min))
		}
		if !math.IsInf(p.Max, 0) {
			code += fmt.Sprintf(", max=%s", starlark.Float(p.Max))
		}
		if p.Unit != string(command.Length) {
			code += fmt.Sprintf(", unit=%s", starlark.String(p.Unit))
		}
		code += ")\n"
	}
	for _, p := range all {
		declare(p)
	}
	return code
}

// statementOf writes a step afresh from its values, since its text may have come from a file.
func statementOf(r *command.Registry, step *document.Step) (string, error) {
	text := step.Invocation.Op
	c, args, err := r.Recall(step.Invocation)
	if err == nil {
		text = r.Statement(c, args)
	}
	if !step.Off {
		return text, err
	}
	skip := r.Statement(r.FindBuiltin("skip"), command.Args{starlark.MakeInt(step.Numbered())})
	return skip + "  # " + text, nil
}

// prologueOf is the code that makes the first scene, if that is known and needs no file, which might since have
// changed.
func prologueOf(r *command.Registry, first *document.Step) (code string, known bool) {
	if first.Scene == nil {
		return "", false
	}
	prologue := first.Prologue
	if prologue == nil {
		if first.Number != 0 || !isEmpty(first.Scene) {
			return "", false
		}
		prologue = settingsOf(first.Scene)
	}
	if prologue == nil {
		return "", true
	}
	for _, invocation := range prologue {
		c, args, err := r.Recall(invocation)
		if err == nil {
			args, err = c.Resolve(args, first.Parameters, first.Scene.Unit())
		}
		if err != nil || namesFile(c, args) {
			return "", false
		}
		code += "    " + r.Statement(c, args) + "\n"
	}
	floor := starlark.Bool(first.Scene.HasFloor())
	return fmt.Sprintf("def start():\n%s\nhistory_starts(start, floor=%s)\n", code, floor), true
}

func isEmpty(s *scene.Scene) bool {
	return s.Len() == 0 && s.Materials() == 0 && s.Numbered() == 0 && !s.HasFloor()
}

// settingsOf lists the calls that give an empty scene its unit and its tolerance.
func settingsOf(s *scene.Scene) (calls []document.Invocation) {
	add := func(op, name string, value starlark.Value) {
		calls = append(calls, document.Invocation{Op: op, Args: []document.Arg{{Name: name, Value: value.String()}}})
	}
	if s.Unit() != "" {
		add("set_unit", "name", starlark.String(s.Unit()))
	}
	if s.Tolerance() > 0 {
		add("set_tolerance", "length", starlark.Float(s.Tolerance()))
	}
	return calls
}

func namesFile(c *command.Command, args command.Args) bool {
	for i, p := range c.Params {
		if p.IsPath() && command.As[string](args[i]) != "" {
			return true
		}
	}
	return false
}

// saveStart puts a scene beside a script, and never in the place of a different file.
func saveStart(script string, s *scene.Scene) (name string, err error) {
	var data bytes.Buffer
	if err := (document.Document{History: document.Begin(s, 0)}).Write(&data); err != nil {
		return "", err
	}
	stem := strings.TrimSuffix(filepath.Base(script), filepath.Ext(script))
	return safefile.PutNew(filepath.Dir(script), stem+"_start", document.Extension, data.Bytes())
}
