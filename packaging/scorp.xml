<?xml version="1.0" encoding="UTF-8"?>
<!-- The types that shared-mime-info 2.2 does not have. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-scorp">
    <comment>scorp document</comment>
    <icon name="scorp"/>
    <glob pattern="*.scorp"/>
  </mime-type>
  <mime-type type="model/x-ply">
    <comment>PLY 3D model</comment>
    <glob pattern="*.ply"/>
  </mime-type>
  <mime-type type="model/x-off">
    <comment>OFF 3D model</comment>
    <glob pattern="*.off"/>
  </mime-type>
  <mime-type type="model/x-w3d">
    <comment>Westwood 3D model</comment>
    <glob pattern="*.w3d"/>
  </mime-type>
  <mime-type type="model/step">
    <comment>STEP model</comment>
    <glob pattern="*.step"/>
    <glob pattern="*.stp"/>
  </mime-type>
</mime-info>
