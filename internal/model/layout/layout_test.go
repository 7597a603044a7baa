package layout

import (
	"reflect"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

func boxAndLid() (d *scene.Draft, box, lid scene.Handle) {
	cube, _ := mesh.Build(shape.Box(mgl64.Vec3{2, 2, 2}))
	d = new(scene.Scene).Edit(1)
	box = d.Add(scene.Object{Mesh: cube, Transform: mgl64.HomogRotate3DY(0.3)})
	lid = d.Add(scene.Object{Mesh: cube, Parent: box, Transform: mgl64.Translate3D(0, 2, 0)})
	return d, box, lid
}

func TestEachPlaceComesBack(t *testing.T) {
	d, box, lid := boxAndLid()
	designed := [2]mgl64.Mat4{d.World(box), d.World(lid)}
	ToBed(d)
	Move(d, Part{box}, mgl64.Translate3D(9, 1, 0).Mul4(mgl64.HomogRotate3DX(mgl64.DegToRad(90))))
	Drop(d, Part{box})
	onBed := d.World(box)
	if !IsOnBed(d) || !IsPlaced(d, box) || IsPlaced(d, lid) {
		t.Fatal("the box has not gone to the bed alone")
	}
	ToAssembly(d)
	if IsOnBed(d) || d.World(box) != designed[0] || !isNear(d.World(lid), designed[1]) {
		t.Errorf("the assembly is now %v and %v", d.World(box), d.World(lid))
	}
	ToBed(d)
	if !isNear(d.World(box), onBed) {
		t.Errorf("the box is at %v, want %v", d.World(box), onBed)
	}
}

func TestASizeHoldsInBothPlaces(t *testing.T) {
	d, box, _ := boxAndLid()
	ToBed(d)
	Move(d, Part{box}, mgl64.Translate3D(9, 1, 0))
	ToAssembly(d)
	d.SetWorld(box, d.World(box).Mul4(mgl64.Scale3D(1, 3, 1)))
	ToBed(d)
	if got := d.Bounds(box); got.Min[1] != 0 || got.Max[1] != 6 || got.Centre()[0] != 9 {
		t.Errorf("it stands in %v", got)
	}
}

func TestAGroupIsOnePart(t *testing.T) {
	d, box, lid := boxAndLid()
	group := d.Add(scene.Object{})
	inner := scene.Object{Mesh: d.Object(box).Mesh, Parent: group}
	want := []Part{{box}, {lid}, {d.Add(inner), d.Add(inner)}}
	inner.Hidden = true
	d.Add(inner)
	if got := Parts(d); !reflect.DeepEqual(got, want) {
		t.Errorf("the parts are %v, want %v", got, want)
	}
}
