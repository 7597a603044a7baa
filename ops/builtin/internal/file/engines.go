package file

import (
	"errors"
	"fmt"
	"strings"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/empties"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/instances"
	"github.com/scorp/scorp/internal/model/convex"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// engine has the names that its importer looks for, as formats of an object's name and a number.
type engine struct {
	level     string // empty if it makes its own
	box, hull string
	socket    string // a prefix
}

var engines = map[string]engine{
	"godot":  {box: "%s_collision%d-convcolonly", hull: "%s_collision%d-convcolonly"},
	"unity":  {level: "%s_LOD%d", box: "%s_Collider%d", hull: "%s_Collider%d"},
	"unreal": {level: "LOD%[2]d_%[1]s", box: "UBX_%s_%02d", hull: "UCX_%s_%02d", socket: "SOCKET_"},
}

// collisions has the depth to which each cuts a mesh. A box has none.
var collisions = map[string]int{"box": -1, "hull": 0, "parts": 4}

// engineExport turns a scene into the one that is written for an engine.
type engineExport struct {
	engine
	*scene.Draft
	call   *command.Call
	shapes map[*mesh.Mesh][]*mesh.Mesh
}

func forEngine(call *command.Call, s *scene.Scene, p exportParams) (*scene.Scene, error) {
	chosen, isChosen := engines[p.Engine]
	depth, collides := collisions[p.Collision]
	if !isChosen && collides {
		return nil, errors.New("choose an engine too, since each has its own names for collision shapes")
	}
	if !isChosen {
		return s, nil
	}
	x := engineExport{chosen, s.Edit(s.Step()), call, map[*mesh.Mesh][]*mesh.Mesh{}}
	x.Select(scene.Selection{})
	for h, o := range s.Objects() {
		o = instances.With(o, instances.Apart) // so that each is a node, which every engine reads
		isSocket := empties.KindOf(o) == empties.Plain && o.Parent != scene.None && s.Inside(inside.Key{}).IsLeaf(h)
		if isSocket && !strings.HasPrefix(o.Name, x.socket) {
			o.Name = x.socket + o.Name
		}
		x.Set(h, o)
		if collides && o.Mesh.Counts().Faces > 0 && o.Skin == nil && s.Visible(h) {
			if err := x.addCollision(h, depth); err != nil {
				return nil, err
			}
		}
		x.addLevels(h)
	}
	return x.Commit()
}

func (x *engineExport) addCollision(h scene.Handle, depth int) (err error) {
	o := x.Object(h)
	name := x.hull
	if depth < 0 {
		name = x.box
		x.shapes[o.Mesh] = []*mesh.Mesh{convex.Box(o.Mesh)}
	} else if x.shapes[o.Mesh] == nil {
		x.shapes[o.Mesh], err = convex.Parts(o.Mesh, depth, x.call.Progress)
	}
	for i, shape := range x.shapes[o.Mesh] {
		x.Add(scene.Object{Name: fmt.Sprintf(name, o.Name, i), Parent: h, Mesh: shape})
	}
	return err
}

// addLevels leaves the object as the group that holds them all.
func (x *engineExport) addLevels(h scene.Handle) {
	o := x.Object(h)
	switch {
	case o.Details == nil:
		return
	case x.level == "":
		x.call.Report("left out the levels of detail of " + o.Name + ", since the engine makes its own")
	case o.Details.Stale:
		x.call.Warn("left out the levels of detail of " + o.Name + ", which are older than its mesh; use make_lods")
	default:
		part := scene.Object{Parent: h, Skin: o.Skin}
		if o.Animation != nil && o.Animation.Morphs != nil {
			x.call.Warn("left out the levels of detail of " + o.Name + ", which has morph targets")
			break
		}
		for i, level := range append([]scene.Level{{Mesh: o.Mesh}}, o.Details.Levels...) {
			part.Name = fmt.Sprintf(x.level, o.Name, i)
			part.Mesh = level.Mesh
			x.Add(part)
		}
		o.Mesh = nil
		o.Skin = nil
	}
	o.Details = nil
	x.Set(h, o)
}
