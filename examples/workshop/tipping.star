def tall_and_narrow(m):
    """The feet of a part that is over eight times as high as they are wide, which the nozzle may knock over."""
    heights = [m.position(v)[1] for v in m.vertices()]
    if not heights:
        return []
    low, high = min(heights), max(heights)
    level = low + (high - low) * 1e-6
    feet = [f for f in m.faces() if all([m.position(v)[1] <= level for v in m.corners(f)])]
    points = [m.position(v) for f in feet for v in m.corners(f)]
    if not points:
        return []
    width = min([max([p[k] for p in points]) - min([p[k] for p in points]) for k in (0, 2)])
    return feet if high - low > 8 * width else []

print_check(tall_and_narrow, finds="faces", spoils=False)
