package command

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/base/icons"
	"github.com/scorp/scorp/internal/base/spelling"
	"github.com/scorp/scorp/scene"
)

// Workspace is some of the jobs that the window can be arranged for. Combine them with |.
type Workspace uint8

// The workspaces, in the order that the window shows them.
const (
	Model Workspace = 1 << iota
	Print
	Texture
	Play

	Everywhere = Model | Print | Texture | Play
)

// Names lists the workspaces in w.
func (w Workspace) Names() []string { return namesOfBits(w, "model", "print", "texture", "play") }

// WorkspaceNamed takes one of the names of Everywhere.
func WorkspaceNamed(name string) Workspace {
	return 1 << max(0, slices.Index(Everywhere.Names(), name))
}

// Subject is a kind of selection, as a person would tell them apart.
type Subject string

// The subjects.
const (
	OnNothing  Subject = "nothing"
	OnObject   Subject = "object"
	OnObjects  Subject = "objects" // two or more
	OnWall     Subject = "wall"    // flat surfaces
	OnHole     Subject = "hole"    // cylinders, and so bosses and fillets too
	OnSurface  Subject = "surface" // any others
	OnSketch   Subject = "sketch"  // or an imported outline
	OnFaces    Subject = "faces"
	OnEdges    Subject = "edges"
	OnVertices Subject = "vertices"
)

var subjects = []string{
	"nothing", "object", "objects", "wall", "hole", "surface", "sketch", "faces", "edges", "vertices",
}

// Fits says how likely a command is to be wanted for each subject, from 1 to 9.
type Fits map[Subject]int

// BelongsIn reports whether a workspace offers the command. One that names none belongs in Model.
func (c *Command) BelongsIn(w Workspace) bool {
	if c.Workspaces == 0 {
		return w == Model
	}
	return c.Workspaces&w != 0
}

func (c *Command) checkListing() error {
	for subject, fit := range c.Fits {
		if name := string(subject); !slices.Contains(subjects, name) {
			return fmt.Errorf("fits may name %s, not %q%s", quotedList(subjects), name, spelling.Hint(name, subjects))
		}
		if fit < 1 || fit > 9 {
			return fmt.Errorf("the fit for %q must be from 1 to 9, not %d", subject, fit)
		}
	}
	return icons.Check(c.Icon)
}

func (c *Command) setIcon(value starlark.Value) error {
	if err := setValue(&c.Icon, "icon", value); err != nil {
		return err
	}
	return c.checkListing()
}

func (c *Command) setFits(value starlark.Value) error {
	table, isTable := value.(starlark.IterableMapping)
	if !isTable {
		return errors.New("fits must give a number for each kind of selection, such as 9 for hole")
	}
	c.Fits = Fits{}
	for _, pair := range table.Items() {
		var fit int
		if err := setValue(&fit, "a fit", pair[1]); err != nil {
			return err
		}
		c.Fits[Subject(As[string](pair[0]))] = fit
	}
	return c.checkListing()
}

// UsualSize is that of a new object: 20 mm or near it in the units of parts, and 1 in those of props, or with none.
func UsualSize(unit scene.Unit) float64 {
	return cmp.Or(map[scene.Unit]float64{"mm": 20, "cm": 2, "um": 20_000}[unit], 1)
}
