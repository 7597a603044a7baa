package workbench

import (
	"context"
	"maps"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/internal/shading"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// mostFacesAwaited is the size of mesh up to which a click waits for the surfaces.
const mostFacesAwaited = 50_000

// Recogniser finds the surfaces of objects off the frame loop, one object at a time.
type Recogniser struct {
	w       *Workbench
	known   map[scene.Handle]recognition
	waiting map[scene.Handle]bool
	running *recognition
	cancel  context.CancelFunc
	// arrivals counts the results, so that what is drawn from them can tell when there are more.
	arrivals int

	chosen   tool.Chosen
	chosenIn *scene.Scene
	chosenAt int
	shadedIn *scene.Scene
	shadedAt int
}

type recognition struct {
	object scene.Handle
	mesh   *mesh.Mesh
	world  mgl64.Mat4
	found  *tool.Recognised
}

func (r *recognition) isOf(s *scene.Scene) bool {
	return s.Has(r.object) && s.Object(r.object).Mesh == r.mesh && s.World(r.object) == r.world
}

func (r *recognition) run(ctx context.Context) {
	if all, err := surfaces.Find(r.mesh, r.world, func(float64) error { return ctx.Err() }); err == nil {
		r.found = &tool.Recognised{
			Map: all, Object: r.object, Landmarks: all.Landmarks(), Grouping: all.Grouping(),
		}
	}
}

func (r *Recogniser) start(w *Workbench) {
	*r = Recogniser{w: w, known: map[scene.Handle]recognition{}, waiting: map[scene.Handle]bool{}}
}

// scene is the one that tools start from.
func (r *Recogniser) scene() *scene.Scene {
	if using := r.w.Modes.tool(); using != nil && using.before != nil {
		return using.before.Index.Scene()
	}
	return r.w.Scene()
}

func (r *Recogniser) stop() {
	if r.cancel != nil {
		r.cancel()
	}
}

// Of gives the surfaces of an object of the session's scene. Until they have been found it gives nil.
func (r *Recogniser) Of(h scene.Handle) *tool.Recognised {
	s := r.scene()
	if known := r.known[h]; known.isOf(s) {
		return known.found
	}
	if s.Has(h) && (s.BySurface() || s.Object(h).Mesh.Counts().Faces <= viewport.MostFacesUnasked) {
		r.waiting[h] = true
		r.startNext()
	}
	return nil
}

// Await is Of, but waits for a small mesh, so that a quick click does what a slow one would.
func (r *Recogniser) Await(h scene.Handle) *tool.Recognised {
	s := r.scene()
	if known := r.known[h]; !known.isOf(s) && s.Has(h) && s.Object(h).Mesh.Counts().Faces <= mostFacesAwaited {
		now := recognition{object: h, mesh: s.Object(h).Mesh, world: s.World(h)}
		now.run(context.Background())
		r.known[h] = now
		r.arrivals++
	}
	return r.Of(h)
}

// Settle waits for the small meshes, so that a picture is the same however soon it is taken.
func (r *Recogniser) Settle() {
	s := r.scene()
	if !r.w.View.Style.Solid || s.Len() > viewport.MostObjectsUnasked {
		return
	}
	for h := range s.Objects() {
		r.Await(h)
	}
	r.shade()
}

// All gives those of the visible objects that are known, and asks for the others, unless there are very many.
func (r *Recogniser) All() (all []*tool.Recognised) {
	s := r.scene()
	if s.Len() > viewport.MostObjectsUnasked {
		return r.current()
	}
	for h := range s.Objects() {
		if found := r.Of(h); found != nil && s.Visible(h) {
			all = append(all, found)
		}
	}
	return all
}

// shade tells the view of the surfaces that are known, and asks for the rest.
func (r *Recogniser) shade() {
	s := r.scene()
	if !r.w.View.Style.Solid || s == r.shadedIn && r.arrivals == r.shadedAt {
		return
	}
	r.shadedIn, r.shadedAt = s, r.arrivals
	all := map[scene.Handle]*shading.Grouping{}
	for _, found := range r.All() {
		all[found.Object] = found.Grouping
	}
	if v := r.w.View; v.Surfaces == nil || !maps.Equal(all, v.Surfaces.Of) {
		v.Surfaces = &view.Surfaces{Of: all}
	}
}

func (r *Recogniser) current() (all []*tool.Recognised) {
	for h, known := range r.known {
		if known.isOf(r.scene()) && r.scene().Visible(h) {
			all = append(all, known.found)
		}
	}
	return all
}

func (r *Recogniser) startNext() {
	s := r.scene()
	if r.running != nil {
		if !r.running.isOf(s) {
			r.cancel()
		}
		return
	}
	for h, known := range r.known {
		if !known.isOf(s) {
			delete(r.known, h)
		}
	}
	for h := range r.waiting {
		delete(r.waiting, h)
		if _, known := r.known[h]; !known && s.Has(h) {
			r.launch(&recognition{object: h, mesh: s.Object(h).Mesh, world: s.World(h)})
			return
		}
	}
}

func (r *Recogniser) launch(next *recognition) {
	ctx, cancel := context.WithCancel(context.Background())
	r.running = next
	r.cancel = cancel
	result := *next
	go func() {
		defer cancel()
		result.run(ctx)
		r.w.Post(func() {
			r.running = nil
			if result.found != nil && result.isOf(r.scene()) {
				r.known[result.object] = result
				r.arrivals++
			}
			r.startNext()
		})
	}()
}

// Chosen gives the whole surfaces that are selected in one object: any in Surface mode, and otherwise only holes.
func (r *Recogniser) Chosen() tool.Chosen {
	s := r.scene()
	if s != r.chosenIn || r.arrivals != r.chosenAt {
		r.chosen = r.choose(s)
		r.chosenIn, r.chosenAt = s, r.arrivals
	}
	return r.chosen
}

func (r *Recogniser) choose(s *scene.Scene) tool.Chosen {
	const fewestOfAHole = 12
	selection := s.Selection()
	mayBeHole := selection.Mode() == scene.ObjectMode && selection.Elements() >= fewestOfAHole
	if selection.Len() != 1 || selection.Elements() == 0 || !s.BySurface() && !mayBeHole {
		return tool.Chosen{}
	}
	part := selection.Parts()[0]
	found := r.Await(part.Object)
	if found == nil || mayBeHole && !found.AreWholeHoles(part.Faces) {
		return tool.Chosen{}
	}
	return tool.Choose(found, found.Holding(part.Faces))
}
