// A module that gives a headless Weston a seat, as every desktop has. SDL before 2.28 crashes without one.
#include <stdlib.h>

// Weston exports this, and installs no header for it.
void weston_seat_init(void *seat, void *compositor, const char *name);

int wet_module_init(void *compositor, int *argc, char *argv[]) {
	const size_t ample = 1 << 16;
	weston_seat_init(calloc(1, ample), compositor, "seat");
	return 0;
}
