name: throng-package
channels:
  - conda-forge
  - nodefaults
dependencies:
  - rattler-build
