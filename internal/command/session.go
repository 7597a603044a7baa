package command

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/model/bed"
	"github.com/scorp/scorp/scene"
)

// DefaultScriptSteps is some seconds of pure Starlark.
const DefaultScriptSteps = 500_000_000

// DefaultScriptMegabytes holds some ten million points.
const DefaultScriptMegabytes = 2048

// Output is where a session's messages go. Any of them may be nil.
type Output struct {
	Report, Warn, Print func(line string)
	Progress            func(what string, done float64)
	// Defect, if set, takes the place of Warn for a fault that the print checks can show.
	Defect func(line string)
}

func send(to func(string), line string) {
	if to != nil {
		to(line)
	}
}

// Session is a document, and the commands that can act on it. It belongs to one goroutine at a time, and a copy of it
// goes its own way.
type Session struct {
	Registry *Registry
	History  document.History
	File     *document.File
	Output   Output
	Viewer   Viewer   // may be nil
	Person   Person   // nil without a window
	Defines  *Defines // what param() reads; may be nil
	// ScriptSteps is the most steps of the interpreter that one script may take.
	ScriptSteps uint64
	// ScriptBytes is the most memory that one script may hold, besides what it puts in the document.
	ScriptBytes float64
	Started     time.Time
	Printer     bed.Printer

	interruption *Interruption // it holds only while the history goes on from its tip
	working      *scene.Scene  // while an edit runs, the scene that the commands inside it see
	depth        int           // of edits inside edits
}

// NewSession starts a history at a scene.
func NewSession(r *Registry, start *scene.Scene, historyLimit int) *Session {
	history := document.Begin(start, historyLimit)
	return &Session{
		Registry:    r,
		History:     history,
		File:        document.NewFile("", history),
		ScriptSteps: DefaultScriptSteps,
		ScriptBytes: DefaultScriptMegabytes << 20,
		Started:     time.Now(),
		Printer:     bed.Usual(),
	}
}

// Scene is the scene as the next command will see it.
func (s *Session) Scene() *scene.Scene {
	if s.InsideEdit() {
		return s.working
	}
	return s.History.Current().Scene
}

// BedSize is the width, depth and height that the printer has room for, in the scene's numbers. Without a unit those
// count as millimetres.
func (s *Session) BedSize() mgl64.Vec3 {
	return s.Printer.Model.Size.Mul(1 / cmp.Or(s.Scene().Unit().Millimetres(), 1))
}

// InsideEdit reports whether an edit is under way, of whose step the next command would be a part.
func (s *Session) InsideEdit() bool { return s.working != nil }

// Print shows a line of a script's output.
func (s *Session) Print(line string) { send(s.Output.Print, line) }

// Warn tells the user of something that stops nothing.
func (s *Session) Warn(line string) { send(s.Output.Warn, line) }

// Apart is a session on another scene, with the same commands and limits.
func (s *Session) Apart(start *scene.Scene) *Session {
	apart := NewSession(s.Registry, start, 0)
	apart.History = s.History.Adopt(apart.History)
	apart.ScriptSteps = s.ScriptSteps
	apart.ScriptBytes = s.ScriptBytes
	apart.Printer = s.Printer
	return apart
}

// Travel moves through the history, and reports whether there was anywhere to go.
func (s *Session) Travel(move func(document.History) (document.History, bool)) (bool, error) {
	if s.InsideEdit() {
		return false, errors.New("the history cannot be changed from inside an operation")
	}
	var moved bool
	s.History, moved = move(s.History)
	return moved, nil
}

// Atomically takes back all the steps of some work if it fails.
func (s *Session) Atomically(work func() error) error {
	history, file := s.History, s.File
	interruption := s.interruption
	err := work()
	if err == nil {
		return nil
	}
	if s.History != history {
		err = fmt.Errorf("%w (the steps before that were taken back)", err)
	}
	s.History, s.File = history, file
	s.interruption = interruption
	return err
}

// PrintedVolume is that of the solids among some objects, in cubic millimetres.
func PrintedVolume(s *scene.Scene, objects []scene.Handle) (volume float64) {
	for _, h := range objects {
		if totals := s.Totals(h); totals.Closed() {
			volume += math.Abs(totals.Volume)
		}
	}
	return volume * math.Pow(cmp.Or(s.Unit().Millimetres(), 1), 3)
}
