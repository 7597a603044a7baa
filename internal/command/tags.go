package command

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"go.starlark.net/starlark"
)

// What the tags may say.
var (
	units    = []Unit{Length, Angle, Factor, Direction, Colour, Image, File, NewFile, CommandName}
	sources  = []Source{FromClick, FromPlane, FromSight, FromAxes, FromFace, FromLine, FromSpot, FromStroke}
	argFlags = []string{"required", "positive", "spread", "rest", "pointed"}
	meanings = []Meaning{
		MeansOffset, MeansPivot, MeansPath, MeansFrames, MeansSigned, MeansLevels, MeansObject, MeansMaterial,
		MeansCheck, MeansLineage, MeansOutward, MeansDiameter, MeansSection, MeansNear, MeansThrough, MeansElements,
		MeansFormula, MeansScript, MeansSnap, MeansPack, MeansCoordinate, MeansPicks, MeansTemplate,
		MeansOption, MeansFrame, MeansCombine, MeansRadius,
	}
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

func paramOf(field reflect.StructField) (Param, error) {
	tag := field.Tag
	flags := strings.Split(tag.Get("arg"), ",")
	p := Param{
		Name:      snakeCase(field.Name),
		Type:      field.Type,
		Help:      tag.Get("help"),
		Unit:      Unit(tag.Get("unit")),
		From:      Source(tag.Get("from")),
		Means:     Meaning(tag.Get("means")),
		Initial:   tag.Get("menu"),
		Symbol:    tag.Get("symbol"),
		Extension: tag.Get("extension"),
		Min:       math.Inf(-1),
		Max:       math.Inf(1),
		Rest:      slices.Contains(flags, "rest"),
		Spread:    slices.Contains(flags, "spread"),
		Positive:  slices.Contains(flags, "positive"),
		Pointed:   slices.Contains(flags, "pointed"),
	}
	if !field.IsExported() || describe(field.Type) == "" || p.Help == "" {
		return p, errors.New("a parameter must be exported, of a supported type, and have a help tag")
	}
	if choices := tag.Get("choices"); choices != "" {
		p.Choices = strings.Split(choices, ",")
	}
	err := errors.Join(
		checkTag("unit", units, p.Unit),
		checkTag("from", sources, p.From),
		checkTag("means", meanings, p.Means),
		checkTag("arg", argFlags, flags...),
		readBound(&p.Min, tag, "min"),
		readBound(&p.Max, tag, "max"),
	)
	if err != nil || slices.Contains(flags, "required") {
		return p, err
	}
	if p.Default, err = defaultOf(field); err != nil {
		return p, err
	}
	_, err = p.Accept(p.Default)
	return p, err
}

func checkTag[T ~string](tag string, known []T, values ...T) error {
	for _, value := range values {
		if value != "" && !slices.Contains(known, value) {
			return fmt.Errorf("its %s tag has %q, and can have %q", tag, value, known)
		}
	}
	return nil
}

func readBound(bound *float64, tag reflect.StructTag, key string) (err error) {
	if text, given := tag.Lookup(key); given {
		*bound, err = strconv.ParseFloat(text, 64)
	}
	return err
}

func defaultOf(field reflect.StructField) (starlark.Value, error) {
	text, given := field.Tag.Lookup("default")
	switch {
	case !given:
		return ToValue(reflect.Zero(field.Type)), nil
	case field.Type.Kind() == reflect.String:
		return starlark.String(text), nil
	}
	return Literal(text)
}

func snakeCase(name string) string {
	var b strings.Builder
	afterLower := false
	for _, r := range name {
		if unicode.IsUpper(r) && afterLower {
			b.WriteByte('_')
		}
		afterLower = unicode.IsLower(r)
		b.WriteRune(unicode.ToLower(r))
	}
	return b.String()
}
