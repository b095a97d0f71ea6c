name: throng-package
channels:
  - conda-forge
  - nodefaults
dependencies:
  - rattler-build
  - patchelf
  - python=3.12 # as in the recipe, since it chooses the wheel of IfcOpenShell
  - pip
