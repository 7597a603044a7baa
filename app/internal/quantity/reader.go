package quantity

import (
	"strings"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/base/formula"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/scene"
)

// Reader knows the unit and the parameters of a document.
type Reader struct {
	Unit       scene.Unit
	Parameters document.Parameters
}

// ReaderOf is that of a session as it now is.
func ReaderOf(s *command.Session) Reader {
	return Reader{Unit: s.Scene().Unit(), Parameters: s.History.Parameters()}
}

// Typed is a number, and the formula that gave it if that uses a parameter.
type Typed struct {
	Value   float64
	Formula string
}

// Argument keeps the formula, so that a step follows the parameters in it.
func (t Typed) Argument() starlark.Value {
	if t.Formula != "" {
		return starlark.String(t.Formula)
	}
	return starlark.Float(t.Value)
}

// Read works some text out. kind is a parameter's unit.
func (r Reader) Read(text string, kind command.Unit) (typed Typed, err error) {
	scope := formula.Scope{Units: command.UnitsOf(kind, r.Unit)}
	if len(r.Parameters) > 0 {
		scope.Value = func(name string) (float64, error) {
			typed.Formula = strings.TrimSpace(text)
			return r.Parameters.Value(name)
		}
	}
	value, err := scope.Evaluate(text)
	typed.Value = value
	return typed, err
}

// Of is Read for an argument that is a number or a formula.
func (r Reader) Of(argument starlark.Value, kind command.Unit) Typed {
	if text, isFormula := starlark.AsString(argument); isFormula {
		typed, _ := r.Read(text, kind)
		return Typed{Value: typed.Value, Formula: text}
	}
	return Typed{Value: command.As[float64](argument)}
}

// EndsInName reports text whose last word is the start of the name of a parameter.
func (r Reader) EndsInName(text string) bool {
	word := text[strings.LastIndexAny(text, " +-*/^(,")+1:]
	for _, p := range r.Parameters {
		if word != "" && strings.HasPrefix(p.Name, word) {
			return true
		}
	}
	return false
}
