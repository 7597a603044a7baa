package direct

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/mesh"
)

// station is a point of the profile of a solid of revolution.
type station struct{ height, radius float64 }

// slope is a straight part of a profile, from its lower end.
type slope [2]station

func (s slope) radiusAt(height float64) float64 {
	return s[0].radius + (s[1].radius-s[0].radius)*(height-s[0].height)/(s[1].height-s[0].height)
}

// boreOf gives the cylinder that a whole feature turns about, or nil.
func (p *Part) boreOf(feature []*surface) *surface {
	const leastSweep = 0.6 * math.Pi // any less is the round of a corner
	at := slices.IndexFunc(feature, func(s *surface) bool { return s.Kind == analytic.Cylinder })
	if at < 0 {
		return nil
	}
	bore := feature[at]
	isOther := func(s *surface) bool {
		return !p.AreCoaxial(s, bore) || s.Kind == analytic.Cylinder && s.Concave != bore.Concave
	}
	if slices.ContainsFunc(feature, isOther) || p.Sweep(bore) < leastSweep {
		return nil
	}
	return bore
}

// lathe adds the solid that a round feature will bound.
func (j *job) lathe(feature []*surface, bore *surface) {
	axis := j.shapeOf(bore)
	var slopes []slope
	for _, s := range feature {
		slopes = append(slopes, j.slopesOf(s, feature, &axis)...)
	}
	profile := envelope(slopes, j.Slack)
	j.overshoot(profile, feature, &axis)
	j.turn(profile, bore)
}

// turn adds a solid of revolution about the axis that a bore will have, with facets like its own.
func (j *job) turn(profile []station, bore *surface) {
	if len(profile) < 2 {
		return
	}
	axis := j.shapeOf(bore)
	widest := 0.0
	for _, s := range profile {
		widest = max(widest, s.radius)
	}
	const fewestSides = 16
	tolerance := j.toleranceOf(bore)
	if !j.motions[bore].refine {
		tolerance = max(bore.Sag*widest/bore.Radius, j.Slack) * 1.001
	}
	sides := max(fewestSides, int(math.Ceil(math.Pi/math.Acos(max(0, 1-tolerance/widest)))))
	if j.motions[bore].refine {
		sides = (sides + 3) / 4 * 4
	}

	source := bore.Faces[0]
	like := j.Mesh.VertOf(j.Mesh.FirstCorner(source))
	start := bore.Bearing(j.At(like))
	rings := make([][]mesh.Vert, len(profile))
	for k, s := range profile {
		for i := range sides {
			if i == 0 || s.radius > j.Slack {
				bearing := start + 2*math.Pi*float64(i)/float64(sides)
				rings[k] = append(rings[k], j.addVert(axis.PointAt(s.height, s.radius, bearing), like))
			} else {
				rings[k] = append(rings[k], rings[k][0])
			}
		}
	}
	add := func(verts ...mesh.Vert) {
		verts = slices.Compact(verts)
		if len(verts) > 3 && verts[0] == verts[len(verts)-1] {
			verts = verts[1:]
		}
		if len(verts) >= 3 {
			j.addFace(source, j.cornersLike(source, verts, new(analytic.Shape)))
		}
	}
	add(reversed(rings[0])...)
	add(slices.Clone(rings[len(rings)-1])...)
	for k, upper := range rings[1:] {
		for i := range sides {
			next := (i + 1) % sides
			add(rings[k][i], rings[k][next], upper[next], upper[i])
		}
	}
}

// slopesOf gives the profile of one surface of a feature.
func (j *job) slopesOf(s *surface, feature []*surface, axis *analytic.Shape) (slopes []slope) {
	shape := j.shapeOf(s)
	mo := j.motions[s]
	var stations []station
	for _, f := range s.Faces {
		for _, v := range j.Mesh.AppendVerts(nil, f) {
			height, radius, _ := axis.About(shape.Closest(j.carried(s, mo, v)))
			stations = append(stations, station{height, radius})
		}
	}
	slices.SortFunc(stations, func(a, b station) int { return int(math.Copysign(1, a.height-b.height)) })
	low := stations[0]
	high := stations[len(stations)-1]
	switch s.Kind {
	case analytic.Plane:
		return nil
	case analytic.Cylinder:
		for _, mouth := range j.Neighbours(s) { // a bore that is wider than its countersink goes right through it
			if slices.Contains(feature, mouth) && j.flares(mouth, s) {
				from, to := j.Heights(mouth, axis)
				rise := j.motions[mouth].shift.Dot(axis.Axis)
				low.height, high.height = min(low.height, from+rise), max(high.height, to+rise)
			}
		}
		return []slope{{{low.height, shape.Radius}, {high.height, shape.Radius}}}
	case analytic.Cone:
		return []slope{j.toTheBore(slope{low, high}, axis.Radius)}
	}
	for _, next := range stations[1:] {
		if next.height > low.height+10*j.Slack {
			slopes = append(slopes, slope{low, next})
			low = next
		}
	}
	return slopes
}

// flares reports a surface that reaches further from the axis than a cylinder does.
func (p *Part) flares(mouth, cylinder *surface) bool {
	return mouth.Kind.IsCurved() && slices.ContainsFunc(p.Points(mouth), func(at vec) bool {
		_, radius, _ := cylinder.About(at)
		return radius > cylinder.Radius+cylinder.Sag+p.Slack
	})
}

// toTheBore carries the narrow end of a cone on until it meets a radius.
func (j *job) toTheBore(s slope, radius float64) slope {
	narrow := 0
	if s[1].radius < s[0].radius {
		narrow = 1
	}
	if s[narrow].radius > radius {
		rate := (s[1].height - s[0].height) / (s[1].radius - s[0].radius)
		s[narrow] = station{s[narrow].height + rate*(radius-s[narrow].radius), radius}
	}
	return s
}

// envelope is the profile that is widest at each height.
func envelope(slopes []slope, slack float64) (profile []station) {
	var heights []float64
	for i, s := range slopes {
		heights = append(heights, s[0].height, s[1].height)
		for _, other := range slopes[:i] {
			from, to := max(s[0].height, other[0].height), min(s[1].height, other[1].height)
			below := s.radiusAt(from) - other.radiusAt(from)
			above := s.radiusAt(to) - other.radiusAt(to)
			if from < to && below*above < 0 {
				heights = append(heights, from+(to-from)*below/(below-above))
			}
		}
	}
	slices.Sort(heights)
	heights = slices.CompactFunc(heights, func(a, b float64) bool { return math.Abs(b-a) < 4*slack })
	add := func(next station) {
		last := len(profile) - 1
		if last >= 0 && profile[last].height == next.height && math.Abs(profile[last].radius-next.radius) < 8*slack {
			return
		}
		if last > 0 && profile[last-1].height < next.height &&
			math.Abs(slope{profile[last-1], next}.radiusAt(profile[last].height)-profile[last].radius) < slack {
			profile = profile[:last]
		}
		profile = append(profile, next)
	}
	for i := 1; i < len(heights); i++ {
		middle := (heights[i-1] + heights[i]) / 2
		covering := sorted.Where(slopes, func(s slope) bool { return s[0].height < middle && middle < s[1].height })
		if len(covering) == 0 {
			continue
		}
		widest := covering[0]
		for _, s := range covering {
			if s.radiusAt(middle) > widest.radiusAt(middle) {
				widest = s
			}
		}
		add(station{heights[i-1], widest.radiusAt(heights[i-1])})
		add(station{heights[i], widest.radiusAt(heights[i])})
	}
	return profile
}

// overshoot lengthens each end of a profile as far as the neighbours there, extended, would take it. A hole then comes
// out of a sloping or a curved face, and a boss stands firm on one.
func (j *job) overshoot(profile []station, feature []*surface, axis *analytic.Shape) {
	const steepest = 4 // the most that an end grows by, in the radii that it has
	if len(profile) < 2 {
		return
	}
	ends := [2]*station{&profile[0], &profile[len(profile)-1]}
	inner := [2]station{profile[1], profile[len(profile)-2]}
	middle := (ends[0].height + ends[1].height) / 2
	reach := [2]float64{}
	for _, l := range j.loopsRound(feature, setOf(feature)) {
		for _, r := range l.runs {
			if r.on == nil || r.on.Kind == analytic.Plane && analytic.Parallel(r.on.Axis, axis.Axis) {
				continue
			}
			for _, v := range r.path {
				isAround := func(s *surface) bool { return slices.Contains(j.Around(v), s) }
				lead := feature[slices.IndexFunc(feature, isAround)]
				facing := j.NormalAt(r.on, v).Dot(axis.Axis)
				start := j.carried(lead, j.motions[lead], v)
				at, ok := j.meet(start, []*surface{lead, r.on}, nil)
				if !ok {
					at = start
				}
				height, _, _ := axis.About(at)
				end, outward := 0, -1.0
				if height > middle {
					end, outward = 1, 1
				}
				if isOpen := facing*outward*axis.Outward() < -0.05; isOpen {
					beyond := outward*(height-ends[end].height) + 2*r.on.Sag + j.Tolerance
					reach[end] = max(reach[end], min(beyond, steepest*ends[end].radius))
				}
			}
		}
	}
	for end, outward := range []float64{-1, 1} {
		if reach[end] > 0 && inner[end].height != ends[end].height {
			height := ends[end].height + outward*reach[end]
			*ends[end] = station{height, max(0, slope{inner[end], *ends[end]}.radiusAt(height))}
		}
	}
}
