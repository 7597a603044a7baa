package tool

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/interact"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
)

var landmarkMarkers = map[surfaces.LandmarkKind]*markerKind{
	surfaces.Centre:       markerKinds[interact.Centre],
	surfaces.TangentPoint: markerKinds[interact.Tangent],
	surfaces.Axis:         markerKinds[interact.Axis],
}

// snapToLandmark finds the best that can be seen near the pointer, or returns nil.
func (e *Env) snapToLandmark(skip func(scene.Handle, mesh.Face) bool) (best *marker) {
	if !e.Snap.Landmarks || e.Posed() {
		return nil
	}
	least := e.points(snapRadius)
	for _, of := range e.Surfaces.All() {
		if e.Base.Index.Scene().Object(of.Object).Locked {
			continue
		}
		for i := range of.Landmarks {
			l := &of.Landmarks[i]
			at := e.nearestToPointer(of.ToWorld(l.At), of.ToWorld(l.To))
			pixel, inFront := e.Through.Project(at)
			distance := pixel.Sub(e.At).Len()
			if !inFront || distance > e.points(snapRadius) {
				continue
			}
			if best != nil && (l.Kind > best.landmark.Kind || l.Kind == best.landmark.Kind && distance >= least) {
				continue
			}
			if (skip == nil || !skip(of.Object, l.Surface.Faces[0])) && e.sees(at, pixel) {
				least = distance
				best = &marker{at: at, kind: landmarkMarkers[l.Kind], landmark: l}
				best.spot.Hit = pick.Hit{Object: of.Object, Face: l.Surface.Faces[0], Point: at}
			}
		}
	}
	return best
}

func (e *Env) nearestToPointer(from, to mgl64.Vec3) mgl64.Vec3 {
	if from == to {
		return from
	}
	share, _ := e.Through.Ray(e.At).Passes(from, to.Sub(from))
	return from.Add(to.Sub(from).Mul(mgl64.Clamp(share, 0, 1)))
}

func (e *Env) sees(at mgl64.Vec3, pixel mgl64.Vec2) bool {
	ray := e.Ray(e.Through, pixel)
	hit, blocked := pick.CastIn(e.Base.Index, ray)
	return e.Style.XRay || !blocked || hit.T >= at.Sub(ray.Origin).Dot(geom.Unit(ray.Direction))-100*e.tolerance(at)
}
