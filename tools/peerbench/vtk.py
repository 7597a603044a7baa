"""Times VTK reading the torus."""

import time

from vtkmodules.vtkIOGeometry import vtkSTLReader

for _ in range(3):
    reader = vtkSTLReader()
    reader.SetFileName("torus.stl")
    began = time.perf_counter()
    used = time.process_time()
    reader.Update()
    print("figure stl", time.perf_counter() - began)
    print("figure stl-cpu", time.process_time() - used)
    assert reader.GetOutput().GetNumberOfPoints() == 1_000_000
