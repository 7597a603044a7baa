package script

import (
	_ "embed"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/interact"
	"github.com/scorp/scorp/internal/command"
)

//go:embed stubs.pyi
var helperStubs string

// Stubs declares in Python all that a script can call, so that editors complete it.
func Stubs(r *command.Registry) string {
	w := stubWriter{classes: map[reflect.Type]string{}}
	w.WriteString(helperStubs)
	w.typeOf(reflect.TypeFor[interact.Event]())
	writeClass(&w, "Mesh", meshMethods, func(m *meshMethod) *command.Command { return &m.Command })
	writeClass(&w, "View", viewClass.methods, (*classMethod[toolView]).describe)
	writeClass(&w, "Random", randomClass.methods, (*classMethod[*rand.PCG]).describe)
	for _, c := range r.All() {
		if r.Find(c.Name) == c && !helpers.Has(c.Name) {
			w.WriteString("\n")
			w.function(c, "", nil)
		}
	}
	w.WriteString("\nclass " + builtinModule + ":\n")
	for _, c := range r.OnlyBuiltins().All() {
		w.WriteString("    @staticmethod\n")
		w.function(c, "    ", nil)
	}
	return w.String() + w.records.String()
}

func (m *classMethod[T]) describe() *command.Command { return &m.Command }

type stubWriter struct {
	strings.Builder
	records strings.Builder
	classes map[reflect.Type]string
}

func writeClass[M any](w *stubWriter, name string, methods map[string]M, describe func(M) *command.Command) {
	fmt.Fprintf(w, "\nclass %s:\n", name)
	for _, method := range slices.Sorted(maps.Keys(methods)) {
		w.function(describe(methods[method]), "    ", []string{"self"})
	}
}

func (w *stubWriter) function(c *command.Command, indent string, params []string) {
	doc := c.Doc
	hasDefault := false // after which Python wants one for all
	for _, p := range c.Params {
		text := p.Name + ": " + w.argumentType(&p)
		hasDefault = hasDefault || p.Default != nil
		switch {
		case p.Rest:
			text = "*" + p.Name + ": Any"
		case p.Keywords:
			text = "**" + p.Name + ": Any"
		case hasDefault:
			text += " = ..."
		}
		params = append(params, text)
		doc += "\n\n" + p.Name + ": " + p.Help
		if p.Default != nil && p.Default != starlark.None && !p.Rest && !p.Keywords {
			doc += " (" + p.Default.String() + ")"
		}
	}
	returns := "Any"
	if c.Returns != nil {
		returns = w.typeOf(c.Returns)
	}
	fmt.Fprintf(w, "%sdef %s(%s) -> %s:\n", indent, c.Name, strings.Join(params, ", "), returns)
	fmt.Fprintf(w, "%s    %s\n", indent, strconv.Quote(doc))
}

func (w *stubWriter) argumentType(p *command.Param) (name string) {
	switch plain := p.Plain(); {
	case p.Choices != nil && plain.Kind() == reflect.String:
		name = "Literal[" + strings.Join(mapped(p.Choices, strconv.Quote), ", ") + "]"
	case plain.Kind() == reflect.Float64 || plain.Kind() == reflect.Int:
		name = "float | str" // or a formula
	case plain.Kind() == reflect.Array && plain.Len() == 3 && p.Spread:
		name = "Sequence[float | str] | vec | float | str"
	case plain.Kind() == reflect.Array && plain.Len() == 3:
		name = "Sequence[float | str] | vec"
	case plain.Kind() == reflect.Bool || plain.Kind() == reflect.String:
		name = w.typeOf(plain)
	case plain.Kind() == reflect.Interface:
		return "Any"
	default:
		name = "Sequence[Any]"
	}
	if p.Type.Kind() == reflect.Pointer {
		name += " | None"
	}
	return name
}

// typeOf follows command.ToValue.
func (w *stubWriter) typeOf(t reflect.Type) string {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[vector]():
		return "vec"
	case t.Implements(reflect.TypeFor[starlark.Value]()):
		return "Any"
	case kind == reflect.Pointer:
		return w.typeOf(t.Elem()) + " | Any" // or None, which scripts seldom need to test for
	case kind == reflect.Slice:
		return "list[" + w.typeOf(t.Elem()) + "]"
	case kind == reflect.Array:
		return "tuple[" + strings.Join(slices.Repeat([]string{w.typeOf(t.Elem())}, t.Len()), ", ") + "]"
	case kind == reflect.Struct:
		return w.record(t)
	case kind == reflect.String:
		return "str"
	case kind == reflect.Bool:
		return "bool"
	case kind == reflect.Float32 || kind == reflect.Float64:
		return "float"
	}
	return "int"
}

func (w *stubWriter) record(t reflect.Type) string {
	if t.NumField() == 0 {
		return "None"
	}
	if name, isKnown := w.classes[t]; isKnown {
		return name
	}
	sample, isRecord := command.ToValue(reflect.Zero(t)).(starlark.IterableMapping)
	if !isRecord {
		return "Any"
	}
	name := command.Sentence(strings.TrimSuffix(t.Name(), "Record"))
	for name == "" || slices.Contains(slices.Collect(maps.Values(w.classes)), name) {
		name += "Record"
	}
	w.classes[t] = name
	text := "\nclass " + name + ":\n"
	for i, item := range sample.Items() {
		text += "    " + command.As[string](item[0]) + ": " + w.typeOf(t.Field(i).Type) + "\n"
	}
	w.records.WriteString(text + "    def __getitem__(self, key: str) -> Any: ...\n")
	return name
}
