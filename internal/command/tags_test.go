package command

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestAMistakenTagIsRefused(t *testing.T) {
	for _, c := range []struct{ name, tag, want string }{
		{"unit", `unit:"lenght"`, `its unit tag has "lenght"`},
		{"flag", `arg:"positive,requried"`, `its arg tag has "requried"`},
		{"source", `from:"tap"`, `its from tag has "tap"`},
		{"meaning", `means:"well"`, `its means tag has "well"`},
		{"bound", `min:"few"`, `"few"`},
		{"default out of bounds", `max:"0.5"`, "size must be at most 0.5"},
	} {
		tag := reflect.StructTag(c.tag + ` help:"h" default:"1"`)
		_, err := paramOf(reflect.StructField{Name: "Size", Type: reflect.TypeFor[float64](), Tag: tag})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s gives %v, want %s", c.name, err, c.want)
		}
	}
}

func TestTagsBecomeParameters(t *testing.T) {
	type params struct {
		WallWidth float64 `default:"1/4" min:"0" max:"2" unit:"length" from:"click" means:"signed" help:"how thick"`
		KeepUVs   bool    `help:"h"`
		Style     string  `arg:"required" choices:"a,b" help:"h"`
		Limit     *int    `help:"h"`
	}
	c := Command{Name: "wall", Params: ParamsOf[params]()}
	const want = "wall(wall_width=0.25, keep_uvs=False, style, limit=None)"
	if got := c.Signature(); got != want {
		t.Errorf("the signature is %s, want %s", got, want)
	}
	p := c.Params[0]
	if p.Min != 0 || p.Max != 2 || p.Unit != Length || p.From != FromClick || p.Means != MeansSigned {
		t.Errorf("the width is %+v", p)
	}
	if got := c.Params[2].Choices; !slices.Equal(got, []string{"a", "b"}) {
		t.Errorf("the choices are %q", got)
	}
}
