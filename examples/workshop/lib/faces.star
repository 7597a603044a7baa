"""What the plugins of this pack share. A file in a folder below the pack is only a module."""

def sides(corners):
    """Pair each item with the next, and the last with the first."""
    return zip(corners, corners[1:] + corners[:1])

def chosen_faces(m):
    """The selected faces of a mesh, or all if none is."""
    return m.selected_faces() or m.faces()
