package main

import (
	"fmt"
	"os"
	"runtime"
	"text/tabwriter"
)

// figures are measurements by name, in which less is better. That of the CPU time has cpuSuffix.
type figures map[string]float64

const cpuSuffix = "-cpu"

// contest is one row of a table.
type contest struct {
	key, title string
	peer       string  // empty if there is none
	target     float64 // the most that scorp's figure may be, over the peer's; zero for no limit
}

// printContests takes the figures of each peer by its name.
func (b *bench) printContests(contests []contest, ours figures, peers map[string]figures) error {
	if b.err != nil {
		return b.err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%d cores; times are in seconds, and those of the CPU in brackets\n\n", runtime.NumCPU())
	fmt.Fprintln(table, "work\tscorp\tpeer\t\tratio\ttarget")
	for _, c := range contests {
		fmt.Fprintln(table, c.row(ours, peers[c.peer]))
	}
	return table.Flush()
}

func (f figures) text(key string) string {
	if cpu, measured := f[key+cpuSuffix]; measured {
		return fmt.Sprintf("%.3g (%.3g)", f[key], cpu)
	}
	return fmt.Sprintf("%.4g", f[key])
}

func (c contest) row(ours, theirs figures) string {
	row := c.title + "\t" + ours.text(c.key) + "\t"
	if c.peer == "" {
		return row + "\t\t\t"
	}
	ratio := ours[c.key] / theirs[c.key]
	row += fmt.Sprintf("%s\t%s\t%.3g\t", c.peer, theirs.text(c.key), ratio)
	if c.target > 0 {
		row += fmt.Sprintf("%.2g", c.target)
	}
	if c.target > 0 && ratio > c.target {
		row += " MISSED"
	}
	return row
}
