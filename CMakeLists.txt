cmake_minimum_required(VERSION 3.28)
project(Throng VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Wno-missing-field-initializers)
# A fused multiply-add rounds differently, so results would depend on the processor.
add_compile_options(-ffp-contract=off -fno-math-errno)

option(BUILD_TESTING "Build the tests and benchmarks" ON)

# Where CMAKE_UNITY_BUILD is on, a target's sources compile folder by folder, since parsing Eigen and Qt again
# for each file is most of the work. Clang's analyser follows included sources only under "UnifiedSource".
function(throng_group_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        if(source MATCHES "^([a-z]+)/[a-z_]+\\.cpp$")
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP UnifiedSource_${CMAKE_MATCH_1})
        endif()
    endforeach()
endfunction()

add_subdirectory(core)
add_subdirectory(analysis)
# A program that embeds the libraries needs neither VTK nor Qt.
if(PROJECT_IS_TOP_LEVEL)
    add_subdirectory(ui)
    add_subdirectory(app)
    if(BUILD_TESTING)
        enable_testing()
        add_subdirectory(tests)
    endif()
endif()
