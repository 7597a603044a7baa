package app

import (
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/scorp/scorp/app/internal/input"
)

type keysCommand struct{}

func (*keysCommand) Run(p *program) error {
	settings, err := p.configureAndTell(&p.window.Bench)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, mode := range input.Modes {
		for _, b := range settings.Keys[mode] {
			fmt.Fprintf(table, "%s\t%s\t%s\n", mode, b.Chord, strings.Join(strings.Fields(b.Text), " "))
		}
	}
	return table.Flush()
}
