// Killtest kills random editing runs at random moments, and checks that each journal gives back exactly a committed
// state, no older than the last that it acknowledged.
package main

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/document/journal"
	"github.com/scorp/scorp/internal/verify/audit"
)

const childFlag = "-as-editor"

func main() {
	if len(os.Args) == 4 && os.Args[1] == childFlag {
		seed, _ := strconv.ParseUint(os.Args[3], 10, 64)
		editForEver(os.Args[2], seed)
	}
	kills := flag.Int("kills", 200, "how many runs to kill")
	flag.Parse()
	if err := killMany(*kills, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "killtest:", err)
		os.Exit(1)
	}
}

// editForEver prints the number of each command once the journal has acknowledged its outcome.
func editForEver(folder string, seed uint64) {
	j := journal.Start(folder, func(err error) { log.Fatal(err) })
	e := newEditor(seed)
	var recorded atomic.Int64
	go func() {
		for {
			if n := recorded.Load(); n > 0 && j.Flush() == nil {
				fmt.Println(n)
			}
			time.Sleep(time.Millisecond)
		}
	}()
	for {
		e.edit()
		j.Record(journal.Work{Document: document.Document{History: e.History}, File: e.File})
		recorded.Add(1)
	}
}

func killMany(kills int, report io.Writer) error {
	commands, ahead := 0, 0
	for seed := range uint64(kills) {
		acknowledged, recovered, err := killOne(seed)
		if err != nil {
			return fmt.Errorf("seed %d: %w", seed, err)
		}
		commands += recovered
		if recovered > acknowledged {
			ahead++
		}
	}
	fmt.Fprintf(report, "%d kills after %d commands in all: each recovered a committed state, "+
		"and %d a newer one than was acknowledged\n", kills, commands, ahead)
	return nil
}

// killOne returns how many commands the journal had acknowledged, and how many it gives back.
func killOne(seed uint64) (acknowledged, recovered int, err error) {
	folder, err := os.MkdirTemp("", "scorp-kill")
	if err != nil {
		return 0, 0, err
	}
	defer os.RemoveAll(folder)
	if acknowledged, err = runAndKill(folder, seed); err != nil {
		return 0, 0, err
	}
	found, problems := journal.Find(folder)
	if len(found) != 1 {
		return 0, 0, fmt.Errorf("%d journals were found: %v", len(found), problems)
	}
	work, err := found[0].Load()
	if err != nil {
		return 0, 0, err
	}
	recovered, err = findInReplay(seed, acknowledged, work.History)
	return acknowledged, recovered, err
}

// runAndKill starts an editor, kills it a random while after its first acknowledgement, and returns its last.
func runAndKill(folder string, seed uint64) (acknowledged int, err error) {
	const longestDelay = 600 * time.Millisecond
	self, _ := os.Executable()
	child := exec.Command(self, childFlag, folder, fmt.Sprint(seed))
	child.Stderr = os.Stderr
	printed, _ := child.StdoutPipe()
	if err := child.Start(); err != nil {
		return 0, err
	}
	random := rand.New(rand.NewPCG(seed, 1))
	delay := time.Duration(random.Int64N(int64(longestDelay)))
	lines := bufio.NewScanner(printed)
	for lines.Scan() {
		if acknowledged == 0 {
			time.AfterFunc(delay, func() { child.Process.Kill() })
		}
		acknowledged, _ = strconv.Atoi(lines.Text())
	}
	child.Wait()
	if child.ProcessState.Exited() {
		return 0, errors.New("the editor ended by itself")
	}
	return acknowledged, nil
}

// findInReplay makes the same edits again, and returns after how many, from the acknowledged ones on, it has the same
// history.
func findInReplay(seed uint64, acknowledged int, recovered document.History) (int, error) {
	const furthestAhead = 20_000
	e := newEditor(seed)
	for n := 1; n < acknowledged+furthestAhead; n++ {
		// Ahead of the acknowledged state, a commit may also stand for the one just before a new step.
		e.edit()
		before, _ := e.History.Drop()
		if n >= acknowledged && same(e.History, recovered) || n > acknowledged && same(before, recovered) {
			return n, nil
		}
	}
	step := recovered.Current().Number
	return 0, fmt.Errorf("step %d was recovered, and is no state from command %d on", step, acknowledged)
}

// same compares the steps of two histories, their current scenes, and the scenes before those.
func same(a, b document.History) bool {
	if a.Current().Number != b.Current().Number || !slices.EqualFunc(a.Line(), b.Line(), sameStep) {
		return false
	}
	earlierA, _ := a.Undo()
	earlierB, _ := b.Undo()
	return sameScene(a, b) && sameScene(earlierA, earlierB)
}

func sameStep(a, b *document.Step) bool {
	trimmedAlike := (a.Scene == nil) == (b.Scene == nil)
	return a.Invocation.String() == b.Invocation.String() && a.Report == b.Report && trimmedAlike
}

func sameScene(a, b document.History) bool {
	return audit.Dump(a.Current().Scene) == audit.Dump(b.Current().Scene)
}
