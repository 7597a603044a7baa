package command

import (
	"reflect"
	"testing"
)

func TestAMisspeltTagIsRefused(t *testing.T) {
	for _, tag := range []reflect.StructTag{`unit:"lenght"`, `arg:"positive,requried"`, `from:"tap"`} {
		if _, err := paramOf(reflect.StructField{Name: "Size", Type: reflect.TypeFor[float64](), Tag: tag + ` help:"h" default:"1"`}); err == nil {
			t.Errorf("%s is accepted", tag)
		}
	}
}
