package file

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"go.starlark.net/starlark"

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
		Name: "export_history", Doc: "Write the steps so far as a script that rebuilds the scene.", Group: "File", Kind: command.Query,
		Params: command.ParamsOf[exportHistoryParams](), Run: exportHistory,
	})
}

func exportHistory(call *command.Call) (starlark.Value, error) {
	path := command.Decode[exportHistoryParams](call.Args).Path
	r := call.Session.Registry
	line := call.Session.History.Taken()
	if filepath.Ext(path) == "" {
		path += ".star"
	} else if !strings.EqualFold(filepath.Ext(path), ".star") {
		return nil, fmt.Errorf("%s: a script's name must end in .star", path)
	}
	script := "# A history from scorp. \"scorp run\" on this file rebuilds its scene.\n"
	start, known := prologueOf(r, line[0])
	if !known {
		line = line[slices.IndexFunc(line, func(step *document.Step) bool { return step.Scene != nil }):]
		name, err := saveStart(path, line[0].Scene)
		start = fmt.Sprintf("open(beside(%s))\n", starlark.String(name))
		if err != nil {
			return nil, err
		}
	}
	lines := []string{script + start}
	for _, step := range line[1:] {
		text, _, err := readable(r, step.Invocation)
		switch {
		case step.Off && step.Numbered() > 0:
			text = fmt.Sprintf("skip(names=%d)  # %s", step.Numbered(), text)
		case step.Off:
			text = "skip()  # " + text
		case err != nil:
			return nil, fmt.Errorf("step %d: %w", step.Number, err)
		}
		lines = append(lines, text+"\n")
	}
	call.Reports = []string{fmt.Sprintf("wrote %s: %d steps", path, len(line)-1)}
	return nil, safefile.Put(path, []byte(strings.Join(lines, "")))
}

// readable writes a call afresh from its values, since its text may have come from a file.
func readable(r *command.Registry, call document.Invocation) (text string, readsFiles bool, err error) {
	c, args, err := r.Recall(call)
	if err != nil {
		return call.Op, false, err
	}
	for i, p := range c.Params {
		readsFiles = readsFiles || p.IsPath() && command.As[string](args[i]) != ""
	}
	return r.Statement(c, args), readsFiles, nil
}

// prologueOf is the code that makes the first scene, if that is known and needs no file, which might since have changed.
func prologueOf(r *command.Registry, first *document.Step) (code string, known bool) {
	s := first.Scene
	if s == nil || first.Prologue == nil {
		return "", s != nil && s.Len()+int(s.Materials())+s.Numbered()+first.Number == 0 && s.Unit() == "" && !s.HasFloor()
	}
	for _, call := range first.Prologue {
		text, readsFiles, err := readable(r, call)
		code += "    " + text + "\n"
		if readsFiles || err != nil {
			return "", false
		}
	}
	return fmt.Sprintf("def start():\n%s\nhistory_starts(start, floor=%s)\n", code, starlark.Bool(s.HasFloor())), true
}

// saveStart puts a scene beside a script, and never in the place of a different file.
func saveStart(script string, s *scene.Scene) (name string, err error) {
	var data bytes.Buffer
	if err := (document.Document{History: document.Begin(s, 0)}).Write(&data); err != nil {
		return "", err
	}
	return safefile.PutNew(filepath.Dir(script), strings.TrimSuffix(filepath.Base(script), filepath.Ext(script))+"_start", document.Extension, data.Bytes())
}
