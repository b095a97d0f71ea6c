include(CMakeFindDependencyMacro)

# `./dev install` keeps the libraries that Throng needs in an environment of its own.
list(APPEND CMAKE_PREFIX_PATH "${CMAKE_CURRENT_LIST_DIR}/../../throng/env")
foreach(package Boost Eigen3 GEOS hwy nlohmann_json SQLiteCpp TBB zstd)
    find_dependency(${package} CONFIG)
endforeach()

include("${CMAKE_CURRENT_LIST_DIR}/ThrongTargets.cmake")
