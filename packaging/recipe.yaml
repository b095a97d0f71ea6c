# Built by `./dev package`. The pins are those of environment.yml.
package:
  name: throng
  version: 0.1.0

source:
  - path: ..
  # IfcOpenShell's own wheel, which `./dev package` fetches. Its conda build does not resolve beside VTK.
  - path: ../build/ifcopenshell
    target_directory: ifcopenshell
    use_gitignore: false

build:
  dynamic_linking:
    binary_relocation: [bin/*, lib/throng/*] # the libraries of IfcOpenShell find each other as they are
  script:
    - cmake -S . -B build/package -G Ninja $CMAKE_ARGS -DCMAKE_BUILD_TYPE=Release -DCMAKE_UNITY_BUILD=ON
      -DBUILD_TESTING=OFF -DCMAKE_INSTALL_PREFIX=$PREFIX -DCMAKE_PREFIX_PATH=$PREFIX -DTHRONG_FFMPEG=$PREFIX/bin/ffmpeg
    - cmake --build build/package --parallel $CPU_COUNT
    - cmake --install build/package
    - $PYTHON -m venv --system-site-packages --without-pip $PREFIX/libexec/throng-ifc
    - $PREFIX/libexec/throng-ifc/bin/python -m pip install --no-deps --no-compile ifcopenshell/*.whl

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
    - pip
    - python 3.12.*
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
    - mesalib 26.2.*
    - nlohmann_json
    - sqlite >=3.50 # sqlitecpp alone brings a build from 2020 that overwrites libsqlite
    - sqlitecpp 3.3.*
    - tbb-devel
    - vtk 9.7.*
    # For IfcOpenShell.
    - isodate
    - lark
    - numpy
    - pyparsing
    - python 3.12.*
    - python-dateutil
    - shapely
    - typing_extensions

tests:
  - script:
      - throng example door
      - throng run door.json --out out
      - test -s out/density.png
      - throng-gui --version
      - $PREFIX/libexec/throng-ifc/bin/python -c "import ifcopenshell.geom, shapely"

about:
  summary: Crowd-evacuation simulator and flow-analysis toolkit
  license: MIT AND LGPL-3.0-or-later # the second is IfcOpenShell's
  license_file: LICENSE
