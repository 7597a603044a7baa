package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/scorp/scorp/"

// layers gives what each part may import of the others, directly or not. A part includes its sub-packages.
var layers = map[string]string{
	"mesh":              "",
	"internal/model":    "mesh",
	"internal/inside":   "mesh scene",
	"scene":             "mesh",
	"internal/rig":      "mesh scene",
	"internal/cluster":  "mesh scene internal/rig",
	"internal/check":    "mesh scene internal/model",
	"internal/pick":     "mesh scene internal/rig internal/cluster",
	"objio":             "mesh scene internal/rig",
	"internal/document": "mesh scene",
	"internal/command":  "mesh scene internal/rig internal/document",
	"ops":               "mesh internal/model internal/check scene internal/rig internal/cluster internal/pick objio internal/document internal/command",
	"internal/collider": "mesh scene internal/model",
	"internal/physics":  "mesh scene internal/model internal/collider",
	"internal/audit":    "mesh scene",
	"internal/conform":  "mesh scene internal/model internal/rig internal/audit internal/document internal/command",
	"internal/shaders":  "",
	"internal/gpu":      "",
	"internal/view":     "mesh scene internal/rig internal/cluster internal/pick",
	"internal/vk":       "mesh scene internal/rig internal/cluster internal/pick internal/shaders internal/gpu internal/view",
}

// helpers know nothing of the layers, and any of those may use them.
var helpers = strings.Fields("internal/paged internal/parallel internal/geom internal/safefile internal/textfile internal/spelling internal/sorted internal/wire internal/planar internal/picture internal/malloc internal/inside internal/coarse")

func partOf(path string) string {
	path = strings.TrimPrefix(path, module)
	parts := strings.Split(path, "/")
	if parts[0] == "internal" {
		return parts[0] + "/" + parts[1]
	}
	return parts[0]
}

func TestImportsRunOneWay(t *testing.T) {
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		part := partOf(paths[0])
		allowed, layered := layers[part]
		if !layered && !slices.Contains(helpers, part) {
			if !slices.Contains([]string{"app", "tools", "examples", "internal/meshtest", "github.com"}, part) {
				t.Errorf("%s is in no layer", paths[0])
			}
			continue
		}
		for _, path := range paths[1:] {
			other := partOf(path)
			switch {
			case strings.HasPrefix(path, module) && other != part && !slices.Contains(helpers, other) && !slices.Contains(strings.Fields(allowed), other),
				strings.Contains(path, "go-sdl2"),
				strings.Contains(path, "vulkan-go") && part != "internal/gpu" && part != "internal/vk":
				t.Errorf("%s may not depend on %s", paths[0], path)
			}
		}
	}
}

func TestTheCoreBuildsWithoutCgo(t *testing.T) {
	t.Setenv("CGO_ENABLED", "0")
	if out, err := exec.Command("go", "build", "./mesh/...", "./scene/...", "./internal/pick/...", "./objio/...", "./ops/...").CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
