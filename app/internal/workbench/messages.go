package workbench

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
)

// Tone is the kind of a message.
type Tone int

const (
	Reported Tone = iota
	Printed
	Typed
	Warned
	Failed
)

// Message is one line for the user.
type Message struct {
	Tone Tone
	Text string
}

const (
	logLength = 2000
	alertTime = 8 * time.Second
)

// Messages goes both to the terminal and to the window.
type Messages struct {
	Log      []Message
	Logged   int    // in all, including those that have left Log
	Failures int    // in all
	Latest   string // the latest report

	alerts         []Message
	alertEnds      time.Time
	stdout, stderr io.Writer
}

// Note adds a line to the log, and keeps it from the terminal. A warning or an error also shows over the view.
func (m *Messages) Note(tone Tone, text string) {
	if len(m.Log) == 2*logLength {
		m.Log = slices.Delete(m.Log, 0, logLength)
	}
	m.Log = append(m.Log, Message{tone, text})
	m.Logged++
	if tone == Warned || tone == Failed {
		m.alerts = []Message{{tone, text}}
		m.alertEnds = time.Now().Add(alertTime)
	}
}

// advise tells of some things that the user should know. They show over the view together.
func (m *Messages) advise(lines []string) {
	var all []Message
	for _, line := range lines {
		fmt.Fprintln(m.stderr, "scorp: note:", line)
		m.Note(Warned, line)
		all = append(all, Message{Warned, line})
	}
	if all != nil {
		m.alerts = all
	}
}

// Report tells of something done.
func (m *Messages) Report(line string) {
	fmt.Fprintln(m.stdout, line)
	m.Note(Reported, line)
	m.Latest = line
}

func (m *Messages) print(line string) {
	fmt.Fprintln(m.stdout, line)
	m.Note(Printed, line)
}

// Warn tells of something amiss that stops nothing.
func (m *Messages) Warn(line string) {
	fmt.Fprintln(m.stderr, "scorp: warning:", line)
	m.Note(Warned, line)
}

// Fail tells of an error.
func (m *Messages) Fail(err error) {
	if errors.Is(err, command.ErrDeclined) {
		return
	}
	fmt.Fprintln(m.stderr, "scorp:", err)
	m.Failures++
	lines := append([]string{err.Error()}, script.Traceback(err)...)
	for _, line := range lines[1:] {
		fmt.Fprintln(m.stderr, " ", line)
	}
	for _, line := range lines {
		m.Note(Failed, line)
	}
	m.alerts = []Message{{Failed, strings.Join(lines, "\n")}}
}

// Alerts returns the warnings or the error to show over the view, and for how much longer.
func (m *Messages) Alerts() ([]Message, time.Duration) {
	left := time.Until(m.alertEnds)
	if left <= 0 {
		return nil, 0
	}
	return m.alerts, left
}

func (m *Messages) dismissAlert() { m.alertEnds = time.Time{} }
