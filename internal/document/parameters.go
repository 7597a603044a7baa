package document

import (
	"fmt"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/formula"
	"github.com/scorp/scorp/internal/base/spelling"
	"github.com/scorp/scorp/internal/files/wire"
)

// Parameter is a named number that the arguments of steps may use.
type Parameter struct {
	Name     string
	Value    float64
	Formula  string  // that gives the value, or empty
	Min, Max float64 // infinite if it has none
	Unit     string  // what it measures, as for the parameter of an operation
}

// Parameters is those of a document, in the order that they were declared. It never changes.
type Parameters []Parameter

// Index is the place of a name, or -1.
func (all Parameters) Index(name string) int {
	return slices.IndexFunc(all, func(p Parameter) bool { return p.Name == name })
}

// Value gives that of a name, or an error that suggests the nearest.
func (all Parameters) Value(name string) (float64, error) {
	if at := all.Index(name); at >= 0 {
		return all[at].Value, nil
	}
	var names []string
	for _, p := range all {
		names = append(names, p.Name)
	}
	return 0, fmt.Errorf("there is no parameter named %q%s", name, spelling.Hint(name, names))
}

// Parameters gives those that hold. Going back along the line does not change them, since no step up to here depends on
// a change that was made after it.
func (h History) Parameters() Parameters {
	if h.pending != nil {
		return *h.pending
	}
	last := h.current
	for s := h.ahead; s != nil && s.top.Parent == last; s = s.rest {
		last = s.top
	}
	return last.Parameters
}

// The fields of a stored parameter.
const (
	tagParameterName wire.Tag = iota + 1
	tagParameterNumbers
	tagParameterFormula
	tagParameterUnit
)

func writeParameter(r *wire.Record, p Parameter) {
	r.Text(tagParameterName, p.Name)
	r.Floats(tagParameterNumbers, p.Value, max(p.Min, -math.MaxFloat64), min(p.Max, math.MaxFloat64))
	r.Text(tagParameterFormula, p.Formula)
	r.Text(tagParameterUnit, p.Unit)
}

func readParameter(f *wire.Fields) Parameter {
	numbers := f.Floats(tagParameterNumbers, 3)
	for i, x := range numbers[1:] {
		if math.Abs(x) == math.MaxFloat64 {
			numbers[1+i] = math.Copysign(math.Inf(1), x)
		}
	}
	p := Parameter{Name: f.Text(tagParameterName), Value: numbers[0], Min: numbers[1], Max: numbers[2]}
	p.Formula = f.Text(tagParameterFormula)
	p.Unit = f.Text(tagParameterUnit)
	wire.Need(formula.IsName(p.Name), "a parameter has no name")
	return p
}
