package words

import (
	"fmt"
	"strings"
	"testing"
)

func TestWordsAndTheirLines(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"blank lines":     {"a b\n\n c", "1:a 1:b 3:c"},
		"comments":        {"# x\na#y\nb # z", "2:a 3:b"},
		"Microsoft's NaN": {"-1.#IND", "1:-1.#IND"},
		"CR":              {"a\rb\r\nc", "1:a 2:b 3:c"},
		"no-break space":  {"a\u00a0b", "1:a 1:b"},
		"DOS end mark":    {"a\n\x1a", "1:a"},
	} {
		var got []string
		r := NewReader(Text([]byte(c.text)))
		for word := r.Word(); word != nil; word = r.Word() {
			got = append(got, fmt.Sprintf("%d:%s", r.Line, word))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %q, want %s", name, got, c.want)
		}
	}
}

func TestTheFirstFaultIsKept(t *testing.T) {
	for text, want := range map[string]string{
		"9 1,5 1D1 -2": "<nil>",
		"10 x":         "line 1: the count is 10, and must be a whole number from 0 to 9",
		"1\nx y":       `line 2: "x" is not a number`,
		"1 0 inf 0":    "line 1: +Inf is not a finite number within 1e+15 of the origin",
		"1 0 0":        "line 1: the file ends where a number is needed",
	} {
		r := NewReader([]byte(text))
		r.Whole("the count", 9)
		r.Point()
		if got := fmt.Sprint(r.Err); got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func TestOneLine(t *testing.T) {
	for name, want := range map[string]string{" a\nb ": "a b", `a\`: "a_", "Würfel": "Würfel"} {
		if got := OneLine(name); got != want {
			t.Errorf("%q gives %q, want %q", name, got, want)
		}
	}
}
