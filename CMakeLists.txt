cmake_minimum_required(VERSION 3.28)
project(Throng VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

set(THRONG_ORIGIN $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>) # a program's own folder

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

# Writes the files of some folders of data/ as the entries of a map, from their names to their text.
function(throng_embed_scenarios target output)
    list(TRANSFORM ARGN REPLACE ".+" "${PROJECT_SOURCE_DIR}/data/\\0/*.json")
    file(GLOB files CONFIGURE_DEPENDS ${ARGN})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
    foreach(file IN LISTS files)
        cmake_path(GET file STEM name)
        file(READ ${file} content)
        string(APPEND entries "{\"${name}\", R\"json(${content})json\"},\n")
    endforeach()
    file(CONFIGURE OUTPUT ${output} CONTENT "@entries@" @ONLY)
    target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

add_subdirectory(core)
add_subdirectory(analysis)
# A program that embeds the libraries needs neither VTK nor Qt.
if(PROJECT_IS_TOP_LEVEL)
    add_subdirectory(ui)
    add_subdirectory(app)
    if(SKBUILD)
        include(cmake/Wheel.cmake)
    else()
        include(cmake/Install.cmake)
    endif()
    if(BUILD_TESTING)
        enable_testing()
        add_subdirectory(tests)
    endif()
endif()
