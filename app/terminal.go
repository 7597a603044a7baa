package app

import (
	"fmt"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/scorp/scorp/internal/command"
)

// eraseLine has no escape sequence, which Windows's older console would print.
var eraseLine = "\r" + strings.Repeat(" ", 70) + "\r"

// terminal prints a session's messages, and shows progress if standard error is a terminal.
type terminal struct {
	interactive bool
	quietSince  time.Time
	showing     bool
}

func newTerminal() terminal {
	return terminal{interactive: term.IsTerminal(int(os.Stderr.Fd())), quietSince: time.Now()}
}

func (t *terminal) output() command.Output {
	printer := func(to *os.File, prefix string) func(string) {
		return func(line string) {
			t.clear()
			fmt.Fprintln(to, prefix+line)
		}
	}
	return command.Output{
		Print:    printer(os.Stdout, ""),
		Report:   printer(os.Stderr, ""),
		Warn:     printer(os.Stderr, "scorp: warning: "),
		Progress: t.progress,
	}
}

func (t *terminal) progress(what string, done float64) {
	const width = 30
	if !t.interactive || time.Since(t.quietSince) < 100*time.Millisecond {
		return
	}
	filled := int(width * min(1, max(0, done)))
	bar := strings.Repeat("#", filled) + strings.Repeat(".", width-filled)
	fmt.Fprintf(os.Stderr, "%s%s [%s] %3.0f%%", eraseLine, what, bar, 100*done)
	t.quietSince = time.Now()
	t.showing = true
}

func (t *terminal) clear() {
	if t.showing {
		fmt.Fprint(os.Stderr, eraseLine)
	}
	t.quietSince = time.Now()
	t.showing = false
}
