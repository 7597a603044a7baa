# Copy this into ops/, beside your config.

def add_gear(teeth=16, module=0.1, thickness=0.25, bore=0.3, at=(0.0, 0.0, 0.0)):
    """Add a spur gear with involute teeth."""
    pressure = math.radians(20)
    pitch = module * teeth / 2
    base, root, tip = pitch * math.cos(pressure), pitch - 1.25 * module, pitch + module
    if bore >= 2 * root:
        fail("the bore leaves nothing of the gear")

    def involute(angle):
        return math.tan(angle) - angle

    def half_width(radius):
        return math.pi / teeth / 2 + involute(pressure) - involute(math.acos(min(1, base / radius)))

    start = max(base, root)
    flank = [start + (tip - start) * i / 4 for i in range(5)]
    if root < 0.99 * base:
        flank.insert(0, root)

    outline = []
    for tooth in range(teeth):
        for side, radii in ((-1, flank), (1, reversed(flank))):
            for radius in radii:
                angle = 2 * math.pi * tooth / teeth + side * half_width(radius)
                outline.append((radius * math.sin(angle), -thickness / 2, radius * math.cos(angle)))

    gear = add_polygon(outline, at=at, name="gear")
    extrude(thickness)
    if bore > 0:
        difference(gear, add_cylinder(bore / 2, 2 * thickness, at=at))
    return gear

operation(add_gear, group="Add", verb="added", params={
    "teeth": {"min": 6, "max": 500, "help": "how many"},
    "module": {"min": 1e-6, "unit": "length", "help": "the pitch diameter for each tooth; gears mesh if it is the same"},
    "thickness": {"min": 1e-6, "unit": "length", "help": "along its axis"},
    "bore": {"min": 0, "unit": "length", "help": "the diameter of its hole"},
    "at": {"unit": "length", "help": "its centre"},
})
