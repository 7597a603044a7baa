// Package bake paints what a detailed mesh looks like onto the texture of a simple one.
package bake

import (
	"cmp"
	"errors"
	"image"
	"math"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/internal/geom"
)

// Kind is one of map.
type Kind struct {
	value   func(b *baker, on, from hit, x, y int) mgl64.Vec3
	neutral mgl64.Vec3 // where there is nothing
	isNoisy bool
}

// The kinds. A normal map is in the space of MikkTSpace's tangents, with green up, as in glTF.
var (
	Normal    = Kind{value: (*baker).normal, neutral: mgl64.Vec3{0.5, 0.5, 1}}
	Occlusion = Kind{value: (*baker).occlusion, neutral: mgl64.Vec3{1, 1, 1}, isNoisy: true}
	Colour    = Kind{value: (*baker).colour, neutral: mgl64.Vec3{0.5, 0.5, 0.5}}
)

// Job is one map to bake. Both of its meshes have faces.
type Job struct {
	Kind           Kind
	Target, Source Placed
	Paints         map[int32]Paint // by the numbers of the source's materials
	Size, Padding  int             // in pixels
	Reach          float64         // how far apart the two may be; if zero, a quarter of the target's size
}

// baker works in a space in which the target is one across, and is about the origin.
type baker struct {
	Job
	target, source *surface
	tracer         *tracer
	own            *surface // the target in its own space, as an export has it
	ownTangents    [][4]float32
	toOwn          mgl64.Mat3 // for normals
	rays           [patternSide * patternSide][raysPerPixel]xyz
}

// Run gives the map, and the share of its pixels that found no source within reach.
func (j Job) Run(progress func(float64) error) (img *image.NRGBA, missed float64, err error) {
	box := j.Target.Mesh.Bounds(j.Target.World)
	scale := 1 / cmp.Or(box.Size().Len(), 1)
	toUnit := mgl64.Scale3D(scale, scale, scale).Mul4(geom.Translation(box.Centre().Mul(-1)))
	b := &baker{Job: j, rays: rayPattern(), toOwn: j.Target.World.Mat3().Transpose()}
	b.Reach = min(cmp.Or(j.Reach*scale, 0.25), longestReach)
	b.source = surfaceOf(j.Source.Mesh, geom.Det(&j.Source.World) < 0).transformed(toUnit.Mul4(j.Source.World))
	b.tracer = newTracer(b.source.points)
	b.own = surfaceOf(j.Target.Mesh, false)
	b.ownTangents = b.own.tangents()
	b.target = b.own.transformed(toUnit.Mul4(j.Target.World))
	return b.paint(newCanvas(b.target, j.Size), progress)
}

func (b *baker) paint(c *canvas, progress func(float64) error) (img *image.NRGBA, missed float64, err error) {
	const bandHeight = 32
	img = image.NewNRGBA(image.Rect(0, 0, b.Size, b.Size))
	var tries, misses atomic.Int64
	for top := 0; top < b.Size; top += bandHeight {
		if err := progress(float64(top) / float64(b.Size)); err != nil {
			return nil, 0, err
		}
		parallel.Ranges(b.Size, bandHeight, func(left, right int) { // since neighbouring rays meet the same nodes
			tried, lost := b.paintArea(img, c, image.Rect(left, top, right, min(top+bandHeight, b.Size)))
			tries.Add(tried)
			misses.Add(lost)
		})
	}
	switch {
	case tries.Load() == 0:
		return nil, 0, errors.New("its UVs cover none of the texture; unwrap it first")
	case misses.Load() == tries.Load():
		return nil, 0, errors.New("the source is nowhere near it; put the two in one place")
	case b.Kind.isNoisy:
		even(img)
	}
	pad(img, b.Padding, pixelOf(b.Kind.neutral))
	return img, float64(misses.Load()) / float64(tries.Load()), nil
}

func (b *baker) paintArea(img *image.NRGBA, c *canvas, area image.Rectangle) (tries, misses int64) {
	var hint int32
	for i := range area.Dx() * area.Dy() {
		x := area.Min.X + i%area.Dx()
		y := area.Min.Y + i/area.Dx()
		owner := c.owners[y*b.Size+x]
		if owner == none {
			continue
		}
		tries++
		on := c.locate(owner, x, y)
		r := ray{origin: on.blend(b.target.points), direction: unit(on.blend(b.target.normals)), reach: b.Reach}
		r.bothWays = true
		if from, found := b.tracer.cast(r, &hint); found {
			img.SetNRGBA(x, y, pixelOf(b.Kind.value(b, on, from, x, y)))
		} else {
			misses++
		}
	}
	return tries, misses
}

// normal undoes what a shader does with the map: it weighs the tangent, the bitangent and the normal, all interpolated.
func (b *baker) normal(on, from hit, _, _ int) mgl64.Vec3 {
	var tangent mgl64.Vec3
	for k, weight := range on.weights() {
		tangent = tangent.Add(geom.Doubles([3]float32(b.ownTangents[3*int(on.triangle)+k][:3])).Mul(weight))
	}
	normal := on.blend(b.own.normals).Vec()
	tangent = geom.Unit(tangent)
	normal = geom.Unit(normal)
	bitangent := normal.Cross(tangent).Mul(float64(b.ownTangents[3*on.triangle][3]))
	wanted := b.toOwn.Mul3x1(from.blend(b.source.normals).Vec())
	local := geom.Unit(mgl64.Mat3FromCols(tangent, bitangent, normal).Inv().Mul3x1(wanted))
	return local.Add(mgl64.Vec3{1, 1, 1}).Mul(0.5)
}

func (b *baker) colour(_, from hit, _, _ int) mgl64.Vec3 {
	return picture.Each(picture.SRGB, b.source.colour(from, b.Paints))
}

// Each pixel of a square casts other rays, and even then pools them (Keller and Heidrich, 2001).
const patternSide, raysPerPixel = 4, 6

// rayPattern has directions about z, as dense as their cosines.
func rayPattern() (rays [patternSide * patternSide][raysPerPixel]xyz) {
	const count = len(rays) * raysPerPixel
	for i := range count {
		squared := (float64(i) + 0.5) / float64(count)
		sin, cos := math.Sincos(2 * math.Pi * math.Phi * float64(i))
		direction := mgl64.Vec3{math.Sqrt(squared) * cos, math.Sqrt(squared) * sin, math.Sqrt(1 - squared)}
		rays[i%len(rays)][i/len(rays)] = geom.Of(&direction)
	}
	return rays
}

// occlusion is the share of the light from all round that gets past the source, within half the target's size.
func (b *baker) occlusion(_, from hit, x, y int) mgl64.Vec3 {
	const reach, lift = 0.5, 1e-4
	corners := b.source.points[3*from.triangle:]
	flat := unit(corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])))
	normal := unit(from.blend(b.source.normals))
	across := geom.Of(new(geom.Perpendicular(normal.Vec())))
	along := normal.Cross(across)
	r := ray{origin: from.blend(b.source.points).Add(flat.Mul(lift)), reach: reach, anyHit: true}
	open := 1.0
	var blocker int32
	for _, each := range b.rays[y%patternSide*patternSide+x%patternSide] {
		r.direction = across.Mul(each.X).Add(along.Mul(each.Y)).Add(normal.Mul(each.Z))
		if r.direction.Dot(flat) <= 0 { // a smooth normal leans it into its own facet
			continue
		}
		if _, isBlocked := b.tracer.cast(r, &blocker); isBlocked {
			open -= 1.0 / raysPerPixel
		}
	}
	return mgl64.Vec3{open, open, open}
}
