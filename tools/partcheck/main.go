// Partcheck takes folders of STL and 3MF parts. It repairs each part, cuts it with a turned cube and with turned copies
// of itself, exports each result, and recounts the file with readers of its own. With -steps holes it widens,
// narrows, moves and removes every hole instead. With fillets it rounds each chain in turn, and with offsets it grows,
// shrinks and hollows the part.
//
//	go run ./tools/partcheck [flags] FOLDER...
package main

import (
	"cmp"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

type options struct {
	steps   []string
	formats []string      // the extensions to export
	limit   time.Duration // for all the steps of one part
	verbose bool
}

func main() {
	only := flag.String("only", "", "a regular expression that a part's path must match")
	steps := flag.String("steps", usualSteps, "the steps to check; also holes, fillets, offsets, 31y and 0.01y")
	formats := flag.String("formats", "stl", "the formats to export, of stl, 3mf and glb")
	limit := flag.Duration("limit", 2*time.Minute, "the time limit for each part")
	verbose := flag.Bool("v", false, "say what repair did to each part")
	flag.Parse()

	o := options{
		steps: strings.Split(*steps, ","), formats: strings.Split(*formats, ","), limit: *limit, verbose: *verbose,
	}
	faults, err := run(flag.Args(), *only, o, os.Stdout)
	if err != nil {
		fmt.Fprintln(os.Stderr, "partcheck:", err)
		os.Exit(2)
	}
	if faults > 0 {
		os.Exit(1)
	}
}

func (o options) validate() error {
	for _, step := range o.steps {
		if _, isCut := cutters[step]; !isCut && step != repairStep && sweeps[step] == nil {
			return fmt.Errorf("there is no step %q", step)
		}
	}
	for _, format := range o.formats {
		if readers[format] == nil {
			return fmt.Errorf("there is no format %q", format)
		}
	}
	return nil
}

// run returns the number of steps that had a fault.
func run(folders []string, only string, o options, report io.Writer) (faults int, err error) {
	if err := o.validate(); err != nil {
		return 0, err
	}
	paths, err := findParts(folders, only)
	if err != nil {
		return 0, err
	}
	scratch, err := os.MkdirTemp("", "partcheck")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(scratch)

	var results []result
	for _, path := range paths {
		r := checkPart(path, scratch, o)
		r.print(report)
		results = append(results, r)
	}
	faults = printRates(report, results)
	printSlowest(report, results)
	return faults, nil
}

func findParts(folders []string, only string) (paths []string, err error) {
	filter, err := regexp.Compile(only)
	if err != nil {
		return nil, err
	}
	visit := func(path string, entry fs.DirEntry, err error) error {
		extension := strings.ToLower(filepath.Ext(path))
		if err == nil && !entry.IsDir() && (extension == ".stl" || extension == ".3mf") && filter.MatchString(path) {
			paths = append(paths, path)
		}
		return err
	}
	for _, folder := range folders {
		if err := filepath.WalkDir(folder, visit); err != nil {
			return nil, err
		}
	}
	if paths == nil {
		return nil, fmt.Errorf("found no STL or 3MF part in %q", folders)
	}
	return paths, nil
}

func (r result) print(report io.Writer) {
	for _, o := range r.outcomes {
		for _, note := range o.notes {
			fmt.Fprintf(report, "note %s, %s: %s\n", filepath.Base(r.path), o.step, note)
		}
		tell := func(verdict string, err error) {
			if err != nil {
				fmt.Fprintf(report, "%s %s, %s: %v; scorp run -c '%s'\n", verdict, filepath.Base(r.path), o.step, err,
					strings.ReplaceAll(o.script, "'", `'\''`))
			}
		}
		tell("FAULT", o.fault)
		tell("refused", o.refusal)
	}
}

func printRates(report io.Writer, results []result) (faults int) {
	var steps []string
	tried := map[string]int{}
	failed := map[string]int{}
	refused := map[string]int{}
	soundParts := 0
	for _, r := range results {
		before := faults
		for _, o := range r.outcomes {
			if tried[o.step] == 0 {
				steps = append(steps, o.step)
			}
			tried[o.step]++
			if o.refusal != nil {
				refused[o.step]++
			}
			if o.fault != nil {
				failed[o.step]++
				faults++
			}
		}
		if faults == before {
			soundParts++
		}
	}
	for _, step := range steps {
		rate := 100 * float64(failed[step]) / float64(tried[step])
		fmt.Fprintf(report, "%-7s %d faults in %d (%.1f%%)", step, failed[step], tried[step], rate)
		if refused[step] > 0 {
			share := 100 * float64(refused[step]) / float64(tried[step])
			fmt.Fprintf(report, ", and %d refused (%.1f%%)", refused[step], share)
		}
		fmt.Fprintln(report)
	}
	fmt.Fprintf(report, "%d of %d parts had no fault\n", soundParts, len(results))
	return faults
}

func printSlowest(report io.Writer, results []result) {
	const shown = 5
	slowestFirst := func(a, b result) int { return cmp.Compare(b.took, a.took) }
	fmt.Fprintln(report, "slowest:")
	for _, r := range slices.SortedFunc(slices.Values(results), slowestFirst)[:min(shown, len(results))] {
		fmt.Fprintf(report, "%7.1f s  %s, %d triangles\n", r.took.Seconds(), r.path, r.triangles)
	}
}
