package panels

import (
	"encoding/json"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sort"

	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/files/safefile"
)

// The docks.
const (
	leftDock = iota
	rightDock
)

var dockNames = []string{"left", "right"}

// The bounds of a dock's width, in points.
const narrowestDock, usualDock, widestDock = 220, 310, 900

// arrangement is where the user has put the panels. It is a convenience, so failing to keep it is no error.
type arrangement struct {
	Docks     [2][]string        // the names of the panels, from the top
	Widths    [2]float32         // in points
	Heights   map[string]float32 // in points, of those that have been resized
	Collapsed map[string]bool
}

func usualArrangement() arrangement {
	return arrangement{
		Docks: [2][]string{
			{"printer", "uvs"},
			{"objects", "checks", "materials", "properties", "parameters", "history"},
		},
		Widths:    [2]float32{usualDock, usualDock},
		Heights:   map[string]float32{},
		Collapsed: map[string]bool{},
	}
}

func arrangementFile() string { return filepath.Join(workbench.StateFolder(), "panels.json") }

// loadArrangement lays what is sound of the saved one over the usual.
func loadArrangement() arrangement {
	a := usualArrangement()
	var saved arrangement
	if data, err := os.ReadFile(arrangementFile()); err != nil || json.Unmarshal(data, &saved) != nil {
		return a
	}
	for side, names := range saved.Docks {
		for _, name := range names {
			a.dock(name, side, "")
		}
		a.Widths[side] = max(narrowestDock, min(widestDock, saved.Widths[side]))
	}
	maps.Copy(a.Heights, saved.Heights)
	maps.Copy(a.Collapsed, saved.Collapsed)
	return a
}

func (a *arrangement) save() {
	if os.MkdirAll(filepath.Dir(arrangementFile()), 0o700) == nil {
		safefile.Replace(arrangementFile(), func(w io.Writer) error { return json.NewEncoder(w).Encode(a) })
	}
}

// dock moves a panel to just above another, or if that is not in the dock to the bottom.
func (a *arrangement) dock(name string, side int, above string) {
	if name == above {
		return
	}
	for from, names := range a.Docks {
		at := slices.Index(names, name)
		if at < 0 {
			continue
		}
		a.Docks[from] = slices.Delete(names, at, at+1)
		to := slices.Index(a.Docks[side], above)
		if to < 0 {
			to = len(a.Docks[side])
		}
		a.Docks[side] = slices.Insert(a.Docks[side], to, name)
		return
	}
}

// demand is the height that a panel would like, and the least that it can do with.
type demand struct{ wanted, least float32 }

// shareOut gives each what it wants if there is room, and else takes from the tallest first. It may come to more than
// the room.
func shareOut(demands []demand, room float32) []float32 {
	heights := make([]float32, len(demands))
	fit := func(limit int) (total float32) {
		for i, d := range demands {
			heights[i] = min(d.wanted, max(d.least, float32(limit)))
			total += heights[i]
		}
		return total
	}
	tooTall := sort.Search(int(room)+1, func(limit int) bool { return fit(limit) > room })
	fit(tooTall - 1)
	return heights
}

type (
	dockParams struct {
		Panel string `arg:"required" choices:"objects,properties,parameters,history,checks,materials,uvs,printer" help:"which"`
		Side  string `default:"right" choices:"left,right" help:"of the view"`
		Above string `help:"the panel that it goes above; at the bottom if none"`
	}
	collapseParams struct {
		Panel string `arg:"required" choices:"objects,properties,parameters,history,checks,materials,uvs,printer" help:"which"`
	}
)

func (a *arrangement) register(w *workbench.Workbench, r *command.Registry) {
	workbench.Declare(w, r, command.Command{
		Name: "dock_panel", Doc: "Move a panel, as dragging its title does.", Unlisted: true,
	}, func(p dockParams) error {
		a.dock(p.Panel, slices.Index(dockNames, p.Side), p.Above)
		a.save()
		return nil
	})
	workbench.Declare(w, r, command.Command{
		Name: "collapse_panel", Doc: "Fold a panel up to its title, or unfold it.", Unlisted: true,
	}, func(p collapseParams) error {
		a.Collapsed[p.Panel] = !a.Collapsed[p.Panel]
		a.save()
		return nil
	})
	workbench.Declare(w, r, command.Command{
		Name: "reset_panels", Doc: "Put the panels back in their usual places and sizes.", Icon: "rotate-ccw",
	}, workbench.Plain(func() {
		*a = usualArrangement()
		a.save()
	}))
}
