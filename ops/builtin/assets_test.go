package builtin_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/scorp/scorp/ops/builtin/internal/opstest"
	"github.com/scorp/scorp/scene"
)

// exported runs a script that writes a.glb.
func exported(t *testing.T, script string) *gltf.Document {
	t.Helper()
	t.Chdir(t.TempDir())
	opstest.Run(t, script)
	doc, err := gltf.Open("a.glb")
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestShadingDecidesHowManyVerticesAreExported(t *testing.T) {
	for script, want := range map[string]int{
		"add_cube()":                            24,
		"add_cube(); shade('smooth')":           8,
		"add_cube(); shade('auto', 89)":         24,
		"add_cube(); shade('auto', 91)":         8,
		"add_cylinder(sides=32); shade()":       4 * 32,
		"add_cylinder(sides=32); shade('flat')": 6 * 32,
		"add_cube(); shade('smooth'); " + opstest.SelectTop + "select_mode('edge'); mark_sharp()": 12,
		"add_sphere(); shade('smooth'); select_vertices(near=(0, 9, 0)); move((0, 0.01, 0))":      66,
	} {
		doc := exported(t, script+"; export('a.glb')")
		normals, has := doc.Meshes[0].Primitives[0].Attributes[gltf.NORMAL]
		if got := doc.Accessors[normals].Count; !has || got != want {
			t.Errorf("%s: there are %d, want %d", script, got, want)
		}
	}
}

func TestEachEngineGetsItsNames(t *testing.T) {
	const prop = `add_sphere(levels=3, name="Rock"); make_lods(1); add_empty((0, 1, 0), "Top"); `
	for arguments, want := range map[string]string{
		`engine="godot", collision="hull"`: "Rock Rock_collision0-convcolonly Top",
		`engine="unity", collision="box"`:  "Rock Rock_Collider0 Rock_LOD0 Rock_LOD1 Top",
		`engine="unreal", collision="box"`: "LOD0_Rock LOD1_Rock Rock SOCKET_Top UBX_Rock_00",
	} {
		var names []string
		for _, node := range exported(t, prop+`export("a.glb", `+arguments+`)`).Nodes {
			names = append(names, node.Name)
		}
		slices.Sort(names)
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s gives %s, want %s", arguments, got, want)
		}
	}
}

func TestASocketFollowsItsObject(t *testing.T) {
	s := opstest.Run(t, `add_cube(name="a"); add_empty((0, 1, 0), "top"); select("a"); move((2, 0, 0))`).Scene()
	if at := s.World(s.Find("top")).Col(3).Vec3(); at != (mgl64.Vec3{2, 1, 0}) {
		t.Errorf("it is at %v", at)
	}
}

func TestLinkedInstancesAreEditedTogether(t *testing.T) {
	const pair = `a = add_cube(); duplicate((3, 0, 0)); select(a); link_instances(); `
	const edit = `select(a); select_faces(near=(0, 0.6, 0)); extrude(1)`
	opstest.RunCases(t, []opstest.Case{
		{Name: "linked", Script: pair + edit, Check: "m.volume", Want: "4"},
		{Name: "unlinked", Script: pair + "unlink_instances(); " + edit, Check: "m.volume", Want: "3"},
		{Name: "undone", Script: pair + edit + "; undo()", Check: "m.volume", Want: "2"},
	})
}

func materialOf(s *scene.Scene, object string) scene.Material {
	m, _ := s.Material(s.Object(s.Find(object)).Mesh.FaceData(0).Material)
	return m
}

func TestRenamingAndDeletingLeaveOtherMaterialsOnTheirFaces(t *testing.T) {
	s := opstest.Run(t, `
for name in ["a", "b", "c"]:
    add_cube(name=name)
    set_material(name)
    assign_material(name)
rename_material("c", "steel")
delete_material("a")`).Scene()
	got := []string{materialOf(s, "a").Name, materialOf(s, "b").Name, materialOf(s, "c").Name}
	if !slices.Equal(got, []string{"", "b", "steel"}) || s.Materials() != 2 {
		t.Errorf("they have %q, of %d", got, s.Materials())
	}
}
