package workbench

import (
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/model/sketch"
	"github.com/scorp/scorp/scene"
)

// Subject is the kind of thing that is selected.
func (w *Workbench) Subject() command.Subject {
	selection := w.Scene().Selection()
	switch chosen := w.Surfaces.Chosen(); {
	case selection.Empty():
		return command.OnNothing
	case IsSketch(w.Scene()):
		return command.OnSketch
	case chosen.Diameter > 0:
		return command.OnHole
	case chosen.IsOneWall:
		return command.OnWall
	case w.Scene().BySurface():
		return command.OnSurface
	case selection.Mode() == scene.ObjectMode && selection.Len() > 1:
		return command.OnObjects
	}
	return [...]command.Subject{
		scene.ObjectMode: command.OnObject,
		scene.FaceMode:   command.OnFaces,
		scene.EdgeMode:   command.OnEdges,
		scene.VertexMode: command.OnVertices,
	}[selection.Mode()]
}

// Suggestions lists the commands of the workspace that suit the selection, the likeliest first.
func (w *Workbench) Suggestions() []*command.Command {
	subject := w.Subject()
	s := w.Scene()
	isPicture := subject == command.OnObject && s.Object(s.Selection().Parts()[0].Object).Picture != nil
	found := sorted.Where(w.Config.Registry.All(), func(c *command.Command) bool {
		if isPicture && c.Workspaces != command.Everywhere { // the rest are for meshes
			return false
		}
		return c.Fits[subject] > 0 && c.BelongsIn(w.Workspace) && c.Needs.Check(s) == nil
	})
	slices.SortStableFunc(found, func(a, b *command.Command) int { return b.Fits[subject] - a.Fits[subject] })
	return found
}

// IsSketch reports that what is selected is one sketch, or one imported outline.
func IsSketch(s *scene.Scene) bool {
	if s.Selection().Len() != 1 {
		return false
	}
	o := s.Object(s.Selection().Parts()[0].Object)
	return o.Data.Value(sketch.DataName) != nil && !(o.Mesh.Box().Size()[2] > 0)
}
