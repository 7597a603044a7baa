package ops

import (
	"maps"

	"github.com/scorp/scorp/internal/command"
)

// Workspace is some of the jobs that the window can be arranged for.
type Workspace uint8

// The workspaces. Combine them with |.
const (
	Model   = Workspace(command.Model)
	Print   = Workspace(command.Print)
	Texture = Workspace(command.Texture)
	Play    = Workspace(command.Play)
)

// Fits says how likely an operation is to be wanted for each kind of selection, from 1 to 9, or 0 for hardly ever. The
// window offers the likeliest.
type Fits struct {
	Nothing int
	Object  int
	Objects int // two or more
	Wall    int // flat surfaces
	Hole    int // cylinders, and so bosses and fillets too
	Surface int // any others
	Sketch  int // or an imported outline

	Faces, Edges, Vertices int
}

func (f Fits) internal() command.Fits {
	fits := command.Fits{
		command.OnNothing: f.Nothing, command.OnObject: f.Object, command.OnObjects: f.Objects,
		command.OnWall: f.Wall, command.OnHole: f.Hole, command.OnSurface: f.Surface, command.OnSketch: f.Sketch,
		command.OnFaces: f.Faces, command.OnEdges: f.Edges, command.OnVertices: f.Vertices,
	}
	maps.DeleteFunc(fits, func(_ command.Subject, fit int) bool { return fit == 0 })
	return fits
}
