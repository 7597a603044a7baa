package command

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"go.starlark.net/starlark"
)

// ParamsOf reads the parameters that the fields and tags of a struct declare. It panics on a mistake in them.
func ParamsOf[P any]() []Param {
	var params []Param
	for field := range reflect.TypeFor[P]().Fields() {
		p, err := paramOf(field)
		if err != nil {
			panic(fmt.Sprintf("ops: %s.%s: %v", reflect.TypeFor[P](), field.Name, err))
		}
		params = append(params, p)
	}
	return params
}

func paramOf(field reflect.StructField) (p Param, err error) {
	flags := strings.Split(field.Tag.Get("arg"), ",")
	p = Param{
		Name: snakeCase(field.Name), Help: field.Tag.Get("help"), Unit: field.Tag.Get("unit"), Initial: field.Tag.Get("menu"), From: field.Tag.Get("from"), Extension: field.Tag.Get("extension"),
		Type: field.Type, Min: math.Inf(-1), Max: math.Inf(1),
		Rest: slices.Contains(flags, "rest"), Spread: slices.Contains(flags, "spread"), Positive: slices.Contains(flags, "positive"),
		Pointed: slices.Contains(flags, "pointed"),
	}
	if !field.IsExported() || describe(field.Type) == "" || p.Help == "" {
		return p, fmt.Errorf("a parameter must be exported, of a supported type, and have a help tag")
	}
	if err := cmp.Or(
		among("unit", "length,angle,factor,direction,colour,image,file,new file,command", p.Unit), among("from", "click,plane,sight", p.From),
		among("arg", "required,positive,spread,rest,pointed", flags...),
	); err != nil {
		return p, err
	}
	if choices := field.Tag.Get("choices"); choices != "" {
		p.Choices = strings.Split(choices, ",")
	}
	for tag, bound := range map[string]*float64{"min": &p.Min, "max": &p.Max} {
		if text, ok := field.Tag.Lookup(tag); ok {
			if *bound, err = strconv.ParseFloat(text, 64); err != nil {
				return p, err
			}
		}
	}
	text, given := field.Tag.Lookup("default")
	switch {
	case slices.Contains(flags, "required"):
		return p, nil
	case !given:
		p.Default = ToValue(reflect.Zero(field.Type))
	case field.Type.Kind() == reflect.String:
		p.Default = starlark.String(text)
	default:
		if p.Default, err = Literal(text); err != nil {
			return p, err
		}
	}
	_, err = p.Accept(p.Default)
	return p, err
}

func among(tag, known string, values ...string) error {
	for _, value := range values {
		if value != "" && !slices.Contains(strings.Split(known, ","), value) {
			return fmt.Errorf("its %s tag has %q, and can have %s", tag, value, known)
		}
	}
	return nil
}

func snakeCase(name string) string {
	var b strings.Builder
	lower := false
	for _, r := range name {
		if unicode.IsUpper(r) && lower {
			b.WriteByte('_')
		}
		lower = unicode.IsLower(r)
		b.WriteRune(unicode.ToLower(r))
	}
	return b.String()
}
