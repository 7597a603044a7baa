// Package vk draws a scene with Vulkan, to a window or to an image. Both take the same path: the scene is drawn to one
// image, that is copied to the picture and the panels are drawn over it, and the window gets a copy of the picture.
//
// Its arguments are internal types: it serves package app, and is not for plugins.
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

// Renderer belongs to one goroutine.
type Renderer struct {
	device    *gpu.Device
	layout    *gpu.Layout
	pipelines pipelines
	swapchain *gpu.Swapchain // nil offscreen
	geometry  geometry

	slots [framesInFlight]slot
	count int // frames begun

	shadow, scene, picture *gpu.Target
	sceneTexture           gpu.Set
	atlas                  atlas
	textures               textures

	stage    stagePlan
	drawn    view.Stage // what the scene's image shows
	stats    view.Stats
	lastWait time.Duration
	captures sync.WaitGroup
}

// New opens a device. An unthrottled renderer does not wait for the display.
func New(options Options, unthrottled bool) (*Renderer, error) {
	device, err := gpu.Open(options)
	if err != nil {
		return nil, err
	}
	r := &Renderer{device: device, layout: device.NewLayout()}
	r.pipelines = newPipelines(device, r.layout)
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
	for _, target := range []*gpu.Target{r.shadow, r.scene, r.picture} {
		r.device.FreeTarget(target)
	}
	r.device.Close()
}

// Draw draws a frame, and shows it if there is a window.
func (r *Renderer) Draw(f *view.Frame) (view.Stats, error) {
	r.fitAtlas(f.Panels)
	if err := r.fitTargets(f); err != nil {
		return view.Stats{}, err
	}
	arrived, textured := r.fitTextures(f)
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
	if err := s.begin(); err != nil {
		return view.Stats{}, err
	}
	// Where frames are slow anyway, as they are in software, a frame may spend as long again on uploading.
	complete, uploaded := r.geometry.update(s, f, max(40*time.Millisecond, r.lastWait+r.stats.Waited))
	redraw := arrived || uploaded > 0 || f.Stage != r.drawn
	if redraw {
		r.stage.plan(&r.geometry, &f.Stage)
	}
	s.reserve(r, r.stage.bytes()+panelBytes(f.Panels))
	if err := r.device.Err(); err != nil {
		return view.Stats{}, err
	}
	if redraw {
		r.drawStage(s, &f.Stage)
		r.drawn = f.Stage
	}
	r.compose(s, f)
	waiting = time.Now()
	if r.swapchain == nil {
		s.commands.Submit()
	} else if !r.swapchain.Show(s.commands, r.picture.Result()) {
		complete = false
	}
	r.stats.Waited = r.stats.Waited + time.Since(waiting)
	r.stats.Uploaded = uploaded
	r.stats.Again = !complete || !textured
	r.lastWait = r.stats.Waited
	return r.stats, r.device.Err()
}

func (r *Renderer) fitTargets(f *view.Frame) error {
	if r.picture != nil && r.picture.Result().Size == f.Window && r.scene.Result().Size == f.View.Size {
		return nil
	}
	if most := r.device.MaxImageSize; max(f.Window.X, f.Window.Y) > most {
		return fmt.Errorf("%s cannot draw a picture larger than %dx%d", r.device.Name, most, most)
	}
	r.device.Idle()
	r.layout.FreeSet(r.sceneTexture)
	r.device.FreeTarget(r.scene)
	r.device.FreeTarget(r.picture)
	r.scene, r.picture = r.device.NewTarget(r.pipelines.scenePass, f.View.Size), r.device.NewTarget(r.pipelines.picturePass, f.Window)
	r.sceneTexture = r.layout.NewTextureSet(r.scene.Result())
	r.drawn = view.Stage{}
	return r.device.Err()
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
