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
	text, err := os.ReadFile(Shared(t, "corpus/expected.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		columns := strings.Split(line, "\t")
		row := Known{Name: columns[0], Path: Shared(t, "corpus/"+columns[0])}
		for i, figure := range []*[]float64{&row.Triangles, &row.Area, &row.Volume, &row.Min, &row.Max} {
			for word := range strings.SplitSeq(columns[i+1], ",") {
				if x, err := strconv.ParseFloat(word, 64); err == nil {
					*figure = append(*figure, x)
				}
			}
		}
		rows = append(rows, row)
	}
	return rows
}
