package document

import (
	"cmp"
	"errors"
	"io"
	"math"
	"regexp"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/files/wire"
	"github.com/scorp/scorp/scene"
)

// Document is all that a file holds.
type Document struct {
	History History
	View    *View // nil if it was never looked at
}

// The fields of a seal. A journal adds its own, from 32 on.
const (
	tagCurrent wire.Tag = iota + 1
	tagAhead
	tagAbandoned
	tagView
	tagLatestID // since format 2
)

// The fields of a step.
const (
	tagParent wire.Tag = iota + 1
	tagScene
	tagNumber
	tagOp
	tagArgs
	tagReport
	tagVolumeChange
	tagOff
	tagReplaces
	tagPrologue
	tagOwn // since format 2, as are those that follow
	tagParameters
	tagSameParameters
	tagDoubt
	tagID
)

// The fields of each of its arguments.
const (
	tagArgName wire.Tag = iota + 1
	tagArgValue
)

// The fields of an entry of a stack.
const (
	tagTop wire.Tag = iota + 1
	tagRest
)

// largestFirstNumber leaves room in an int32 for the steps that follow.
const largestFirstNumber = 1e9

var nameForm = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]*$`)

func init() {
	wire.Declare(wire.Kind[Step]{
		Code:    wire.StepCode,
		Earlier: func(s *Step) *Step { return s.Parent },
		Write:   writeStep,
		Read:    readStep,
	})
	declareStack(wire.StepStackCode, func(b *branch) bool {
		return b.top.Scene != nil && (b.rest == nil || b.rest.top.follows(b.top))
	})
	declareStack(wire.BranchStackCode, func(*stack[*branch]) bool { return true })
}

func declareStack[T any](code wire.Code, valid func(*stack[*T]) bool) {
	wire.Declare(wire.Kind[stack[*T]]{
		Code:    code,
		Earlier: func(s *stack[*T]) *stack[*T] { return s.rest },
		Write: func(r *wire.Record, s, _ *stack[*T]) {
			wire.Put(r, tagTop, s.top, nil)
			wire.Put(r, tagRest, s.rest, nil)
		},
		Read: func(f *wire.Fields) *stack[*T] {
			s := &stack[*T]{wire.Get[T](f, tagTop), wire.Get[stack[*T]](f, tagRest)}
			wire.Need(s.top != nil && valid(s), "the steps to redo do not follow each other")
			return s
		},
	})
}

func writeStep(r *wire.Record, s, _ *Step) {
	wire.Put(r, tagReplaces, s.Replaces, nil)
	if s.Parent != nil && sorted.Identical(s.Parameters, s.Parent.Parameters) {
		r.Bool(tagSameParameters, len(s.Parameters) > 0)
	} else {
		wire.List(r, tagParameters, s.Parameters, writeParameter)
	}
	if s.Parent == nil {
		wire.Put(r, tagScene, s.Scene, nil)
		r.Int(tagNumber, s.Number)
		wire.List(r, tagPrologue, s.Prologue, writeInvocation)
		return
	}
	wire.Put(r, tagParent, s.Parent, nil)
	wire.Put(r, tagScene, s.Scene, s.Parent.Scene)
	writeInvocation(r, s.Invocation)
	r.Text(tagReport, s.Report)
	r.Floats(tagVolumeChange, s.VolumeChange)
	r.Bool(tagOff, s.Off)
	r.Text(tagDoubt, s.Doubt)
	r.Int(tagID, s.ID)
}

func (s *Step) follows(other *Step) bool { return s.Parent == other || s.Replaces == other }

func writeInvocation(r *wire.Record, c Invocation) {
	r.Text(tagOp, c.Op)
	r.Bool(tagOwn, c.Own)
	wire.List(r, tagArgs, c.Args, func(r *wire.Record, a Arg) {
		r.Text(tagArgName, a.Name)
		r.Text(tagArgValue, a.Value)
	})
}

func readInvocation(f *wire.Fields) Invocation {
	c := Invocation{Op: f.Text(tagOp)}
	wire.Need(nameForm.MatchString(c.Op), "a step names no operation")
	if f.Version() == 1 {
		c.Own = ownInFormat1(c.Op)
	} else {
		c.Own = f.Bool(tagOwn)
	}
	f.Each(tagArgs, func(f *wire.Fields) {
		a := Arg{f.Text(tagArgName), f.Text(tagArgValue)}
		wire.Need(a.Name == "" || nameForm.MatchString(a.Name), "an argument has no name")
		c.Args = append(c.Args, a)
	})
	return c
}

func readStep(f *wire.Fields) *Step {
	s := &Step{Parent: wire.Get[Step](f, tagParent), Scene: wire.Get[scene.Scene](f, tagScene)}
	s.Replaces = wire.Get[Step](f, tagReplaces)
	wire.Need(s.Replaces == nil || s.Replaces.Scene != nil, "an amendment replaces a step that has no scene")
	f.Each(tagParameters, func(f *wire.Fields) { s.Parameters = append(s.Parameters, readParameter(f)) })
	if s.Parent == nil {
		s.Number = f.Int(tagNumber, largestFirstNumber)
		f.Each(tagPrologue, func(f *wire.Fields) { s.Prologue = append(s.Prologue, readInvocation(f)) })
		return s
	}
	s.Number = s.Parent.Number + 1
	s.Invocation = readInvocation(f)
	s.Report = f.Text(tagReport)
	s.VolumeChange = f.Float(tagVolumeChange)
	s.Off = f.Bool(tagOff)
	s.Doubt = f.Text(tagDoubt)
	s.ID = cmp.Or(f.Int(tagID, math.MaxInt32), s.Number)
	if f.Bool(tagSameParameters) {
		s.Parameters = s.Parent.Parameters
	}
	if s.Parent.Scene != nil {
		wire.Need(s.Scene != nil, "a step has no scene")
		s.countBytes()
	}
	return s
}

// Seal makes a seal stand for d.
func (d Document) Seal(r *wire.Record) {
	wire.Put(r, tagCurrent, d.History.current, nil)
	wire.Put(r, tagAhead, d.History.ahead, nil)
	wire.Put(r, tagAbandoned, d.History.abandoned, nil)
	wire.Put(r, tagView, d.View, nil)
	r.Int(tagLatestID, d.History.latestID)
}

// Unseal is the inverse of Seal. A session must Adopt the history, which has no limit yet.
func Unseal(f *wire.Fields) Document {
	h := History{
		current:   wire.Get[Step](f, tagCurrent),
		ahead:     wire.Get[branch](f, tagAhead),
		abandoned: wire.Get[stack[*branch]](f, tagAbandoned),
	}
	hasCurrent := h.current != nil && h.current.Scene != nil
	wire.Need(hasCurrent && (h.ahead == nil || h.ahead.top.follows(h.current)), "the history has no current step")
	h.latestID = max(f.Int(tagLatestID, math.MaxInt32), h.current.Number)
	for step := range h.everyStep() {
		h.bytes += step.bytes
		h.latestID = max(h.latestID, step.ID)
	}
	return Document{History: h, View: wire.Get[View](f, tagView)}
}

// everyStep is the set of those in the tree.
func (h History) everyStep() map[*Step]bool {
	counted := map[*Step]bool{}
	countAncestors := func(last *Step) {
		for queue := []*Step{last}; len(queue) > 0; queue = queue[1:] {
			if s := queue[0]; s != nil && !counted[s] {
				counted[s] = true
				queue = append(queue, s.Parent, s.Replaces)
			}
		}
	}
	countAncestors(h.newest())
	for b := h.abandoned; b != nil; b = b.rest {
		for s := b.top; s != nil && !counted[s.top]; s = s.rest {
			countAncestors(s.top)
		}
	}
	return counted
}

// Write writes d as a .scorp file.
func (d Document) Write(to io.Writer) error { return wire.NewEncoder(to).Commit(d.Seal) }

// Read reads a .scorp file.
func Read(from io.Reader) (d Document, err error) {
	decoder, err := wire.NewDecoder(from)
	if err != nil {
		return d, err
	}
	seal, err := decoder.Next()
	if err == io.EOF {
		return d, errors.New("the file is cut short")
	}
	if err != nil {
		return d, err
	}
	if _, err := decoder.Skim(); err != io.EOF {
		return d, errors.New("the file is damaged: there is more after its end")
	}
	err = seal.Read(func(f *wire.Fields) { d = Unseal(f) })
	return d, err
}
