name: throng
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler=2.0
  - cmake=4.4
  - ninja=1.13
  - ccache=4.14
  # core and analysis
  - eigen=5.0
  - tbb-devel=2023.1
  - libhwy=1.4
  - geos=3.14
  - nlohmann_json=3.12
  - sqlitecpp=3.3
  - sqlite>=3.50 # left free, it resolves to a build from 2020 that overwrites libsqlite
  - zstd=1.5
  - inja=3.5
  - libboost-headers=1.90
  # plans and trajectories of other programs
  - libgdal-core=3.13
  - highfive=3.3
  - zlib=1.3
  # pictures and the window; the CMake files of vtk-base alone name a library that only vtk brings
  - vtk=9.7
  - qt6-main=6.12
  - cairo=1.18
  - freetype=2.14
  - ffmpeg=9.0
  - libgl-devel=1.7
  - libopengl-devel=1.7
  - libegl-devel=1.7
  - mesalib=26.2
  - font-ttf-ubuntu=0.83
  # command line
  - cli11=2.7
  - indicators=2.3
  # tests and benchmarks
  - rapidcheck=2023.4
  - benchmark=1.9
  - jsonschema=4.26
  - xorg-xvfb-server=21.1
