package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/scorp/scorp/"

// layers lists the parts of the code from the bottom up. A part is a folder and all that is under it. It may import
// itself, the helpers, and the parts that it names.
var layers = []struct{ part, imports string }{
	{"mesh", ""},
	{"scene", "mesh"},
	{"internal/shading", "mesh"},
	{"internal/empties", "scene"},
	{"internal/instances", "scene"},
	{"internal/model", "mesh internal/shading"},
	{"internal/live", "mesh scene internal/model"},
	{"internal/model/layout", "mesh scene"},
	{"internal/model/budget", "mesh scene"},
	{"internal/model/check", "mesh scene internal/model internal/model/layout"},
	{"internal/motion/rig", "mesh scene"},
	{"internal/motion/collider", "mesh scene internal/model"},
	{"internal/motion/physics", "mesh scene internal/motion/collider"},
	{"internal/display/cluster", "mesh scene internal/motion/rig"},
	{"pick", "mesh scene internal/model internal/display/cluster"},
	{"internal/display/picking", "mesh scene pick internal/display/cluster"},
	{"editor", "mesh scene internal/model"},
	{"interact", "mesh scene pick"},
	{"internal/display/environment", "scene"},
	{"internal/display/view", "mesh scene pick internal/shading internal/display/cluster internal/display/environment"},
	{"internal/display/section", "mesh scene internal/model internal/display/cluster internal/display/view"},
	{"shaders", "internal/display/view"},
	{"vk/internal/gpu", ""},
	{"vk/internal/coarse", ""},
	{"vk", "mesh scene internal/motion/rig internal/display/cluster internal/display/view shaders " +
		"internal/display/environment internal/shading vk/internal/gpu vk/internal/coarse"},
	{"objio", "mesh scene internal/shading internal/empties internal/instances internal/model internal/motion/rig"},
	{"internal/document", "mesh scene"},
	{"internal/follow", "mesh scene internal/model"},
	{"internal/command", "mesh scene interact internal/follow internal/model internal/motion/rig internal/document " +
		"internal/instances internal/live"},
	{"internal/command/script", "mesh scene editor interact objio internal/model internal/model/check " +
		"internal/document internal/command"},
	{"ops", "mesh scene editor interact internal/model internal/model/check internal/motion/rig internal/command " +
		"internal/live"},
	{"ops/builtin", "mesh scene pick editor interact objio ops internal/model internal/model/check " +
		"internal/model/layout internal/shading internal/motion/rig internal/document internal/command " +
		"internal/command/script internal/empties internal/instances internal/live internal/display/picking"},
	{"internal/verify/audit", "mesh scene"},
	{"internal/verify/meshtest", "mesh scene internal/model internal/motion/rig internal/verify/audit"},
	{"internal/verify/solidtest", "mesh internal/model internal/verify/meshtest"},
	{"internal/verify/conform", "mesh scene internal/model internal/command internal/command/script " +
		"internal/document internal/verify/audit"},
	{"objio/internal/formattest", "mesh scene objio internal/model internal/verify/audit internal/verify/meshtest"},
	{"ops/builtin/internal/opstest", "scene objio ops/builtin internal/command internal/command/script " +
		"internal/verify/meshtest"},
}

// helpers know nothing of meshes or scenes. Any part may import them, and they import only each other.
var helpers = []string{"internal/base", "internal/geom", "internal/files", "internal/inside"}

// programs may import any part.
var programs = []string{"app", "tools", "examples"}

// confined gives the only folders that may import some packages.
var confined = map[string][]string{
	"github.com/vulkan-go/vulkan":    {"vk/internal/gpu"},
	"github.com/veandco/go-sdl2":     {"app"},
	"github.com/AllenDang/cimgui-go": {"app/internal/panels"},
	module + "vk":                    {"vk", "app"},
	module + "shaders":               {"vk"},
	module + "internal/inside": {
		"mesh", "scene", "pick", "editor", "interact", "ops", "objio", "internal/command", "internal/display/picking",
		"app/internal/config", "app/internal/tool", "app/internal/panels", "vk", "internal/motion/rig",
		"app/internal/workbench", "internal/instances", "internal/live", "internal/display/section",
		"internal/model/edit", "internal/model/subdivide", "internal/model/boolean", "internal/document",
		"internal/verify/audit", "internal/model/decimate",
	},
}

func isUnder(path, folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") }

func isUnderAny(path string, folders []string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return isUnder(path, folder) })
}

// layerOf finds the deepest part that holds a package, or returns -1.
func layerOf(path string) int {
	found := -1
	for i, layer := range layers {
		if isUnder(path, layer.part) && (found < 0 || len(layer.part) > len(layers[found].part)) {
			found = i
		}
	}
	return found
}

func mayImport(path, imported string) bool {
	if isUnderAny(path, programs) || isUnderAny(imported, helpers) {
		return true
	}
	own, other := layerOf(path), layerOf(imported)
	if own < 0 || other < 0 {
		return false
	}
	return own == other || slices.Contains(strings.Fields(layers[own].imports), layers[other].part)
}

// imports gives what each package imports, by its path in the module. Tests are left out.
func imports(t *testing.T) map[string][]string {
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	all := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		if path, isPart := strings.CutPrefix(paths[0], module); isPart {
			all[path] = paths[1:]
		}
	}
	return all
}

func TestLayersNameOnlyWhatIsBelowThem(t *testing.T) {
	for i, layer := range layers {
		for _, part := range strings.Fields(layer.imports) {
			if at := layerOf(part); at < 0 || at >= i || layers[at].part != part {
				t.Errorf("%s names %s, which is no part below it", layer.part, part)
			}
		}
	}
}

func TestImportsRunOneWay(t *testing.T) {
	for path, all := range imports(t) {
		if layerOf(path) < 0 && !isUnderAny(path, helpers) && !isUnderAny(path, programs) {
			t.Errorf("%s is in no layer", path)
		}
		for _, imported := range all {
			if own, isOwn := strings.CutPrefix(imported, module); isOwn && !mayImport(path, own) {
				t.Errorf("%s may not import %s", path, own)
			}
		}
	}
}

func TestConfinedPackagesStayConfined(t *testing.T) {
	for path, all := range imports(t) {
		for _, imported := range all {
			for guarded, users := range confined {
				if isUnder(imported, guarded) && !isUnderAny(path, users) {
					t.Errorf("%s imports %s, which is only for %v", path, imported, users)
				}
			}
		}
	}
}

func TestGroupsOfOperationsShareOnlyTheKit(t *testing.T) {
	const groups = "ops/builtin/internal"
	for path, all := range imports(t) {
		for _, imported := range all {
			if isUnder(path, groups) && isUnder(imported, module+groups) && imported != module+groups+"/kit" {
				t.Errorf("%s imports %s", path, imported)
			}
		}
	}
}

func TestTheCoreBuildsWithoutCgo(t *testing.T) {
	t.Setenv("CGO_ENABLED", "0")
	const core = "./mesh ./scene ./pick ./objio/... ./ops/... ./internal/document/... ./internal/verify/... " +
		"./app/internal/input ./tools/console"
	for _, system := range []string{"linux", "windows", "darwin"} {
		t.Setenv("GOOS", system)
		if out, err := exec.Command("go", strings.Fields("build "+core)...).CombinedOutput(); err != nil {
			t.Errorf("for %s: %v\n%s", system, err, out)
		}
	}
}
