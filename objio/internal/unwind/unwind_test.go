package unwind

import (
	"fmt"
	"io"
	"testing"
)

func TestCatch(t *testing.T) {
	for name, c := range map[string]struct {
		read func()
		want string
	}{
		"no error": {func() { With(nil) }, "<nil>"},
		"an error": {func() { With(io.EOF) }, "EOF"},
		"the first of two": {func() {
			Fail("one")
			Fail("two")
		}, "one"},
	} {
		if got := fmt.Sprint(Catch(c.read)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestAnyOtherPanicGoesOn(t *testing.T) {
	defer func() {
		if got := recover(); got != "bug" {
			t.Errorf("it panics with %v", got)
		}
	}()
	Catch(func() { panic("bug") })
}
