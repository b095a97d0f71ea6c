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
