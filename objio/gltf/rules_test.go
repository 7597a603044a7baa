package gltf

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/qmuntal/gltf"

	"github.com/scorp/scorp/objio/internal/formattest"
	"github.com/scorp/scorp/scene"
)

func rewritten(t *testing.T, s *scene.Scene) (d document) {
	t.Helper()
	if err := json.Unmarshal([]byte(formattest.Written(t, "a.gltf", s, "")), &d); err != nil {
		t.Fatal(err)
	}
	return d
}

func TestAnIntegerMayBeWrittenAsADecimal(t *testing.T) {
	const node = `{"name":"1.0 \"2.0\\","extras":{"a":[1.0,{"b":"}"}],"c":2.0},"mesh":0.0,"translation":[0e0,0.0,-0.0]}`
	s, _ := formattest.Load(t, "a.gltf", changed(t, oneNode, node, `"count":12`, `"count":1.2E+1`, "5126", "5126.0"))
	formattest.Expect(t, s, formattest.Tetrahedron)
	if o := s.Object(1); o.Name != `1.0 "2.0\` && keptOf(o).Node.Name != `1.0 "2.0\` {
		t.Errorf("its name is %q", o.Name)
	}
	if extras := string(keptOf(s.Object(1)).Node.Extras); extras != `{"a":[1.0,{"b":"}"}],"c":2.0}` {
		t.Errorf("its extras are %s", extras)
	}
}

func TestALaterVersionIsReadUnlessItSaysOtherwise(t *testing.T) {
	formattest.Load(t, "a.gltf", changed(t, `"2.0"`, `"2.1","minVersion":"2.0"`))
	formattest.Refuse(t, "a.gltf", []formattest.Refusal{
		{Name: "2.1", File: changed(t, `"2.0"`, `"2.1","minVersion":"2.1"`), Error: `needs version "2.1"`},
	})
}

func TestAnEmissiveStrengthOfZeroIsDark(t *testing.T) {
	const strength = `"emissiveStrength":0}`
	const material = `"materials":[{"emissiveFactor":[1,1,1],
"extensions":{"` + emissiveStrength + `":{` + strength + `}}],`
	s, _ := formattest.Load(t, "a.gltf", changed(t, `"nodes"`, material+`"nodes"`,
		`"indices"`, `"material":0,"indices"`))
	if m, _ := s.Material(1); m.Glow == 0 || m.Glow > 1e-9 {
		t.Errorf("its glow is %g, where 0 stands for 1", m.Glow)
	}
	if written := string(encode(rewritten(t, s).Materials)); !strings.Contains(written, strength) {
		t.Errorf("it is written as %s", written)
	}
}

func TestANodeThatMorphsHasNoMatrix(t *testing.T) {
	const clip = `"animations":[{"samplers":[{"input":2,"output":2}],
"channels":[{"sampler":0,"target":{"node":0,"path":"weights"}}]}],"nodes"`
	s, _ := formattest.Load(t, "a.gltf", changed(t, `"nodes"`, clip,
		`"indices"`, `"targets":[{"POSITION":0}],"indices"`,
		oneNode, `{"mesh":0,"translation":[1,2,3],"rotation":[0.6,0,0,0.8],"scale":[1,-2,3]}`))
	node := rewritten(t, s).Nodes[0]
	if local := localOf(node); node.Matrix != gltf.DefaultMatrix || !local.ApproxEqualThreshold(s.World(1), 1e-6) {
		t.Errorf("it is %+v", node)
	}
}

func TestInstancingIsRequired(t *testing.T) {
	const node = `{"mesh":0,"extensions":{"` + instancing + `":{"attributes":{"TRANSLATION":3}}}}`
	s, _ := formattest.Load(t, "a.gltf", changed(t, oneNode, node))
	if required := rewritten(t, s).ExtensionsRequired; !slices.Equal(required, []string{instancing}) {
		t.Errorf("it requires %v", required)
	}
}

// Such a mesh is moved in the hierarchy, both on the way in and on the way out.
func TestASkinnedMeshIsHiddenByWhatIsAboveIt(t *testing.T) {
	const hidden = `"extensions":{"` + nodeVisibility + `":{"visible":false}}`
	for _, nodes := range []string{
		`{"name":"body","mesh":0,"skin":0},{},{"children":[0],` + hidden + `}`,
		`{"name":"body","mesh":0,"skin":0},{},{"children":[0,1],` + hidden + `}`,
	} {
		s, _ := formattest.Load(t, "a.gltf", changed(t, oneNode, nodes, `"nodes"`, `"skins":[{"joints":[1]}],"nodes"`))
		for h, o := range s.Objects() {
			if o.Skin != nil && s.Visible(h) {
				t.Errorf("it shows with %s", nodes)
			}
		}
		for _, n := range rewritten(t, s).Nodes {
			if n.Skin != nil && !postureOf(n).Hidden {
				t.Errorf("it shows once written, with %s", nodes)
			}
		}
	}
}
