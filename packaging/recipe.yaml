# Built by `./dev package`. The pins are those of environment.yml.
package:
  name: throng
  version: 0.1.0

source:
  path: ..

build:
  script:
    - cmake -S . -B build/package -G Ninja $CMAKE_ARGS -DCMAKE_BUILD_TYPE=Release -DCMAKE_UNITY_BUILD=ON
      -DBUILD_TESTING=OFF -DCMAKE_INSTALL_PREFIX=$PREFIX -DCMAKE_PREFIX_PATH=$PREFIX -DTHRONG_FFMPEG=$PREFIX/bin/ffmpeg
    - cmake --build build/package --parallel $CPU_COUNT
    - cmake --install build/package

requirements:
  build:
    - cxx-compiler 2.0.*
    - cmake 4.4.*
    - ninja 1.13.*
  host:
    - cairo 1.18.*
    - cli11 2.7.*
    - eigen 5.0.*
    - ffmpeg 9.0.*
    - fmt # linked through VTK
    - font-ttf-ubuntu 0.83.*
    - freetype 2.14.*
    - geos 3.14.*
    - hdf5 2.2.* # linked through HighFive
    - highfive 3.3.*
    - indicators 2.3.*
    - inja 3.5.*
    - libboost-headers 1.90.*
    - libegl-devel 1.7.*
    - libgdal-core 3.13.*
    - libgl-devel 1.7.*
    - libhwy 1.4.*
    - libopengl-devel 1.7.*
    - nlohmann_json 3.12.*
    - qt6-main 6.12.*
    - sqlite >=3.50
    - sqlitecpp 3.3.*
    - tbb-devel 2023.1.*
    - vtk 9.7.*
    - zlib 1.3.*
    - zstd 1.5.*
  # Besides what the libraries above ask for. The headers are for programs that use find_package(Throng).
  run:
    - eigen 5.0.*
    - font-ttf-ubuntu
    - libboost-headers
    - libhwy 1.4.*
    - libstdcxx >=15
    - mesalib
    - nlohmann_json
    - python >=3.10 # for IfcOpenShell, which is added with pip: its conda build does not resolve beside VTK
    - sqlite >=3.50 # sqlitecpp alone brings a build from 2020 that overwrites libsqlite
    - sqlitecpp 3.3.*
    - tbb-devel
    - vtk 9.7.*

tests:
  - script:
      - throng example door
      - throng run door.json --out out
      - test -s out/density.png
      - throng-gui --version

about:
  summary: Crowd-evacuation simulator and flow-analysis toolkit
  license: MIT
  license_file: LICENSE
