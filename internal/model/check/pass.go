package check

import (
	"cmp"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Pass is a run of checks over some objects. What it finds once Progress has failed means nothing.
type Pass struct {
	Scene   *scene.Scene
	Objects []scene.Handle
	Limits
	Progress func(float64) error
	// Earlier is what the pass before this one found, and Found what this one has. Either may be nil.
	Earlier, Found *Cache
}

// Cache is what a pass found in each object and pair, so that after an edit the next repeats only what that touched. A
// pass that has been cancelled may still be writing to it.
type Cache struct {
	parts    memo[partKey, outcome]
	latest   memo[objectKey, outcome]
	overlaps memo[pairKey, *mesh.Mesh]
}

type partKey struct {
	check  *Check
	mesh   *mesh.Mesh
	world  mgl64.Mat4
	limits Limits
}

// objectKey has no mesh, so that it still finds an object after an edit.
type objectKey struct {
	check  *Check
	object scene.Handle
	world  mgl64.Mat4
	limits Limits
}

type memo[K comparable, V any] struct {
	mu     sync.Mutex
	values map[K]V
}

func (m *memo[K, V]) get(key K) (V, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	value, found := m.values[key]
	return value, found
}

func (m *memo[K, V]) put(key K, value V) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.values == nil {
		m.values = map[K]V{}
	}
	m.values[key] = value
}

// recall works a value out unless the earlier memo has it, and keeps it unless the pass has been cancelled.
func recall[K comparable, V any](p *Pass, earlier, found *memo[K, V], key K, work func() (V, error)) (_ V, err error) {
	value, known := earlier.get(key)
	if !known && p.Progress(0) == nil {
		value, err = work()
	}
	if err == nil && p.Progress(0) == nil {
		found.put(key, value)
	}
	return value, err
}

// Run checks some objects once.
func (c *Check) Run(s *scene.Scene, objects []scene.Handle, limits Limits, progress func(float64) error) Finding {
	return Pass{Scene: s, Objects: objects, Limits: limits, Progress: progress}.Run(c)
}

// Run runs one check.
func (p Pass) Run(c *Check) Finding {
	p.Earlier = cmp.Or(p.Earlier, new(Cache))
	p.Found = cmp.Or(p.Found, new(Cache))
	found := Finding{Check: c, Selection: scene.Select(scene.FaceMode)}
	if c.Lacks != nil {
		found.Lacking = c.Lacks(p.Limits)
	}
	switch {
	case found.Lacking != "":
	case c.Placing != nil:
		found.Failure = p.findOverlaps(&found)
	default:
		found.Failure = p.findElements(&found)
	}
	found.Spoiling = found.Failure != nil || found.Count() > 0 && (c.Spoils == nil || c.Spoils(p.Limits))
	return found
}

func (p *Pass) findElements(found *Finding) error {
	mode := scene.FaceMode
	var parts []scene.Part
	for _, h := range p.Objects {
		part, err := p.examine(found.Check, h)
		if err != nil {
			return err
		}
		part.Object = h
		if part.Len() > 0 {
			parts = append(parts, part)
		}
		if len(part.Edges) > 0 {
			mode = scene.EdgeMode
		} else if len(part.Verts) > 0 {
			mode = scene.VertexMode
		}
	}
	found.Selection = scene.Select(mode, parts...)
	return nil
}

func (p *Pass) examine(c *Check, h scene.Handle) (scene.Part, error) {
	s := Subject{Mesh: p.Scene.Object(h).Mesh, World: p.Scene.World(h), Limits: p.Limits, Progress: p.Progress}
	key := partKey{c, s.Mesh, s.World, s.Limits}
	if c.ofPlace && !p.Scene.Visible(h) {
		return scene.Part{}, nil
	}
	if !c.ofPlace {
		key.limits.Room = mesh.Box{}
		key.limits.IsLaidOut = false
	}
	if !c.ofPlace && c.builtIn() {
		key.world = s.World.Mat3().Mat4()
	}
	object := objectKey{c, h, key.world, key.limits}
	found, err := recall(p, &p.Earlier.parts, &p.Found.parts, key, func() (outcome, error) {
		earlier, _ := p.Earlier.latest.get(object)
		return c.examine(s, earlier)
	})
	if err == nil && p.Progress(0) == nil {
		p.Found.latest.put(object, found)
	}
	return found.Part, err
}

func (c *Check) examine(s Subject, earlier outcome) (found outcome, err error) {
	switch {
	case c.search != nil:
		found = c.search(s, earlier.revisionTo(s.Mesh))
	case c.Try != nil:
		found.Part, err = c.Try(s)
	default:
		found.Part = c.Find(s)
	}
	found.mesh = s.Mesh
	return found, err
}
