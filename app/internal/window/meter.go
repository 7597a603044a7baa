package window

import (
	"fmt"
	"time"

	"github.com/scorp/scorp/internal/display/view"
)

// meterSpan is the time that the frame rate is averaged over.
const meterSpan = 200 * time.Millisecond

// meter words the statistics. It counts only frames that drew the scene, and leaves out the time spent idle.
type meter struct {
	text       string
	ended      time.Time // the latest frame
	frames     int
	spent, cpu time.Duration
}

func (m *meter) add(began time.Time, took time.Duration, stats view.Stats) string {
	if gap := began.Sub(m.ended); gap < meterSpan/2 {
		m.spent += gap
	}
	m.ended = began.Add(took)
	m.frames++
	m.spent += took
	m.cpu += took - stats.Waited
	if m.spent >= meterSpan || m.text == "" {
		*m = meter{text: m.averages(stats.GPU), ended: m.ended}
	}
	return fmt.Sprintf("%s\n%d triangles\n%d draws", m.text, stats.Triangles, stats.Draws)
}

func (m *meter) averages(gpu time.Duration) string {
	gpuText := "unknown"
	if gpu > 0 {
		gpuText = fmt.Sprintf("%.1f ms", 1000*gpu.Seconds())
	}
	rate := float64(m.frames) / m.spent.Seconds()
	cpu := 1000 * m.cpu.Seconds() / float64(m.frames)
	return fmt.Sprintf("%.1f frames a second\nCPU %.1f ms\nGPU %s", rate, cpu, gpuText)
}
