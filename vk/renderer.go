// Package vk draws a scene with Vulkan, to a window or to an image. Both take the same path: the scene is drawn to one
// image, that is copied to the picture and the panels are drawn over it, and the window gets a copy of the picture.
//
// It serves package app alone. Its entry points take internal types, so it is not for plugins and promises nothing.
//
// A frame has four steps: geometry.go uploads the clusters that have changed, plan.go chooses what to draw, stage.go
// records the draws, and compose.go adds the outline and the panels.
package vk

import (
	"fmt"
	"image"
	"sync"
	"time"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/vk/internal/gpu"
)

const framesInFlight = 2

// uploadTime is how long a frame in a hurry may always spend on uploading.
const uploadTime = 40 * time.Millisecond

// Renderer belongs to one goroutine.
type Renderer struct {
	device    *gpu.Device
	layout    *gpu.Layout
	pipelines pipelines
	swapchain *gpu.Swapchain // nil offscreen
	geometry  geometry
	economy   view.Economy

	dense          bool      // the targets are those of a dense view
	otherPipelines pipelines // for the other number of samples, once that has been wanted

	slots [framesInFlight]slot
	count int // frames begun

	shadow, scene, picture *gpu.Target
	sceneTexture           gpu.Set
	atlas                  atlas
	textures               textures
	occlusion              occlusion
	panes                  [len(view.Frame{}.Others)]pane

	stage    stagePlan
	drawn    view.Stage // what the scene's image shows
	saved    savings    // and what it lacks
	stats    view.Stats
	lastWait time.Duration
	captures sync.WaitGroup
}

// New opens a device. An unthrottled renderer does not wait for the display.
func New(options view.DeviceOptions, unthrottled bool) (*Renderer, error) {
	r, err := open(gpu.Options{
		Name:        options.Name,
		Window:      options.Window,
		Complain:    options.OnValidation,
		CacheFolder: options.CacheFolder,
		Sparing:     options.Economy > view.FullDetail,
	}, unthrottled)
	if err == nil {
		r.economy = options.Economy
		r.geometry.sparesClusters = options.Economy >= view.FewerTriangles
	}
	return r, err
}

func open(options gpu.Options, unthrottled bool) (*Renderer, error) {
	device, err := gpu.Open(options)
	if err != nil {
		return nil, err
	}
	r := &Renderer{device: device, layout: device.NewLayout()}
	r.pipelines = newPipelines(device, r.layout, device.Samples)
	r.geometry = newGeometry(device)
	r.shadow = device.NewTarget(r.pipelines.shadowPass, image.Pt(shadowSize, shadowSize))
	for i := range r.slots {
		r.slots[i] = slot{commands: r.layout.NewCommands(), staging: device.NewBuffer(stagingSize, gpu.ForUpload)}
	}
	if options.Window != nil {
		r.swapchain = device.NewSwapchain(unthrottled)
	}
	if err := device.Err(); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// Device is the name of the graphics device.
func (r *Renderer) Device() string { return r.device.Name }

// Close frees everything.
func (r *Renderer) Close() {
	r.captures.Wait()
	r.geometry.simplifier.stop()
	r.device.Idle()
	for i := range r.slots {
		r.slots[i].free(r.device)
	}
	if r.swapchain != nil {
		r.swapchain.Free()
	}
	r.geometry.pool.freeAll()
	r.device.FreeImage(r.atlas.image)
	r.freeTextures()
	r.freeViewTargets()
	r.freeTargets(&r.occlusion.nearness, &r.occlusion.footprint)
	for _, target := range []*gpu.Target{r.shadow, r.scene, r.picture} {
		r.device.FreeTarget(target)
	}
	r.device.Close()
}

// Await waits until a frame could be drawn and shown at once, so that it can be made of the very latest input.
func (r *Renderer) Await() {
	waiting := time.Now()
	if took := r.slots[(r.count+framesInFlight-1)%framesInFlight].commands.Wait(); took > 0 {
		r.stats.GPU = took
	}
	r.swapchain.Await()
	r.lastWait += time.Since(waiting)
}

// Draw draws a frame, and shows it if there is a window.
func (r *Renderer) Draw(f *view.Frame) (view.Stats, error) {
	r.fitAtlas(f.Panels)
	if err := r.fitTargets(f); err != nil {
		return view.Stats{}, err
	}
	textureArrived, texturesComplete := r.fitTextures(f)
	if textureArrived {
		r.stage.footprint.index = nil // which masks make holes in
		r.forgetDrawn()
	}
	if err := r.drawPanes(f); err != nil {
		return view.Stats{}, err
	}
	s, geometryComplete, err := r.drawScene(f)
	if err != nil {
		return view.Stats{}, err
	}
	r.compose(s, f)
	shown := r.submit(s, f.Unshown)
	r.stats.Again = !geometryComplete || !texturesComplete || !shown
	r.lastWait = r.stats.Waited
	return r.stats, r.device.Err()
}

// forgetDrawn has every view drawn again.
func (r *Renderer) forgetDrawn() {
	r.drawn = view.Stage{}
	for i := range r.panes {
		r.panes[i].drawn = view.Stage{}
	}
}

// drawScene begins a frame, and brings the scene's image up to date in it.
func (r *Renderer) drawScene(f *view.Frame) (s *slot, complete bool, err error) {
	if s, err = r.beginFrame(); err != nil {
		return nil, false, err
	}
	// Where frames are slow anyway, as they are in software, a frame may spend as long again on uploading.
	complete, r.stats.Uploaded = r.geometry.update(s, f, max(uploadTime, r.lastWait+r.stats.Waited))
	if r.stats.Uploaded > 0 {
		r.forgetDrawn()
		r.occlusion.index = nil
		r.stage.footprint.index = nil
	}
	allowed := r.savingsFor(f)
	redraw := f.Stage != r.drawn || r.saved.exceed(allowed)
	if redraw {
		r.stage.plan(&r.geometry, &f.Stage, allowed)
		(&painter{Renderer: r, style: &f.Stage.Style}).listMaterialDraws()
		r.stage.pictures = len(r.textures.pictures)
		r.fitOcclusion(f.View.Size)
	}
	s.reserve(r, r.stage.bytes()+panelBytes(f.Panels))
	if err := r.device.Err(); err != nil {
		return nil, false, err
	}
	if redraw {
		r.drawStage(s, &f.Stage)
		r.drawn = f.Stage
		r.saved = allowed
	}
	return s, complete, nil
}

// beginFrame waits until the next slot is free, and starts to record in it.
func (r *Renderer) beginFrame() (*slot, error) {
	s := &r.slots[r.count%framesInFlight]
	waiting := time.Now()
	if took := s.commands.Wait(); took > 0 {
		r.stats.GPU = took
	}
	r.stats.Waited = time.Since(waiting)
	r.stats.Again = false
	r.geometry.pool.reclaim(r.count - framesInFlight)
	r.geometry.pool.now = r.count
	r.count++
	return s, s.begin()
}

// submit hands a frame to the device. It reports false if there is a window, and that needs another frame.
func (r *Renderer) submit(s *slot, unshown bool) (shown bool) {
	waiting := time.Now()
	shown = true
	if r.swapchain == nil || unshown {
		s.commands.Submit()
	} else {
		shown = r.swapchain.Show(s.commands, r.picture.Result())
	}
	r.stats.Waited += time.Since(waiting)
	return shown
}

// fitTargets makes the images again if the window or the view has another size.
func (r *Renderer) fitTargets(f *view.Frame) error {
	sameSizes := r.picture != nil && r.picture.Result().Size == f.Window && r.scene.Result().Size == f.View.Size
	if sameSizes && r.dense == isDense(&f.Stage) {
		return nil
	}
	if most := r.device.MaxImageSize; max(f.Window.X, f.Window.Y) > most {
		return fmt.Errorf("%s cannot draw a picture larger than %dx%d", r.device.Name, most, most)
	}
	r.device.Idle()
	r.freeViewTargets()
	r.layout.FreeSet(r.sceneTexture)
	r.device.FreeTarget(r.scene)
	r.device.FreeTarget(r.picture)
	r.dense = isDense(&f.Stage)
	r.usePipelinesFor(r.dense)
	r.scene = r.device.NewTarget(r.pipelines.scenePass, f.View.Size)
	r.picture = r.device.NewTarget(r.pipelines.picturePass, f.Window)
	r.sceneTexture = r.layout.NewTextureSet(r.scene.Result())
	r.forgetDrawn()
	return r.device.Err()
}

// freeViewTargets frees those that have the size of the view, and are made when they are wanted.
func (r *Renderer) freeViewTargets() {
	r.freeTargets(&r.occlusion.depths, &r.occlusion.raw, &r.occlusion.soft)
	for i := range r.panes {
		r.freeTargets(&r.panes[i].sampledTarget)
	}
}

// Capture starts to read back the latest frame. Call the function that it returns once, from any goroutine: it waits
// for the device.
func (r *Renderer) Capture() func() (*image.RGBA, error) {
	picture := r.picture.Result()
	commands := r.layout.NewCommands()
	buffer := r.device.NewBuffer(4*picture.Size.X*picture.Size.Y, gpu.ForDownload)
	if commands.Begin() == nil {
		commands.Download(picture, buffer)
		commands.Submit()
	}
	r.captures.Add(1)
	return func() (*image.RGBA, error) {
		defer r.captures.Done()
		defer r.device.FreeBuffer(buffer)
		commands.Free()
		if r.device.Err() != nil {
			return nil, r.device.Err()
		}
		out := image.NewRGBA(image.Rectangle{Max: picture.Size})
		copy(out.Pix, buffer.Bytes)
		for i := 0; i < len(out.Pix); i += 4 {
			out.Pix[i+3] = 255
			if r.device.BGRA {
				out.Pix[i], out.Pix[i+2] = out.Pix[i+2], out.Pix[i]
			}
		}
		return out, nil
	}
}
