package command

import (
	"cmp"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/scene"
)

// Stroke runs a brush while its dabs are still coming, each of them once. So the command must give the same result
// whether it gets them together or a few at a time. Any goroutine may use it.
type Stroke struct {
	Command *Command
	Args    Args // but for the dabs

	lock  sync.Mutex
	base  *scene.Scene // that it started from
	scene *scene.Scene
	done  int
}

// Preview puts the stroke so far into the caller's session, which is to be thrown away.
func (s *Stroke) Preview(caller Caller, dabs []mgl64.Vec3) error {
	after, err := s.extend(caller, dabs)
	if err == nil {
		caller.Session.History = caller.Session.History.Commit(document.Invocation{Op: s.Command.Name}, after, "")
	}
	return err
}

// Commit makes it one step.
func (s *Stroke) Commit(caller Caller, dabs []mgl64.Vec3) error {
	session := caller.Session
	before := session.Scene()
	after, err := s.extend(caller, dabs)
	if err != nil {
		return err
	}
	if isSame(before, after) {
		session.Warn(NothingInReach)
		return nil
	}
	report := standardReport(cmp.Or(s.Command.Verb, s.Command.Name), before, after)
	session.History = session.History.Commit(s.Command.Record(s.with(dabs)), after, report)
	send(session.Output.Report, report)
	return nil
}

// NothingInReach is the warning of a stroke that has changed nothing.
const NothingInReach = "the brush reached nothing; on a coarse mesh it needs a radius that takes in a vertex"

func isSame(before, after *scene.Scene) bool {
	return len(after.Changed(before)) == 0 && after.Inside(inside.Key{}).SameMaterials(before)
}

func (s *Stroke) with(dabs []mgl64.Vec3) Args {
	args := slices.Clone(s.Args)
	args[s.Command.ParamFrom(FromStroke)] = Value(dabs)
	return args
}

func (s *Stroke) extend(caller Caller, dabs []mgl64.Vec3) (*scene.Scene, error) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if base := caller.Session.Scene(); base != s.base {
		s.base, s.scene = base, base
		s.done = 0
	}
	if len(dabs) <= s.done {
		return s.scene, nil
	}
	within := *caller.Session
	within.working = s.scene
	within.Output.Warn = nil
	caller.Session = &within
	if _, err := caller.Do(s.Command, s.with(dabs[s.done:])); err != nil {
		return nil, err
	}
	s.scene = within.working
	s.done = len(dabs)
	return s.scene, nil
}
