UP = vec(0, 1, 0)

def scatter(points=[(0, 0, 0)], variety=0.3, seed=1):
    """Stand copies of the selected object wherever you click."""
    original = selected()[0]
    hide(original)  # so that no copy is stood on the original, nor on another copy
    grounds = [nearest(p) for p in points]
    reveal(original)
    dice = random(seed)
    copies = []
    for point, ground in zip(points, grounds):
        select(original)
        duplicate()
        size = measure(selected()[0])
        foot = vec((size.min[0] + size.max[0]) / 2, size.min[1], (size.min[2] + size.max[2]) / 2)
        scale(1 + variety * dice.uniform(-1, 1), about=foot)
        rotate(dice.uniform(0, 360), about=foot)
        is_on_ground = ground and ground.distance < 0.01 * (vec(size.max) - size.min).length()
        if is_on_ground:
            lean(vec(ground.normal), foot)
        move(point - foot)
        copies += selected()
    select(copies)

def lean(normal, foot):
    angle = math.degrees(math.acos(max(-1, min(1, normal.y))))
    if angle > 0.01:
        rotate(angle, axis=UP.cross(normal) or (1, 0, 0), about=foot)

def tool(view, event, state):
    """state starts as the operation's arguments, so a step that is opened again has its points."""
    if "placed" not in state:
        state["placed"] = [] if state["points"] == [(0, 0, 0)] else list(state["points"])
    placed = state["placed"]
    spot = view.hover() or view.on_plane((0, 0, 0), UP)

    if event.kind == "press" and spot and not event.handle:
        placed.append(spot.point)
    elif event.kind == "press" and event.handle:
        state["held"] = int(event.handle)
    elif event.kind == "release":
        state.pop("held", None)
    elif event.kind == "move" and spot and "held" in state:
        placed[state["held"]] = spot.point
    elif event.kind in ("backspace", "undo") and placed:
        placed.pop()
        state.pop("held", None)
        view.stay()
    elif event.kind == "enter" and placed:
        view.finish(points=placed)

    for i, point in enumerate(placed):
        view.handle(str(i), point)
    if spot and not event.handle:
        view.line([spot.point, spot.point + spot.normal * 3 * view.reach(spot.point)], style="accent")
    if placed:
        view.preview(points=placed)
    view.caption("%d placed" % len(placed))
    view.hint("Click: a copy\tDrag: move one\tBackspace: take one back\tEnter: done")

operation(
    scatter,
    needs="objects",
    group="Workshop",
    icon="sparkles",
    key="ctrl+shift+j",
    tool=tool,
    params={
        "points": {"from": "click", "help": "where the copies stand"},
        "variety": {"min": 0, "max": 0.9, "help": "how much their sizes differ"},
        "seed": {"help": "another number gives other turns and sizes"},
    },
)
