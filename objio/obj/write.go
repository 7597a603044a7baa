package obj

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/objio/internal/words"
	"github.com/scorp/scorp/scene"
)

// writer keeps what runs on from one object to the next.
type writer struct {
	target      *objio.Target
	counts      [3]int32
	group       string
	smoothing   string
	scene       *scene.Scene
	material    int32
	done, total int // vertices and faces
}

func write(target *objio.Target, s *scene.Scene) error {
	totals := s.Totals(s.Handles()...)
	w := writer{target: target, scene: s, total: totals.Verts + totals.Faces}
	header := "# scorp\n"
	if s.Materials() > 0 {
		line, err := writeLibrary(target, s)
		if err != nil {
			return err
		}
		header += line
	}
	if _, err := target.Write([]byte(header)); err != nil {
		return err
	}
	for h, o := range s.Objects() {
		if o.Mesh.Counts().Faces > 0 {
			if err := w.object(o, target.FromScene().Mul4(s.World(h))); err != nil {
				return err
			}
		}
	}
	return nil
}

// lines formats n items on all cores, and writes them in order.
func (w *writer) lines(n int, format func(text []byte, i int) []byte) error {
	const grain = 8192
	batch := func(lo int) []byte {
		text := make([]byte, 0, 64*min(grain, n-lo))
		for i := lo; i < min(n, lo+grain); i++ {
			text = format(text, i)
		}
		return text
	}
	put := func(text []byte) error {
		if _, err := w.target.Write(text); err != nil {
			return err
		}
		return w.target.Progress(float64(w.done) / float64(w.total))
	}
	if n <= grain {
		return put(batch(0))
	}
	next := 0
	nextBatch := func() (lo int, ok bool) {
		lo = next
		next += grain
		return lo, lo < n
	}
	return parallel.Pipeline(nextBatch, batch, put)
}

// numbering gives the elements of a mesh their indices in the file.
type numbering struct {
	verts        []int32 // by vertex
	uvs, normals []int32 // by corner; nil if the mesh has none
}

func (w *writer) object(o scene.Object, world mgl64.Mat4) error {
	m := o.Mesh
	w.checkColours(m)
	if _, err := w.target.Write([]byte("o " + words.OneLine(o.Name) + "\n")); err != nil {
		return err
	}
	verts, err := w.writeVertices(m, &world)
	if err != nil {
		return err
	}
	uvAt, err := w.writeUVs(m)
	if err != nil {
		return err
	}
	normalAt, err := w.writeNormals(m, &world)
	if err != nil {
		return err
	}
	return w.writeFaces(m, geom.Det(&world) < 0, &numbering{verts: verts, uvs: uvAt, normals: normalAt})
}

func (w *writer) writeVertices(m *mesh.Mesh, world *mgl64.Mat4) (indices []int32, err error) {
	indices = make([]int32, m.VertLimit())
	for v := range m.Verts() {
		w.counts[positions]++
		indices[v] = w.counts[positions]
	}
	err = w.lines(m.VertLimit(), func(text []byte, v int) []byte { return appendVertex(text, m, mesh.Vert(v), world) })
	w.done += m.Counts().Verts
	return indices, err
}

func (w *writer) writeUVs(m *mesh.Mesh) (indices []int32, err error) {
	uvOf := func(c mesh.Corner) (mesh.UV, bool) { return m.CornerData(c).UV, true }
	var list []mesh.UV
	if m.HasUVs() {
		list, indices = distinct(m, &w.counts[uvs], uvOf)
	}
	return indices, w.lines(len(list), func(text []byte, i int) []byte {
		return append(appendSingles(append(text, "vt"...), list[i][:]), '\n')
	})
}

func (w *writer) writeNormals(m *mesh.Mesh, world *mgl64.Mat4) (indices []int32, err error) {
	var list []mesh.Normal
	if isShaded(m) {
		all, err := surfaces.Normals(m, *world, func(float64) error { return w.target.Progress(0) })
		if err != nil {
			return nil, err
		}
		normalOf := func(c mesh.Corner) (mesh.Normal, bool) { return cmp.Or(m.CornerData(c).Normal, all[c]), true }
		list, indices = distinct(m, &w.counts[normals], normalOf)
	}
	areaMap := geom.AreaMap(world)
	return indices, w.lines(len(list), func(text []byte, i int) []byte {
		n := list[i]
		if areaMap != mgl64.Ident3() {
			turned := geom.Unit(areaMap.Mul3x1(mgl64.Vec3{float64(n[0]), float64(n[1]), float64(n[2])}))
			n = mesh.Normal{float32(turned[0]), float32(turned[1]), float32(turned[2])}
		}
		return append(appendSingles(append(text, "vn"...), n[:]), '\n')
	})
}

func (w *writer) writeFaces(m *mesh.Mesh, mirrored bool, indices *numbering) error {
	styles := w.styleChanges(m)
	err := w.lines(m.FaceLimit(), func(text []byte, f int) []byte {
		text = append(text, styles[mesh.Face(f)]...)
		return appendFace(text, m, mesh.Face(f), mirrored, indices)
	})
	w.done += m.Counts().Faces
	return err
}

// checkColours tells of what one solid colour to a vertex cannot hold.
func (w *writer) checkColours(m *mesh.Mesh) {
	if !m.HasColours() {
		return
	}
	placed := soup.Placed{Mesh: m}
	for v := range m.Verts() {
		var first mesh.Colour
		for c := range m.CornersAt(v) {
			colour := placed.Colour(c)
			first = cmp.Or(first, colour)
			if colour != first {
				w.target.LeaveOut("all but one of the colours at a vertex")
			} else if colour[3] < 1 {
				w.target.LeaveOut("the alpha of vertex colours")
			}
		}
	}
}

// isShaded reports a mesh that has normals or smooth faces. All of it then gets normals, as many readers need.
func isShaded(m *mesh.Mesh) bool {
	if !m.HasFaceData() {
		return m.HasNormals()
	}
	for f := range m.Faces() {
		if m.FaceData(f).Smooth {
			return true
		}
	}
	return m.HasNormals()
}

// distinct lists an attribute's values, sharing those that the corners of a vertex have in common, and gives each
// corner its index in the file.
func distinct[T comparable](m *mesh.Mesh, count *int32, of func(mesh.Corner) (T, bool)) (values []T, at []int32) {
	const lookBack = 16 // so that a vertex of very high valence is not quadratic
	at = make([]int32, m.CornerLimit())
	for v := range m.Verts() {
		first := len(values)
		for c := range m.CornersAt(v) {
			if value, ok := of(c); ok {
				from := max(first, len(values)-lookBack)
				i := slices.Index(values[from:], value)
				if i < 0 {
					i = len(values) - from
					values = append(values, value)
				}
				at[c] = *count + 1 + int32(from+i)
			}
		}
	}
	*count += int32(len(values))
	return values, at
}

// styleChanges returns the g, s and usemtl statements to go before those faces that need any.
func (w *writer) styleChanges(m *mesh.Mesh) map[mesh.Face]string {
	changes := map[mesh.Face]string{}
	first := true
	var groups []int32
	if isShaded(m) {
		groups = smoothingGroups(m)
	}
	for f := range m.Faces() {
		data := m.FaceData(f)
		// Readers differ on whether a group outlives an o statement, so it is named again.
		if group := m.GroupName(data.Group); group != w.group || first && group != "" {
			changes[f] = "g " + cmp.Or(words.OneLine(group), defaultGroup) + "\n"
			w.group = group
		}
		smoothing := "off"
		if groups != nil && groups[f] > 0 {
			smoothing = strconv.Itoa(int(groups[f]))
		}
		if smoothing != cmp.Or(w.smoothing, "off") {
			changes[f] += "s " + smoothing + "\n"
			w.smoothing = smoothing
		}
		if data.Material != w.material || first && data.Material != 0 {
			material, _ := w.scene.Material(data.Material)
			changes[f] += "usemtl " + cmp.Or(words.OneLine(material.Name), noMaterial) + "\n"
			w.material = data.Material
		}
		first = false
		if !m.HasFaceData() && groups == nil {
			break
		}
	}
	return changes
}

func appendVertex(text []byte, m *mesh.Mesh, v mesh.Vert, world *mgl64.Mat4) []byte {
	for c := range m.CornersAt(v) { // the format has one colour for a vertex, so any corner serves
		text = append(text, 'v')
		for _, x := range geom.Point(world, m.Position(v)) {
			text = words.Append(text, x, 64)
		}
		if m.HasColours() {
			colour := m.CornerData(c).Colour
			if colour == (mesh.Colour{}) {
				colour = mesh.Colour{1, 1, 1, 1} // some readers need a colour on every vertex or on none
			}
			text = appendSingles(text, colour[:3])
		}
		return append(text, '\n')
	}
	return text
}

func appendSingles(text []byte, values []float32) []byte {
	for _, x := range values {
		text = words.Append(text, float64(x), 32)
	}
	return text
}

func appendFace(text []byte, m *mesh.Mesh, f mesh.Face, mirrored bool, indices *numbering) []byte {
	verts, uvAt, normalAt := indices.verts, indices.uvs, indices.normals
	first := m.FirstCorner(f)
	size := mesh.Corner(m.FaceSize(f))
	if size == 0 {
		return text
	}
	hasNormals := normalAt != nil && normalAt[first] != 0
	text = append(text, 'f')
	for i := range size {
		c := first + i
		if mirrored {
			c = first + (size-i)%size
		}
		text = words.AppendWhole(append(text, ' '), uint32(verts[m.VertOf(c)]))
		if uvAt != nil || hasNormals {
			text = append(text, '/')
		}
		if uvAt != nil {
			text = words.AppendWhole(text, uint32(uvAt[c]))
		}
		if hasNormals {
			text = words.AppendWhole(append(text, '/'), uint32(normalAt[c]))
		}
	}
	return append(text, '\n')
}
