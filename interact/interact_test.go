package interact

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/inside"
)

// Without its type, a list of no points could not be told from a list of no names.
func TestAnArgumentKeepsItsNameItsValueAndItsType(t *testing.T) {
	name, value := Arg("at", mgl64.Vec3{1, 2, 3}).Inside(inside.Key{})
	if name != "at" || value.Interface() != (mgl64.Vec3{1, 2, 3}) {
		t.Errorf("it is %s=%v", name, value)
	}
	_, value = Arg("points", []mgl64.Vec3(nil)).Inside(inside.Key{})
	if value.Type() != reflect.TypeFor[[]mgl64.Vec3]() || value.Len() != 0 {
		t.Errorf("no points have become %#v", value)
	}
}

// Scripts compare with these words, and surface.txt lists only the constants' names.
func TestTheWordsThatScriptsSeeStay(t *testing.T) {
	kinds := []Kind{Move, Press, Release, Text, Backspace, Delete, Tab, Enter, Escape, Undo, Choose, Leave}
	features := []Feature{Nothing, Grid, Vertex, Midpoint, Edge, Face, Centre, Axis, Tangent}
	styles := []Style{Plain, Accent, Faint, Thin, Warning, Free}
	for want, words := range map[string]string{
		"[move press release text backspace delete tab enter escape undo choose leave]": fmt.Sprint(kinds),
		"[ grid vertex midpoint edge face centre axis tangent]":                         fmt.Sprint(features),
		"[plain accent faint thin warning free]":                                        fmt.Sprint(styles),
	} {
		if words != want {
			t.Errorf("they are %s, want %s", words, want)
		}
	}
}
