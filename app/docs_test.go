package app

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/scorp/scorp/internal/verify/meshtest"
)

func examples(t *testing.T, page, language string) (found []string) {
	text, err := os.ReadFile(filepath.Join(meshtest.Root(), "docs", page))
	for _, block := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllSubmatch(text, -1) {
		found = append(found, string(block[1]))
	}
	if len(found) == 0 {
		t.Fatalf("%s has no %s example (%v)", page, language, err)
	}
	return found
}

func TestTheManualsExamplesWork(t *testing.T) {
	for _, text := range examples(t, "config.md", "toml") {
		if _, err := configured(t, text); err != nil {
			t.Error(err)
		}
	}
	for _, c := range []struct{ page, before, after, want string }{
		// A plate of 80 × 5 × 40, less a hole of 32 sides.
		{"history.md", "", "print(math.round(measure().volume))", "15902.0"},
		{"sketches.md", "", "print(measure().genus, math.round(measure().max[0]))", "2 100.0"},
		{"play.md", "", "print(math.round(measure().max[1]))", "20.0"},
		{"materials.md", "", `new_scene(); import_file("box.glb"); print(materials()[0].texture != None)`, "True"},
		{"assets.md", "", `new_scene(); import_file("ring.glb"); print(measure().objects)`, "10"},
		{"props.md", "",
			`m = measure("stone"); print(m.faces, math.round(1000 * (m.min[0] + m.max[0])) == 0)`,
			"(1.0, 1.0, 0.0)\n288 True"},
		{"parts.md", `add_cube((20, 16, 12)); draw_circle((0, 8, 0), 2.25); extrude(-1, through=True)
export("plate.stl"); new_scene()`,
			`print([math.round(h.diameter * 10) for h in holes()], len(surfaces()))`, "[52.0] 8"},
	} {
		dir := t.TempDir()
		write(t, dir, "planks.png", example(t, "planks.png"))
		code := c.before + "\n" + strings.Join(examples(t, c.page, "python"), "select_all()\n") + c.after
		if got := finish(t, scorp(dir, "run", write(t, dir, "page.star", code))); got.stdout != c.want+"\n" {
			t.Errorf("%s gives %+v, want %s", c.page, got, c.want)
		}
	}
	const slabAndPost = "1000.0\n" // 20 × 2 × 20, and 5 × 5 × 8
	code := examples(t, "scripting.md", "python")[0]
	if got := finish(t, scorp(t.TempDir(), "run", "-c", code)); got.stdout != slabAndPost {
		t.Errorf("the script gives %+v", got)
	}
}

func TestTheManualsPluginsWork(t *testing.T) {
	dir := t.TempDir()
	all := slices.Concat(examples(t, "plugins.md", "python"), examples(t, "tools.md", "python"))
	configuredIn(t, dir, "", "manual.star", strings.Join(all, "\n"))
	write(t, dir, "a.tri", "0 0 0 2 0 0 0 2 0\r\n")
	prints(t, dir, `import_file("a.tri"); export("b.tri"); import_file("b.tri")
print(measure().area, check().large_faces)
add_cube(); post((0, 0.5, 0), height=2); print(measure().max[1])`, "4.0 0\n2.5")
	says(t, dir, "added tidy-up 1.0.0", "plugin", "add",
		zipped(t, dir, "pack.toml", examples(t, "plugins.md", "toml")[1], "a.star", "def a():\n    pass"))
}

func TestTheManualsCommandLinesWork(t *testing.T) {
	dir := t.TempDir()
	fox := meshtest.Shared(t, "corpus/gltf/Fox/Fox.gltf")
	for line := range strings.Lines(examples(t, "animation.md", "sh")[0]) {
		line, _, _ = strings.Cut(line, "#")
		args := strings.Fields(strings.Replace(line, "--turntable 36", "--turntable 2 --size 64x64", 1))[1:]
		if _, err := new(commandLine).parser().Parse(args); err != nil {
			t.Errorf("%s: %v", line, err)
		}
		if args[1] == "fox.glb" {
			args[1] = fox
			if got := finish(t, scorp(dir, args...)); got.code != 0 {
				t.Errorf("%s gives %+v", line, got)
			}
		}
	}
}

// Each page with an example is run by a test above, by one of the tutorials or by one of the config.
func TestNoPageHasAnExampleThatNothingRuns(t *testing.T) {
	run := strings.Fields("assets config history materials modelling parts play plugins props scripting sketches " +
		"solids tools bracket remix sword")
	pages, _ := filepath.Glob(filepath.Join(meshtest.Root(), "docs", "*.md"))
	tutorials, _ := filepath.Glob(filepath.Join(meshtest.Root(), "docs", "*", "*.md"))
	for _, page := range append(pages, tutorials...) {
		hasExample := regexp.MustCompile("```(python|toml)").MatchString(readIn(t, "", page))
		if hasExample && !slices.Contains(run, strings.TrimSuffix(filepath.Base(page), ".md")) {
			t.Errorf("nothing runs the examples of %s", page)
		}
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	root := meshtest.Root()
	pages, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	tutorials, _ := filepath.Glob(filepath.Join(root, "docs", "*", "*.md"))
	unused, _ := filepath.Glob(filepath.Join(root, "docs", "pictures", "*"))
	link := regexp.MustCompile(`\]\(([^):#]*)#?([^):]*)\)`)
	for _, page := range slices.Concat(pages, tutorials, []string{filepath.Join(root, "README.md")}) {
		for _, found := range link.FindAllStringSubmatch(readIn(t, "", page), -1) {
			target, anchor := page, found[2]
			if found[1] != "" {
				target = filepath.Join(filepath.Dir(page), found[1])
			}
			unused = slices.DeleteFunc(unused, func(picture string) bool { return picture == target })
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !slices.Contains(anchors(readIn(t, "", target)), anchor) {
				t.Errorf("%s: %s has no heading %q", page, target, anchor)
			}
		}
	}
	if len(unused) > 0 {
		t.Errorf("no page shows %q", unused)
	}
}

// anchors names the headings of a page as GitHub does.
func anchors(page string) (names []string) {
	spell := strings.NewReplacer(" ", "-", ",", "", ".", "", "'", "")
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(page, -1) {
		names = append(names, spell.Replace(strings.ToLower(heading[1])))
	}
	return names
}
