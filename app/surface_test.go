package app

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"github.com/alecthomas/kong"

	"github.com/scorp/scorp/internal/verify/meshtest"
)

const modulePath = "github.com/scorp/scorp"

// Each line of surface.txt is a promise. With -update this adds to it, and nothing takes a line away.
func TestThePublicSurfaceOnlyGrows(t *testing.T) {
	committed, _ := os.ReadFile(filepath.Join(meshtest.Root(), "docs/surface.txt"))
	promised := strings.FieldsFunc(string(committed), func(r rune) bool { return r == '\n' })
	present := slices.Concat(goSurface(t), scriptSurface(t), flagSurface(), configSurface(t))
	for _, line := range promised {
		if !slices.Contains(present, line) {
			t.Errorf("this was promised, and is gone: %s", line)
		}
	}
	all := slices.Concat(promised, present)
	slices.Sort(all)
	keepCurrent(t, "docs/surface.txt", strings.Join(slices.Compact(all), "\n")+"\n")
}

// isPromised reports whether other modules may rely on a package. The renderer and its shaders serve app alone.
func isPromised(path string) bool {
	folder, isOurs := strings.CutPrefix(path, modulePath+"/")
	return isOurs && !strings.Contains(path, "/internal") && folder != "vk" && folder != "shaders"
}

func goSurface(t *testing.T) (lines []string) {
	list := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}",
		"./mesh/...", "./scene/...", "./pick", "./editor", "./interact",
		"./objio/...", "./ops/...", "./app", "./examples")
	list.Dir = meshtest.Root()
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	exports := map[string]string{}
	public := []string{}
	for line := range strings.Lines(string(out)) {
		path, exportFile, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		exports[path] = exportFile
		if isPromised(path) {
			public = append(public, path)
		}
	}
	openExport := func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) }
	packages := importer.ForCompiler(token.NewFileSet(), "gc", openExport)
	for _, path := range public {
		pkg, err := packages.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		lines = append(lines, "go "+strings.TrimPrefix(path, modulePath+"/"))
		for _, name := range pkg.Scope().Names() {
			if token.IsExported(name) {
				lines = append(lines, describeObject(t, "go "+pkg.Name()+"."+name, pkg.Scope().Lookup(name))...)
			}
		}
	}
	return lines
}

func describeObject(t *testing.T, name string, o types.Object) (lines []string) {
	add := func(name string, of types.Type) {
		if takesInternalType(of) {
			return
		}
		if f, ok := of.(*types.Signature); ok && f.TypeParams() == nil { // the names of its parameters are no promise
			of = types.NewSignatureType(nil, nil, nil, unnamed(f.Params()), unnamed(f.Results()), f.Variadic())
		}
		lines = append(lines, name+" "+types.TypeString(of, func(p *types.Package) string {
			if strings.Contains(p.Path(), "/internal/") {
				t.Errorf("%s shows %s", name, p.Path())
			}
			return p.Name()
		}))
	}
	if _, isType := o.(*types.TypeName); !isType {
		add(name, o.Type())
		return lines
	}
	var addFields func(types.Type)
	addFields = func(of types.Type) {
		structure, isStruct := of.Underlying().(*types.Struct)
		if !isStruct {
			return
		}
		for f := range structure.Fields() {
			if f.Exported() {
				add(name+"."+f.Name(), f.Type())
			} else if f.Embedded() {
				addFields(f.Type())
			}
		}
	}
	if _, isStruct := o.Type().Underlying().(*types.Struct); isStruct {
		lines = append(lines, name+" struct")
		addFields(o.Type())
	} else if sealed, is := o.Type().Underlying().(*types.Interface); is && isSealed(sealed) {
		for method := range sealed.Methods() {
			add(name+"."+method.Name(), method.Type())
		}
	} else {
		add(name, o.Type().Underlying())
	}
	for method := range types.NewMethodSet(types.NewPointer(o.Type())).Methods() {
		if method.Obj().Exported() {
			add(name+"."+method.Obj().Name(), method.Type())
		}
	}
	return lines
}

// isSealed reports an interface that no other module can implement, and that may therefore grow.
func isSealed(i *types.Interface) bool {
	return slices.ContainsFunc(slices.Collect(i.Methods()), func(m *types.Func) bool {
		return takesInternalType(m.Type())
	})
}

// takesInternalType reports a function that no other module can call, and that is therefore no promise.
func takesInternalType(t types.Type) bool {
	function, isFunction := t.(*types.Signature)
	return isFunction && strings.Contains(types.TypeString(function.Params(), nil), modulePath+"/internal/")
}

func unnamed(list *types.Tuple) *types.Tuple {
	var bare []*types.Var
	for v := range list.Variables() {
		bare = append(bare, types.NewParam(token.NoPos, nil, "", v.Type()))
	}
	return types.NewTuple(bare...)
}

func scriptSurface(t *testing.T) (lines []string) {
	settings, err := configured(t, "")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range settings.Registry.All() {
		lines = append(lines, "script "+c.Name)
		for i, p := range c.Params {
			usual := p.Default
			if usual == nil {
				usual = starlark.String("(required)")
			}
			lines = append(lines, fmt.Sprintf("script %s argument %d %s=%v", c.Name, i+1, p.Name, usual))
			for _, choice := range p.Choices {
				lines = append(lines, fmt.Sprintf("script %s %s=%q", c.Name, p.Name, choice))
			}
		}
	}
	got := finish(t, scorp(t.TempDir(), "run", "-c", `
add_cube()
helpers = dict(math=math, json=json, param=param, clock=clock, beside=beside, mesh_of=mesh_of, operation=operation,
               history_starts=history_starts, builtin=builtin, meshes=meshes, vec=vec, random=random, noise=noise,
               print_check=print_check, file_format=file_format)
for name in helpers:
    print("script", name)
for name, members in dict(mesh_of=dir(mesh_of()), measure=measure().keys(), check=check().keys(),
                          vec=dir(vec(0, 0, 0)), random=dir(random()), object=object(objects()[0]).keys(),
                          raycast=raycast((0, 5, 0), (0, -1, 0)).keys()).items():
    for member in members:
        print("script %s().%s" % (name, member))
`))
	if got.code != 0 {
		t.Fatalf("%+v", got)
	}
	return append(lines, strings.Split(strings.TrimSpace(got.stdout), "\n")...)
}

func flagSurface() (lines []string) {
	root := new(commandLine).parser().Model.Node
	for _, n := range slices.Concat(root.Children, root.Leaves(false), []*kong.Node{root}) {
		lines = append(lines, "flag "+n.FullPath())
		for _, f := range n.Flags {
			lines = append(lines, "flag "+n.FullPath()+" --"+f.Name)
			if f.Short != 0 {
				lines = append(lines, "flag "+n.FullPath()+" -"+string(f.Short))
			}
		}
	}
	return lines
}

// configSurface asks each table for a key that it lacks, since the error lists those that it has.
func configSurface(t *testing.T) (lines []string) {
	headers := []string{
		"", "[keys]", "[window]", "[scripts]", "[history]",
		"[lights.NAME]", "[[lights.NAME.lamps]]", "[ops.NAME]", "[ops.NAME.params.NAME]",
	}
	for _, header := range headers {
		text := header + "\nqqqqqqqq = 1\n"
		if strings.Contains(header, "params") {
			text += "default = 1\n"
		}
		_, err := configured(t, text)
		_, keys, listed := strings.Cut(fmt.Sprint(err), "here there can be ")
		if !listed {
			t.Fatalf("%s gives %v", header, err)
		}
		for key := range strings.SplitSeq(keys, ", ") {
			lines = append(lines, "config "+strings.TrimPrefix(strings.Trim(header, "[]")+"."+key, "."))
		}
	}
	return lines
}
