package boolean

import (
	"errors"
	"testing"

	"github.com/scorp/scorp/internal/base/parallel"
)

func TestStoppingNeedsNoHelpFromTheWork(t *testing.T) {
	stopped := errors.New("stopped")
	release := make(chan struct{})
	wentOn := make(chan bool)
	progress := func(done float64) error {
		if done == 0.5 {
			return stopped
		}
		return nil
	}
	_, err := watched(progress, func(w *watch) (int, error) {
		passed := false
		defer func() { wentOn <- passed }()
		w.reach(0.5)
		<-release
		parallel.Both(w.check, w.check)
		passed = true
		return 1, nil
	})
	if err != stopped {
		t.Errorf("the error is %v", err)
	}
	close(release)
	if <-wentOn {
		t.Error("the work went on after its next check")
	}
}

func TestAPanicInTheWorkReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "fault" {
			t.Errorf("the cause is %v", cause)
		}
	}()
	_, err := watched(func(float64) error { return nil }, func(*watch) (int, error) { panic("fault") })
	t.Errorf("it returned, with the error %v", err)
}
