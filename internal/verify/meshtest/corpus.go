package meshtest

import (
	"os"
	"strconv"
	"strings"
	"testing"
)

// Known is a real file, and what other programs measure in it, in its own axes. A figure that is not known is empty.
type Known struct {
	Name, Path                        string
	Triangles, Area, Volume, Min, Max []float64
}

// Corpus lists the real files, and skips the test if they are absent.
func Corpus(t testing.TB) (rows []Known) {
	for _, columns := range Table(t, "corpus/expected.tsv") {
		row := Known{Name: columns[0], Path: Shared(t, "corpus/"+columns[0])}
		for i, figure := range []*[]float64{&row.Triangles, &row.Area, &row.Volume, &row.Min, &row.Max} {
			*figure = Numbers(columns[i+1])
		}
		rows = append(rows, row)
	}
	return rows
}

// Table gives the rows of a shared file, after its heading.
func Table(t testing.TB, name string) (rows [][]string) {
	text, err := os.ReadFile(Shared(t, name))
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		rows = append(rows, strings.Split(line, "\t"))
	}
	return rows
}

// Numbers gives those between the commas of a cell.
func Numbers(cell string) (xs []float64) {
	for word := range strings.SplitSeq(cell, ",") {
		if x, err := strconv.ParseFloat(word, 64); err == nil {
			xs = append(xs, x)
		}
	}
	return xs
}
