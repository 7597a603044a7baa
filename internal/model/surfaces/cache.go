package surfaces

import (
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// Find gives the surfaces of the mesh of an object with a transform. It costs little if that mesh, or one that it was
// edited from, has been asked about lately. Any goroutine may call progress.
func Find(m *mesh.Mesh, world mgl64.Mat4, progress func(float64) error) (*Map, error) {
	space := surveySpace(world)
	s, exact := recent.nearest(m, space)
	if !exact {
		var err error
		if s, err = newSurvey(m, space, s, progress); err != nil {
			return nil, err
		}
		recent.add(s)
	}
	return s.placed(world), nil
}

// surveySpace is the mesh's own, unless the object is stretched, which makes other shapes of its surfaces.
func surveySpace(world mgl64.Mat4) edit.Space {
	if _, similar := geom.UniformScale(&world); similar {
		return edit.SpaceOf(mgl64.Ident4())
	}
	return edit.SpaceOf(world.Mat3().Mat4())
}

func (s *survey) placed(world mgl64.Mat4) *Map {
	placed := *s.Map
	placed.Space = edit.SpaceOf(world)
	linear := placed.Linear()
	if linear == s.Linear() {
		return &placed
	}
	scale := linear.Col(0).Vec3().Len()
	placed.Slack *= scale
	placed.Surfaces = make([]*Surface, len(s.Surfaces))
	for i, own := range s.Surfaces {
		scaled := *own
		scaled.Shape = own.Transformed(&linear)
		scaled.Area *= scale * scale
		scaled.Sag *= scale
		placed.Surfaces[i] = &scaled
	}
	return &placed
}

// cache keeps the latest surveys, and with them their meshes.
type cache struct {
	lock    sync.Mutex
	surveys []*survey // the newest is first
}

var recent cache

// nearest finds the survey of a mesh, or else the one of its relatives that differs least from it, or nil.
func (c *cache) nearest(m *mesh.Mesh, space edit.Space) (nearest *survey, exact bool) {
	c.lock.Lock()
	surveys := slices.Clone(c.surveys)
	c.lock.Unlock()
	surveys = slices.DeleteFunc(surveys, func(s *survey) bool { return s.Space != space })
	if at := slices.IndexFunc(surveys, func(s *survey) bool { return s.Mesh == m }); at >= 0 {
		c.add(surveys[at])
		return surveys[at], true
	}
	const mostCompared = 3
	compared := 0
	fewest := m.FaceLimit() / 2
	for _, s := range surveys {
		changed, related := m.ChangedFaces(s.Mesh)
		if !related {
			continue
		}
		if len(changed) <= fewest {
			nearest, fewest = s, len(changed)
		}
		compared++
		if compared == mostCompared {
			break
		}
	}
	return nearest, false
}

// add puts a survey first, and lets the oldest go.
func (c *cache) add(s *survey) {
	const mostSurveys, mostFaces = 64, 3_000_000
	c.lock.Lock()
	defer c.lock.Unlock()
	kept := []*survey{s}
	faces := s.Mesh.Counts().Faces
	for _, older := range c.surveys {
		if older != s && len(kept) < mostSurveys && faces+older.Mesh.Counts().Faces <= mostFaces {
			kept = append(kept, older)
			faces += older.Mesh.Counts().Faces
		}
	}
	c.surveys = kept
}
