package workbench

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/google/uuid"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/runner"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/files/safefile"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/scene"
)

// copiesLast is how long a copy is kept, so that a step which pasted it can be taken again.
const copiesLast = 30 * 24 * time.Hour

// The clipboard carries the name of a file that holds the objects, so another window can paste them.
func copiesFolder() string { return filepath.Join(StateFolder(), "copies") }

func registerClipboard(w *Workbench, r *command.Registry) {
	declareIdle(w, r, command.Command{
		Name:       "copy",
		Doc:        "Copy the selected objects or faces, to paste here or in another window.",
		Group:      "Edit",
		Icon:       "copy",
		Fits:       command.Fits{command.OnObject: 2, command.OnObjects: 2, command.OnFaces: 1},
		Workspaces: command.Everywhere,
	}, func(struct{}) error { return w.copySelection() })
	declareIdle(w, r, command.Command{
		Name:       "paste",
		Doc:        "Add what was copied, or the model file whose name is on the clipboard.",
		Group:      "Edit",
		Icon:       "clipboard-paste",
		Fits:       command.Fits{command.OnNothing: 3},
		Workspaces: command.Everywhere,
	}, func(struct{}) error { return w.paste() })
}

func (w *Workbench) copySelection() error {
	s := w.Scene()
	if s.Selection().Empty() {
		return errors.New("nothing is selected")
	}
	path := filepath.Join(copiesFolder(), uuid.NewString()+document.Extension)
	job := runner.Job{Label: "Copying", Work: func(command.Caller) error { return writeCopy(path, s) }}
	w.Commands.submitThen(job, func() {
		w.screen.SetClipboard(path)
		w.Report("copied " + command.DescribeSelection(s))
	})
	return nil
}

func writeCopy(path string, s *scene.Scene) error {
	copied, err := onlySelected(s)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(copiesFolder(), 0o700); err != nil {
		return safefile.Explain(copiesFolder(), err)
	}
	old, _ := os.ReadDir(copiesFolder())
	for _, entry := range old {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > copiesLast {
			os.Remove(filepath.Join(copiesFolder(), entry.Name()))
		}
	}
	return objio.Write(path, copied, objio.Options{Builtin: true})
}

// onlySelected keeps the selected objects, what is under them and the bones that move them. In the other modes it keeps
// only the selected faces.
func onlySelected(s *scene.Scene) (*scene.Scene, error) {
	d := s.Edit(s.Step())
	d.Select(scene.Selection{})
	selected := map[scene.Handle]bool{}
	hasSkin := false
	for _, part := range s.Selection().Parts() {
		o := s.Object(part.Object)
		hasSkin = hasSkin || o.Skin != nil
		if s.Selection().Mode() == scene.ObjectMode {
			selected[part.Object] = true
		} else if faces := part.FacesTouched(o.Mesh); len(faces) > 0 {
			piece, err := mesh.Build(o.Mesh.Extract(faces))
			if err != nil {
				return nil, err
			}
			selected[part.Object] = true
			d.SetMesh(part.Object, piece)
		}
	}
	for h, o := range s.Objects() {
		above := h
		for above != scene.None && !selected[above] {
			above = s.Object(above).Parent
		}
		if above == scene.None && !(hasSkin && o.Bone != nil) {
			d.Delete(h)
		}
	}
	return d.Commit()
}

func (w *Workbench) paste() error {
	path := strings.TrimSpace(w.screen.Clipboard())
	if !filepath.IsAbs(path) || !IsModel(path) {
		return errors.New("there is nothing to paste; copy some objects first")
	}
	w.Commands.submit(commandJob(w.Builtin("paste_copy"), command.Args{starlark.String(path)}))
	return nil
}
