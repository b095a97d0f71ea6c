set(CMAKE_UNITY_BUILD OFF)

find_package(Qt6 REQUIRED COMPONENTS Gui Network Svg Test)
find_package(benchmark REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(ZLIB REQUIRED)
find_program(THRONG_PYTHON python REQUIRED) # runs jsonschema, and reads VTI files

add_library(throng_test_support STATIC support/audit.cpp support/scenes.cpp)
target_link_libraries(throng_test_support PUBLIC Throng::analysis TBB::tbb)
target_compile_definitions(throng_test_support PUBLIC QT_NO_EMIT THRONG_PROGRAM="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/throng")

add_library(throng_driver STATIC support/driver.cpp)
target_link_libraries(throng_driver PUBLIC Throng::gui Qt6::Test)
target_compile_options(throng_driver PRIVATE -O1)

# Parsing these is half of the time that a test takes to compile.
file(CONFIGURE OUTPUT headers_autogen/empty.cpp CONTENT "")
add_library(throng_test_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/headers_autogen/empty.cpp)
target_link_libraries(throng_test_headers PRIVATE throng_test_support Qt6::Test)
target_compile_options(throng_test_headers PRIVATE -O1)
target_precompile_headers(throng_test_headers PRIVATE <QTest> <Eigen/Geometry> <filesystem> <format> <fstream>)

set(timeout 600)
set(environment "RC_PARAMS=seed=1 noshrink=1" THRONG_VALIDATE=1)
if(CMAKE_CXX_FLAGS MATCHES sanitize) # which makes runs some fifteen times slower
    set(timeout 3600)
    list(APPEND environment QTEST_FUNCTION_TIMEOUT=3600000
        LSAN_OPTIONS=print_suppressions=0:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.supp)
endif()

# throng_test(core/routing LIBRARIES...) builds core/routing_test.cpp as the test core/routing.
function(throng_test name)
    string(REPLACE "/" "_" target "test_${name}")
    add_executable(${target} ${name}_test.cpp)
    set_target_properties(${target} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${target} PRIVATE throng_test_support Qt6::Test ${ARGN})
    target_compile_options(${target} PRIVATE -O1) # compiles faster; the time of a test is spent in the libraries
    # Those that link more of Qt compile other parts of its headers.
    if(NOT ARGN MATCHES "Qt6|gui|driver")
        target_precompile_headers(${target} REUSE_FROM throng_test_headers)
    endif()
    if(throng_driver IN_LIST ARGN)
        add_test(NAME ${name} COMMAND tests/support/on-display $<TARGET_FILE:${target}> WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
        set_tests_properties(${name} PROPERTIES RESOURCE_LOCK display) # two would race for a display's number
    else()
        add_test(NAME ${name} COMMAND ${target} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    endif()
    set_tests_properties(${name} PROPERTIES TIMEOUT ${timeout} SKIP_RETURN_CODE 77 ENVIRONMENT "${environment}")
endfunction()

throng_test(analysis/diagnostics)
throng_test(analysis/doors_and_rooms)
throng_test(analysis/fields rapidcheck)
throng_test(analysis/measures)
throng_test(analysis/opening_sweeps)
throng_test(analysis/output_folder)
throng_test(analysis/player)
throng_test(analysis/replay)
throng_test(analysis/statistics)
throng_test(analysis/study)
throng_test(analysis/tables nlohmann_json::nlohmann_json)
throng_test(cli/bad_input Qt6::Network)
throng_test(cli/commands nlohmann_json::nlohmann_json)
throng_test(cli/export Throng::render Qt6::Svg)
throng_test(cli/flags)
throng_test(cli/real_data nlohmann_json::nlohmann_json throng_import)
throng_test(cli/studies)
throng_test(cli/verify)
throng_test(core/accounting)
throng_test(core/choices)
throng_test(core/door_control)
throng_test(core/doors)
throng_test(core/exits)
throng_test(core/frozen_results)
throng_test(core/headway hwy::hwy)
throng_test(core/history SQLiteCpp)
throng_test(core/openings)
throng_test(core/problems)
throng_test(core/random_plans rapidcheck)
throng_test(core/real_plans)
throng_test(core/routing rapidcheck)
throng_test(core/scenario)
throng_test(core/spawning)
throng_test(core/steering)
throng_test(core/timing)
throng_test(core/tracks throng_import ZLIB::ZLIB)
throng_test(core/walking rapidcheck)
throng_test(core/wishes)
include(import/tests.cmake)
include(ui/tests.cmake)

set_property(TEST core/routing APPEND PROPERTY ENVIRONMENT "RC_PARAMS=seed=1 noshrink=1 max_success=30")
target_sources(test_core_random_plans PRIVATE core/route_oracle.cpp)
set_property(SOURCE core/route_oracle.cpp PROPERTY COMPILE_OPTIONS -O2)
set_property(SOURCE core/route_oracle.cpp PROPERTY SKIP_PRECOMPILE_HEADERS ON)
target_sources(test_cli_flags PRIVATE ${PROJECT_SOURCE_DIR}/app/cli/flags.cpp)
target_sources(test_core_headway PRIVATE core/headway_oracle.cpp)
target_compile_definitions(test_core_scenario PRIVATE PYTHON="${THRONG_PYTHON}")
target_compile_definitions(test_cli_export PRIVATE PYTHON="${THRONG_PYTHON}" FFMPEG="${THRONG_FFMPEG}")

add_test(NAME package/installed COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DGENERATOR=${CMAKE_GENERATOR}
    -DMAKE=${CMAKE_MAKE_PROGRAM} -DCOMPILER=${CMAKE_CXX_COMPILER} "-DFLAGS=${CMAKE_CXX_FLAGS}"
    -DLIBRARIES=${CMAKE_PREFIX_PATH} -P ${CMAKE_CURRENT_SOURCE_DIR}/package/installed.cmake)

# Every build compiles it, but only that of the preset `fuzz` has libFuzzer to link it with.
add_library(throng_fuzz_parsers OBJECT fuzz/parsers.cpp)
target_link_libraries(throng_fuzz_parsers PUBLIC Throng::analysis Throng::import TBB::tbb)
if(CMAKE_CXX_FLAGS MATCHES fuzzer)
    add_executable(throng-fuzz)
    target_link_libraries(throng-fuzz PRIVATE throng_fuzz_parsers -fsanitize=fuzzer)
endif()

add_executable(throng-bench benchmarks/process.cpp benchmarks/stepping.cpp)
target_link_libraries(throng-bench PRIVATE throng_test_support benchmark::benchmark_main)

add_executable(throng-stepper benchmarks/stepper.cpp)
target_link_libraries(throng-stepper PRIVATE Throng::analysis hwy::hwy TBB::tbb)
target_compile_options(throng-stepper PRIVATE -O1)

add_executable(throng-survey benchmarks/survey.cpp)
target_link_libraries(throng-survey PRIVATE throng_test_support Throng::render)
target_compile_options(throng-survey PRIVATE -O1)

add_executable(throng-bench-window benchmarks/window.cpp)
target_link_libraries(throng-bench-window PRIVATE throng_driver throng_test_support benchmark::benchmark)

foreach(target test_cli_bad_input test_cli_commands test_cli_export test_cli_flags test_cli_real_data test_cli_studies test_cli_verify test_ui_studying test_ui_window throng-bench)
    add_dependencies(${target} throng)
endforeach()
add_dependencies(test_ui_window throng-gui)
