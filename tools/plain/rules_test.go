package main

import (
	"strings"
	"testing"
)

func TestFaults(t *testing.T) {
	for _, c := range []struct{ name, code, want string }{
		{"an error tested where it is made", "if err := f(); err != nil {}", ""},
		{"an outer error tested where it is set", "if x, err = f(); err != nil {}", ""},
		{"a value declared for a switch", "switch n := f(); { case n > 0: }", ""},
		{"an assignment before an unrelated test", "if s.lone = false; save {}", hiddenInIf},
		{"a call before a test", "if f(); done {}", hiddenInIf},
		{"a count before a test", "if n++; n > 3 {}", hiddenInIf},
		{"a declaration that the test ignores", "if n := f(); done { g(n) }", hiddenInIf},
		{"a swap", "a[i], a[j] = a[j], a[i]", ""},
		{"two ends", "a, b := m.Position(e.A), m.Position(e.B)", ""},
		{"a range", "low, high = min(low, x), max(high, x)", ""},
		{"an append beside a count", "parts, n = append(parts, p), n+1", manyActions},
		{"a line of 120 columns", "f(" + strings.Repeat("x", 113) + ")", ""},
		{"a line of 121 columns", "f(" + strings.Repeat("x", 114) + ")", tooWide},
		{"a long tag", "type p struct{ A int `help:\"" + strings.Repeat("x", 120) + "\"` }", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			faults, err := faultsOf("case.go", []byte("package p\nfunc _() {\n\t"+c.code+"\n}\n"))
			if err != nil {
				t.Fatal(err)
			}
			got := ""
			for _, f := range faults {
				got += f.cause
			}
			if got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
